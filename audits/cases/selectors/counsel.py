"""The only reads of counsel's notes. Nothing that exports or notifies may import this."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from audits.cases.models import Case, CounselNote, CounselSeat
from audits.cases.selectors.cases import members_who_may
from compliance.accounts.access import Action, Actor, visible


def is_seated(actor: Actor, case: Case) -> bool:
    return _seats(actor, case).filter(ended_at=None, user=actor.user).exists()


def is_unkept(actor: Actor, case: Case) -> bool:
    """Whether the list has none of the organization's present counsel on it."""
    counsel = members_who_may(case.org_id, Action.KEEP_COUNSEL_NOTES)
    return not _seats(actor, case).filter(ended_at=None, user__in=counsel).exists()


def counsel_notes(actor: Actor, case: Case) -> QuerySet[CounselNote]:
    require_seat(actor, case)
    notes = CounselNote.objects.filter(case=case).select_related("author")
    return visible(actor, notes.order_by("created_at"))


def counsel_seats(actor: Actor, case: Case) -> QuerySet[CounselSeat]:
    """Past ones too."""
    require_seat(actor, case)
    return _seats(actor, case).select_related("user", "added_by").order_by("created_at")


def require_seat(actor: Actor, case: Case) -> None:
    if not is_seated(actor, case):
        raise PermissionDenied("You are not on the access list for counsel’s notes on this case.")


def _seats(actor: Actor, case: Case) -> QuerySet[CounselSeat]:
    return visible(actor, CounselSeat.objects.filter(case=case))
