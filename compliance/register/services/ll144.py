"""Counsel's decision on Local Law 144, and the record of what was posted."""

from collections.abc import Mapping
from datetime import date
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone

from compliance.accounts.access import Action, Actor, get_visible
from compliance.accounts.log import record
from compliance.register.models import Posted, Posting, ScopeDecision
from compliance.register.selectors.ll144 import list_postings
from compliance.register.selectors.systems import governed_system
from evenhand.errors import InputError
from evenhand.law.ll144_duties.applicability import decide, scope_questions
from evenhand.law.ll144_duties.clocks import YEARS
from evenhand.presentation.figures import long_date


@transaction.atomic
def decide_scope(
    *,
    actor: Actor,
    system_id: UUID,
    answers: Mapping[str, bool],
    reasoning: str,
    seen_revision: int,
) -> ScopeDecision:
    system = governed_system(actor, system_id, Action.DECIDE_LAW, lock=True)
    if seen_revision != system.revision:
        raise InputError(f"{system} changed after you opened this page. Open it again.")
    result = decide(answers, on=timezone.localdate())
    if result.decision == "incomplete":
        still_open = "\n".join(scope_questions()[id].text for id in result.open_questions)
        raise InputError(f"These questions could still change the decision:\n{still_open}")
    if not reasoning.strip():
        raise InputError("Say what the decision rests on.")
    decision = ScopeDecision.objects.create(
        org=actor.org,
        system=system,
        system_revision=system.revision,
        answers=dict(answers),
        result_json=msgspec.json.encode(result).decode(),
        applies=result.decision == "applies",
        rules_version=result.rules_version,
        reasoning=reasoning,
        decided_by=actor.user,
    )
    data = {"answers": answers, "reasoning": reasoning, "rules_version": result.rules_version}
    record(actor, "ll144.decided", decision, f"decided that {decision} to {system}", **data)
    return decision


@transaction.atomic
def record_posting(
    *,
    actor: Actor,
    system_id: UUID,
    kind: Posted,
    url: str,
    posted_on: date,
    report: tuple[UUID, date] | None = None,
) -> Posting:
    """It replaces the last one of its kind. For a summary, `report` is its id and audit date."""
    system = governed_system(actor, system_id, Action.PUBLISH_REPORT, lock=True)
    require_past(posted_on, "the posting")
    report_id, audited_on = report or (None, date.min)
    if posted_on < audited_on:
        raise InputError(f"A summary cannot predate its audit, of {long_date(audited_on)}.")
    if replaced := list_postings(actor, system.id).filter(kind=kind, removed_on=None).first():
        replaced.removed_on = max(replaced.posted_on, posted_on)
        replaced.save()
    facts = {"kind": kind, "url": url, "posted_on": posted_on, "report_id": report_id}
    posting = Posting.objects.create(org=actor.org, system=system, **facts)
    what = f"recorded that the {posting} of {system} was posted on {long_date(posted_on)}"
    record(actor, "ll144.posted", posting, what, **facts)
    return posting


@transaction.atomic
def end_posting(*, actor: Actor, system_id: UUID, posting_id: UUID) -> None:
    system = governed_system(actor, system_id, Action.PUBLISH_REPORT, lock=True)
    posting = get_visible(actor, list_postings(actor, system.id), posting_id)
    if posting.removed_on is None:
        posting.removed_on = timezone.localdate()
        posting.save()
        what = f"recorded that the {posting} of {system} is no longer posted"
        record(actor, "ll144.unposted", posting, what)


def require_past(day: date, what: str) -> None:
    """A planned day would come round and count, whether or not anything was done."""
    if day > timezone.localdate():
        raise InputError(f"{long_date(day)} is still to come. Record {what} once it has happened.")
    if day.year not in YEARS:
        raise InputError(f"{day} is too long ago. Check the year.")
