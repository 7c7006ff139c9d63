"""What every change to a case shares: the lock, the timeline, the log and the notices."""

from collections.abc import Sequence
from datetime import date, timedelta
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.db.models import Max
from django.utils import timezone

from audits.cases.models import CASE_FLOW, Case, Event, Severity
from audits.cases.selectors.cases import get_case, members_who_may
from audits.cases.selectors.steps import NEEDS, obstacle
from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.accounts.models import Organization, Role
from compliance.models import AISystem, StoredFile
from compliance.notices.services import notify
from evenhand.errors import InputError

DAYS_ALLOWED = {Severity.HIGH: 14, Severity.MEDIUM: 30, Severity.LOW: 60}
LEADS = (Role.OWNER, Role.GOVERNANCE)
MAX_TEXT = 10_000

NO_REMEDY: dict[str, Any] = {"remedy": "", "remedied_at": None}
NO_PROPOSAL: dict[str, Any] = {"proposed_by": None, "proposal": "", "accepted_until": None}


def lock_cases(org_id: UUID) -> None:
    """The activity log takes this lock in any case. Taking it first rules out a deadlock."""
    Organization.objects.select_for_update(no_key=True).values("id").get(id=org_id)


def lock_case(actor: Actor, case_id: UUID, action: Action) -> Case:
    lock_cases(actor.org.id)
    case = get_case(actor, case_id)
    require(actor, action, case)
    return case


def begin_step(actor: Actor, case_id: UUID, step: str) -> Case:
    case = lock_case(actor, case_id, NEEDS[step])
    if not CASE_FLOW.allows(case, step):
        CASE_FLOW.advance(case, step)  # raises, and says where the case stands
    if reason := obstacle(actor, case, step):
        raise InputError(reason)
    return case


def written(text: str, what: str) -> str:
    if not (text := text.strip()):
        raise InputError(f"Write {what}.")
    if len(text) > MAX_TEXT:
        raise InputError(f"Keep {what} within {MAX_TEXT:,} characters.")
    return text


def usual_due_date(severity: int) -> date:
    return timezone.localdate() + timedelta(days=DAYS_ALLOWED[Severity(severity)])


def create_case(system: AISystem, **fields: Any) -> Case:
    last = Case.objects.filter(org_id=system.org_id).aggregate(last=Max("number"))["last"]
    fields["due_on"] = fields.get("due_on") or usual_due_date(fields["severity"])
    return Case.objects.create(
        org_id=system.org_id, system=system, number=(last or 0) + 1, **fields
    )


def add_event(
    by: Actor | None,
    case: Case,
    kind: str,
    summary: str,
    *,
    note: str = "",
    file: StoredFile | None = None,
) -> Event:
    """The log holds only a note's hash, which is enough to show a later edit."""
    event = case.events.create(
        org_id=case.org_id,
        number=case.events.count() + 1,
        kind=kind,
        user=by.user if by else None,
        user_name=by.user.full_name if by else "Evenhand",
        summary=summary,
        note=note,
        file=file,
    )
    hashes = {"note": note and sha256(note.encode()).hexdigest(), "file": file and file.sha256}
    kept = {name: digest for name, digest in hashes.items() if digest}
    record(by, f"case.{kind}", case, f"{summary} ({case})", **kept)
    return event


def tell(event: Event, *, roles: Sequence[Role] = ()) -> None:
    """Tell the case's owner or, with none, the leads. A notice never carries the event's note."""
    case = event.case
    owned = case.owner in members_who_may(case.org_id, Action.WORK_CASES)
    notify(
        org=case.org,
        system=case.system,
        key=f"case-event:{event.id}",
        text=f"Investigation {case.number}, {case.system}: {event}.",
        path=case.get_absolute_url(),
        users=[case.owner] if case.owner and case.owner != event.user else [],
        roles=roles or (() if owned else LEADS),
    )


def reopen(by: Actor | None, case: Case, summary: str, note: str = "") -> None:
    """The old cause and remedy stay on the timeline only: neither can close the case again."""
    CASE_FLOW.advance(
        case,
        "reopen",
        due_on=usual_due_date(case.severity),
        cause="",
        cause_note="",
        closing_note="",
        closed_at=None,
        **NO_REMEDY,
        **NO_PROPOSAL,
    )
    tell(add_event(by, case, "reopened", summary, note=note), roles=LEADS)
