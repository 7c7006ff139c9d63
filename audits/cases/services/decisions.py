"""The steps that people take: a cause, a remedy, a dismissal, an accepted risk."""

from datetime import date, datetime, time, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from audits.cases.models import CASE_FLOW, Case, CaseState, Cause
from audits.cases.selectors.cases import roles_that_may
from audits.cases.services.ledger import (
    LEADS,
    NO_PROPOSAL,
    NO_REMEDY,
    add_event,
    begin_step,
    lock_cases,
    reopen,
    tell,
    written,
)
from compliance.accounts.access import Action, Actor
from evenhand.errors import InputError
from evenhand.presentation.figures import long_date

LONGEST_ACCEPTANCE = timedelta(days=366)


@transaction.atomic
def record_cause(*, actor: Actor, case_id: UUID, cause: str, note: str) -> Case:
    """A new cause sets aside a remedy that was meant for the old one."""
    case, note = begin_step(actor, case_id, "diagnose"), written(note, "what shows this cause")
    if cause not in Cause.values:
        raise InputError("Choose one of the five causes.")
    owner = case.owner or actor.user
    CASE_FLOW.advance(case, "diagnose", cause=cause, cause_note=note, owner=owner, **NO_REMEDY)
    summary = f"recorded the cause as {Cause(cause).label.lower()}"
    add_event(actor, case, "diagnosed", summary, note=note)
    return case


@transaction.atomic
def record_remedy(*, actor: Actor, case_id: UUID, remedy: str, applied_on: date) -> Case:
    case, remedy = begin_step(actor, case_id, "remedy"), written(remedy, "what was changed")
    now = timezone.now()
    if applied_on > timezone.localdate():
        raise InputError("Record a remedy once it has taken effect. Until then, add a comment.")
    at = now if applied_on == timezone.localdate() else _start_of(applied_on)
    CASE_FLOW.advance(case, "remedy", remedy=remedy, remedied_at=at)
    summary = f"recorded a remedy, in effect from {long_date(applied_on)}"
    add_event(actor, case, "remedied", summary, note=remedy)
    return case


@transaction.atomic
def dismiss_case(*, actor: Actor, case_id: UUID, reason: str) -> Case:
    case, reason = begin_step(actor, case_id, "dismiss"), written(reason, "the reason")
    CASE_FLOW.advance(case, "dismiss", closing_note=reason, closed_at=timezone.now())
    tell(add_event(actor, case, "dismissed", "dismissed the case", note=reason), roles=LEADS)
    return case


@transaction.atomic
def propose_acceptance(*, actor: Actor, case_id: UUID, reason: str, until: date) -> Case:
    case, reason = begin_step(actor, case_id, "propose"), written(reason, "the reason")
    today = timezone.localdate()
    if not today < until <= today + LONGEST_ACCEPTANCE:
        raise InputError("An acceptance must end after today, and within a year.")
    proposal = {"proposed_by": actor.user, "proposal": reason, "accepted_until": until}
    CASE_FLOW.advance(case, "propose", **proposal, **NO_REMEDY)
    summary = f"proposed accepting the risk until {long_date(until)}"
    event = add_event(actor, case, "proposed", summary, note=reason)
    tell(event, roles=roles_that_may(Action.DECIDE))
    return case


@transaction.atomic
def accept_risk(*, actor: Actor, case_id: UUID, seen_proposal: str, reason: str) -> Case:
    case, reason = begin_step(actor, case_id, "accept"), written(reason, "the reason")
    until = case.accepted_until
    if until is None or seen_proposal != case.proposal_digest:
        raise InputError("This is not the proposal that you read. Reload the page and review it.")
    if until < timezone.localdate():
        raise InputError("The proposed period is already over. Decline it, and ask for another.")
    CASE_FLOW.advance(case, "accept", closing_note=reason, closed_at=timezone.now())
    summary = f"accepted the risk until {long_date(until)}"
    tell(add_event(actor, case, "accepted", summary, note=reason), roles=LEADS)
    return case


@transaction.atomic
def decline_proposal(*, actor: Actor, case_id: UUID, reason: str) -> Case:
    case, reason = begin_step(actor, case_id, "decline"), written(reason, "the reason")
    verb = "withdrew" if case.proposed_by == actor.user else "declined"
    CASE_FLOW.advance(case, "decline", **NO_PROPOSAL)
    tell(add_event(actor, case, "declined", f"{verb} the proposal to accept the risk", note=reason))
    return case


@transaction.atomic
def reopen_case(*, actor: Actor, case_id: UUID, reason: str) -> Case:
    case = begin_step(actor, case_id, "reopen")
    reopen(actor, case, "reopened the case", written(reason, "the reason"))
    return case


def expire_acceptances() -> None:
    over = Case.objects.filter(state=CaseState.ACCEPTED, accepted_until__lt=timezone.localdate())
    for case_id, org_id in over.values_list("id", "org_id"):
        with transaction.atomic():
            lock_cases(org_id)
            if case := over.filter(id=case_id).first():
                reopen(None, case, "reopened the case, because the acceptance of its risk expired")


def _start_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.min))
