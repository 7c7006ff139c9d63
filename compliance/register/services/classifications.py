"""Answering the EU AI Act's questions, and legal's review of the result."""

from collections.abc import Mapping, Sequence
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone

from compliance.accounts.access import Action, Actor
from compliance.accounts.log import record
from compliance.accounts.models import Role as MemberRole
from compliance.models import AISystem
from compliance.notices.services import notify
from compliance.register.models import Classification, Review
from compliance.register.selectors.classifications import (
    get_classification,
    list_classifications,
    signing_obstacle,
)
from compliance.register.selectors.systems import governed_system
from compliance.register.services.duties import note_what_is_owed
from evenhand.errors import InputError
from evenhand.law.ai_act.answers import Answers
from evenhand.law.ai_act.classify import classify
from evenhand.law.ai_act.questions import Role, questionnaire
from evenhand.law.finding import require_known
from evenhand.presentation.classification import tier_title

_ROLES = "roles"


@transaction.atomic
def save_answers(
    *,
    actor: Actor,
    system_id: UUID,
    roles: Sequence[Role] | None = None,
    changes: Mapping[str, bool | None] | None = None,
    seen_digest: str | None = None,
) -> Classification:
    """Add to the answers so far. A change of None reopens its question.

    Answers given before a material change stay outdated until someone confirms all of them, by
    naming the digest that they read.
    """
    system = governed_system(actor, system_id, Action.TRACK_DUTIES, lock=True)
    latest = list_classifications(actor, system.id).first()
    before = latest.answers if latest else Answers()
    for role in roles or ():
        require_known(role, questionnaire().roles, "role")
    named = before.roles if roles is None else tuple(dict.fromkeys(roles))
    answers = Answers(roles=named, facts=before.facts).updated(changes or {})
    revision = latest.system_revision if latest else system.revision
    if seen_digest is not None:
        _require_read(latest, seen_digest)
        revision = system.revision
    if latest and latest.is_signed and answers == before and seen_digest is None:
        return latest

    given = [*(changes or ()), *([] if roles is None else [_ROLES])]
    authors = (latest.authors if latest else {}) | dict.fromkeys(given, str(actor.user_id))
    draft = latest if latest and not latest.is_signed else _next_draft(system, latest)
    draft.system_revision = revision
    draft.authors = {key: id for key, id in authors.items() if key in (_ROLES, *answers.facts)}
    _store(actor, draft, answers)
    note_what_is_owed(actor, system)
    return draft


@transaction.atomic
def sign_classification(
    *, actor: Actor, classification_id: UUID, seen_digest: str, note: str = ""
) -> Classification:
    """The caller has just checked the actor's password."""
    signed = _review(actor, classification_id, seen_digest, Review.SIGNED, note)
    what = f"signed {signed}: {tier_title(signed.result)}"
    data = {"digest": signed.digest, "rules_version": signed.rules_version, "note": note}
    record(actor, "classification.signed", signed, what, **data)
    note_what_is_owed(actor, signed.system)
    return signed


@transaction.atomic
def return_classification(
    *, actor: Actor, classification_id: UUID, seen_digest: str, note: str
) -> Classification:
    if not note.strip():
        raise InputError("Say what should be looked at again.")
    returned = _review(actor, classification_id, seen_digest, Review.RETURNED, note)
    entry = record(actor, "classification.returned", returned, f"sent back {returned}", note=note)
    notify(
        org=actor.org,
        system=returned.system,
        key=f"classification-returned:{entry.id}",
        text=f"Legal sent back the EU AI Act classification of {returned.system}.",
        path=_path(returned),
        users=[returned.answered_by],
    )
    return returned


def _next_draft(system: AISystem, signed: Classification | None) -> Classification:
    number = signed.number + 1 if signed else 1
    return Classification(org_id=system.org_id, system=system, number=number)


def _store(actor: Actor, draft: Classification, answers: Answers) -> None:
    result = classify(answers, on=timezone.localdate())
    was_returned_at = draft.reviewed_at
    draft.answers, draft.result = answers, result
    draft.answers_json = msgspec.json.encode(answers).decode()
    draft.result_json = msgspec.json.encode(result).decode()
    draft.tier, draft.rules_version = result.tier, result.rules_version
    draft.prohibited_from = result.prohibited_from
    draft.starts = sorted(
        {str(one.applies_from) for one in result.obligations if one.status == "upcoming"}
    )
    draft.answered_by = actor.user
    draft.review = Review.ANSWERING if result.tier == "incomplete" else Review.WAITING
    draft.save()
    record(
        actor,
        "classification.answered",
        draft,
        f"answered EU AI Act questions on {draft.system}: {tier_title(result)}",
        roles=answers.roles,
        facts=answers.facts,
        digest=draft.digest,
    )
    if draft.review == Review.WAITING and not draft.outdated:
        notify(
            org=actor.org,
            system=draft.system,
            key=f"classification-waiting:{draft.id}:{draft.system_revision}:{was_returned_at}",
            text=f"The EU AI Act classification of {draft.system} awaits legal review.",
            path=_path(draft),
            roles=[MemberRole.LEGAL],
        )


def _review(
    actor: Actor, classification_id: UUID, seen_digest: str, review: Review, note: str
) -> Classification:
    system_id = get_classification(actor, classification_id).system_id
    governed_system(actor, system_id, Action.DECIDE_LAW, lock=True)
    classification = get_classification(actor, classification_id)  # again, under the lock
    _require_read(classification, seen_digest)
    if obstacle := signing_obstacle(actor, classification):
        raise InputError(obstacle)
    classification.review, classification.review_note = review, note
    classification.reviewed_by, classification.reviewed_at = actor.user, timezone.now()
    classification.save()
    return classification


def _require_read(classification: Classification | None, seen_digest: str) -> None:
    if classification is None or classification.digest != seen_digest:
        raise InputError("The answers changed after you opened them. Read them again.")


def _path(classification: Classification) -> str:
    return f"systems/{classification.system_id}/eu-ai-act/"
