from collections.abc import Sequence
from typing import Protocol, TypeVar
from uuid import UUID

from django.db.models import QuerySet

from compliance.accounts.access import Action, Actor, get_visible
from compliance.register.models import Classification, Review
from compliance.register.selectors.systems import governed


class _Reviewed(Protocol):
    @property
    def review(self) -> str: ...


Reviewed = TypeVar("Reviewed", bound=_Reviewed)


def list_classifications(actor: Actor, system_id: UUID) -> QuerySet[Classification]:
    """Newest first. Only the newest can be unsigned."""
    return _all(actor).filter(system_id=system_id).order_by("-number")


def get_classification(actor: Actor, classification_id: UUID) -> Classification:
    return get_visible(actor, _all(actor), classification_id)


def current_classification(actor: Actor, system_id: UUID) -> Classification | None:
    """The one that sets the tier and the duties. Check its `is_signed` and `outdated`."""
    return standing_one(list(list_classifications(actor, system_id)[:2]))


def standing_one(newest_first: Sequence[Reviewed]) -> Reviewed | None:
    """New answers do not displace what legal has signed, until legal signs them too."""
    signed = (one for one in newest_first if one.review == Review.SIGNED)
    return next(signed, newest_first[0] if newest_first else None)


def signing_obstacle(actor: Actor, classification: Classification) -> str:
    if not actor.can(Action.DECIDE_LAW):
        return "Someone in the legal role reviews and signs it."
    if classification.is_signed:
        return "This classification is already signed."
    if classification.review == Review.ANSWERING:
        return "Questions are still open, so there is nothing to sign yet."
    if classification.outdated:
        return f"{classification.outdated} They must be confirmed or changed first."
    if str(actor.user_id) in (*classification.authors.values(), str(classification.answered_by_id)):
        return "You gave some of these answers. Ask another legal reviewer."
    return ""


def _all(actor: Actor) -> QuerySet[Classification]:
    return governed(
        actor, Classification.objects.select_related("system", "answered_by", "reviewed_by")
    )
