"""Counsel's notes and their access list. They raise no event and no notice."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from audits.cases.models import Case, CounselNote, CounselSeat
from audits.cases.selectors.cases import members_who_may
from audits.cases.selectors.counsel import counsel_seats, is_unkept, require_seat
from audits.cases.services.ledger import lock_case, written
from compliance.accounts.access import Action, Actor, get_visible
from compliance.accounts.log import record
from compliance.accounts.models import User
from evenhand.errors import InputError


@transaction.atomic
def keep_notes(*, actor: Actor, case_id: UUID) -> None:
    """Start the access list, or take it over once no counsel is left on it."""
    case = lock_case(actor, case_id, Action.KEEP_COUNSEL_NOTES)
    if not is_unkept(actor, case):
        raise InputError("Another lawyer keeps these notes. Ask them to add you to the list.")
    _seat(actor, case, actor.user)


@transaction.atomic
def add_note(*, actor: Actor, case_id: UUID, text: str) -> CounselNote:
    case = lock_case(actor, case_id, Action.WORK_CASES)
    require_seat(actor, case)
    text = written(text, "the note")
    return CounselNote.objects.create(org=actor.org, case=case, author=actor.user, text=text)


@transaction.atomic
def grant_seat(*, actor: Actor, case_id: UUID, user_id: UUID) -> None:
    case = lock_case(actor, case_id, Action.KEEP_COUNSEL_NOTES)
    require_seat(actor, case)
    if not (user := members_who_may(actor.org.id, Action.WORK_CASES).filter(id=user_id).first()):
        raise InputError("Only a member who may work on investigations can join the list.")
    _seat(actor, case, user)


@transaction.atomic
def end_seat(*, actor: Actor, case_id: UUID, seat_id: UUID) -> None:
    case = lock_case(actor, case_id, Action.KEEP_COUNSEL_NOTES)
    seat = get_visible(actor, counsel_seats(actor, case).filter(ended_at=None), seat_id)
    seat.ended_at = timezone.now()
    seat.save(update_fields=["ended_at"])
    if is_unkept(actor, case):
        raise InputError("A lawyer must stay on the list. Add another one first.")
    _log(actor, case)


def _seat(actor: Actor, case: Case, user: User) -> None:
    _, is_new = CounselSeat.objects.get_or_create(
        org=actor.org, case=case, user=user, ended_at=None, defaults={"added_by": actor.user}
    )
    if is_new:
        _log(actor, case)


def _log(actor: Actor, case: Case) -> None:
    record(actor, "case.access_changed", case, f"changed who may read counsel’s notes ({case})")
