"""Opening a case by hand, assigning it, and adding to its timeline."""

from datetime import date
from uuid import UUID, uuid4

from django.core.files import File
from django.db import transaction

from audits.cases.models import Case, Event, Origin, Severity
from audits.cases.selectors.cases import get_case, members_who_may
from audits.cases.services.ledger import (
    add_event,
    create_case,
    lock_case,
    lock_cases,
    tell,
    written,
)
from compliance.accounts.access import Action, Actor, require
from compliance.accounts.models import User
from compliance.selectors import get_system
from compliance.storage import store_file
from evenhand.errors import InputError
from evenhand.presentation.figures import long_date

MAX_ATTACHMENT_MEGABYTES = 50


@transaction.atomic
def open_case(
    *,
    actor: Actor,
    system_id: UUID,
    title: str,
    description: str,
    severity: int = Severity.MEDIUM,
    owner_id: UUID | None = None,
    due_on: date | None = None,
) -> Case:
    system = get_system(actor, system_id)
    require(actor, Action.WORK_CASES, system)
    lock_cases(actor.org.id)
    case = create_case(
        system,
        fingerprint=f"person:{uuid4()}",
        origin=Origin.PERSON,
        title=written(title, "a title"),
        description=written(description, "what the concern is"),
        severity=severity,
        owner=_owner(actor, owner_id),
        due_on=due_on,
    )
    tell(add_event(actor, case, "opened", "opened the case"))
    return case


@transaction.atomic
def assign_case(
    *, actor: Actor, case_id: UUID, owner_id: UUID | None, due_on: date, severity: int
) -> Case:
    case = lock_case(actor, case_id, Action.WORK_CASES)
    if case.is_closed:
        raise InputError("This investigation is closed. Reopen it to change it.")
    owner = _owner(actor, owner_id)
    changes = [
        (owner != case.owner, f"the owner to {owner or 'nobody'}"),
        (due_on != case.due_on, f"the due date to {long_date(due_on)}"),
        (severity != case.severity, f"the severity to {Severity(severity).label.lower()}"),
    ]
    if changed := [words for differs, words in changes if differs]:
        case.owner, case.due_on, case.severity = owner, due_on, severity
        case.save(update_fields=["owner", "due_on", "severity"])
        tell(add_event(actor, case, "assigned", f"set {', '.join(changed)}"))
    return case


def add_comment(*, actor: Actor, case_id: UUID, text: str, file: File | None = None) -> Event:
    require(actor, Action.WORK_CASES, get_case(actor, case_id))
    text = written(text, "a comment, or choose a file") if text.strip() or not file else ""
    if file and file.size > MAX_ATTACHMENT_MEGABYTES * 1024**2:
        raise InputError(f"An attachment may be at most {MAX_ATTACHMENT_MEGABYTES} MB.")
    stored = store_file(actor.org.id, file) if file else None
    with transaction.atomic():
        case = lock_case(actor, case_id, Action.WORK_CASES)
        kind, summary = ("attached", "attached a file") if stored else ("commented", "commented")
        event = add_event(actor, case, kind, summary, note=text, file=stored)
        if case.owner not in (None, actor.user):
            tell(event)
        return event


def _owner(actor: Actor, owner_id: UUID | None) -> User | None:
    if owner_id is None:
        return None
    owner = members_who_may(actor.org.id, Action.WORK_CASES).filter(id=owner_id).first()
    if owner is None:
        raise InputError("The owner must be a member who may work on investigations.")
    return owner
