"""Whether a tool may be used on a day, what is missing, and what falls due next."""

from collections.abc import Iterator
from datetime import date
from typing import Literal

from evenhand.errors import InputError
from evenhand.law.finding import Dated, Reason
from evenhand.law.ll144_duties import clocks
from evenhand.law.ll144_duties.applicability import Decision
from evenhand.law.ll144_duties.rules import clause, employer_rules
from evenhand.law.provision import Standing
from evenhand.presentation.figures import long_date
from evenhand.record import Record

State = Literal["may_be_used", "may_not_be_used", "undecided", "not_covered", "retired"]
DeadlineKind = Literal["audit", "summary", "notice", "keep_posted", "data_request"]

HEADLINES: dict[State, str] = {
    "may_be_used": "May be used today",
    "may_not_be_used": "May not be used today",
    "undecided": "Not yet decided whether Local Law 144 applies",
    "not_covered": "Local Law 144 does not apply",
    "retired": "No longer in use",
}


class BiasAudit(Record):
    """By an independent auditor. An internal assessment does not count, so leave it out."""

    audited_on: date
    summary_posted_on: date | None = None
    summary_removed_on: date | None = None

    def __post_init__(self) -> None:
        _in_order(self.audited_on, self.summary_posted_on, "A summary cannot predate its audit.")
        _in_order(
            self.summary_posted_on,
            self.summary_removed_on,
            "A summary cannot be removed before it is posted.",
        )


class DataRequest(Record):
    # The caller's own reference. It comes back on the deadline, and should name nobody.
    reference: str
    received_on: date
    answered_on: date | None = None

    def __post_init__(self) -> None:
        _in_order(self.received_on, self.answered_on, "An answer cannot predate its request.")


class ToolFacts(Record):
    """An event dated after the day asked about has not happened yet."""

    decision: Decision
    audits: tuple[BiasAudit, ...] = ()
    notice_given_on: date | None = None
    data_policy_posted_on: date | None = None
    # It may be planned.
    first_use: date | None = None
    # Set only once the tool is retired, or has a day set for that.
    last_use: date | None = None
    requests: tuple[DataRequest, ...] = ()

    def __post_init__(self) -> None:
        _in_order(self.first_use, self.last_use, "Last use cannot be before first use.")


class Deadline(Record):
    kind: DeadlineKind
    due: date
    text: str
    overdue: bool
    source: str
    standing: Standing
    reference: str = ""


class ToolStatus(Dated):
    state: State
    headline: str
    # What bars use today or, for a retired tool, what is still owed and not done.
    missing: tuple[Reason, ...]
    # Soonest first. An overdue data request is a violation, but does not bar use.
    deadlines: tuple[Deadline, ...]


def tool_status(facts: ToolFacts, *, on: date) -> ToolStatus:
    state: State
    missing: tuple[Reason, ...] = ()
    deadlines: list[Deadline] = []
    if facts.decision == "incomplete":
        state = "undecided"
        missing = (_missing("undecided", "Answer the questions on whether it applies.", "scope"),)
        deadlines += _request_deadlines(facts, on)
    elif facts.decision == "does_not_apply" or on < clause("yearly_audit").since:
        state = "not_covered"
    elif facts.last_use and facts.last_use < on:
        state = "retired"
        missing = tuple(_missing_after_use(facts, facts.last_use, on))
        deadlines += (*_posting_deadline(facts, on), *_request_deadlines(facts, on))
    else:
        missing = (*_missing_audit(facts, on), *_missing_notices(facts, on))
        state = "may_not_be_used" if missing else "may_be_used"
        deadlines += (*_use_deadlines(facts, on), *_request_deadlines(facts, on))
    headline = HEADLINES[state]
    if state == "retired" and missing:
        headline += ", but its audit summary must be posted"
    if any(each.overdue for each in deadlines if each.kind == "data_request"):
        headline += "; a data request is overdue"
    return ToolStatus(
        rules_version=employer_rules().version,
        as_of=on,
        state=state,
        headline=headline,
        missing=missing,
        deadlines=tuple(sorted(deadlines, key=lambda each: each.due)),
    )


def _in_order(earlier: date | None, later: date | None, problem: str) -> None:
    if earlier and later and later < earlier:
        raise InputError(f"{problem} Check {long_date(earlier)} and {long_date(later)}.")


def _happened(day: date | None, on: date) -> bool:
    return day is not None and day <= on


def _latest_audit(facts: ToolFacts, on: date) -> BiasAudit | None:
    done = (audit for audit in facts.audits if audit.audited_on <= on)
    return max(done, key=lambda audit: (audit.audited_on, _is_posted(audit, on)), default=None)


def _is_posted(audit: BiasAudit | None, on: date) -> bool:
    return (
        audit is not None
        and _happened(audit.summary_posted_on, on)
        and not _happened(audit.summary_removed_on, on)
    )


def _missing_audit(facts: ToolFacts, on: date) -> Iterator[Reason]:
    audit = _latest_audit(facts, on)
    if audit is None:
        yield _missing("no_audit", "No independent bias audit is on record.", "yearly_audit")
        yield _missing("summary", "No summary of an audit is posted.", "summary")
        return
    named = f"the latest bias audit, of {long_date(audit.audited_on)},"
    if (through := clocks.audit_current_through(audit.audited_on)) < on:
        text = f"A new audit is needed: {named} was current through {long_date(through)}."
        yield _missing("audit_expired", text, "yearly_audit")
    if not _is_posted(audit, on):
        yield _missing("summary", f"The summary of {named} is not posted.", "summary")


def _missing_notices(facts: ToolFacts, on: date) -> Iterator[Reason]:
    if facts.notice_given_on is None or on < facts.notice_given_on:
        text = "No notice to candidates and employees who live in the city is on record."
        yield _missing("no_notice", text, "notices")
    elif on < (first_day := clocks.earliest_use(facts.notice_given_on)):
        text = f"The notice period is still running. Use may start on {long_date(first_day)}."
        yield _missing("notice_period", text, "business_day")
    if not _happened(facts.data_policy_posted_on, on):
        text = "The type and source of the data, and the retention policy, are not posted."
        yield _missing("data_policy", text, "data_policy")


def _missing_after_use(facts: ToolFacts, last_use: date, on: date) -> Iterator[Reason]:
    through = clocks.keep_posted_through(last_use)
    relied_on = (_latest_audit(facts, last_use), _latest_audit(facts, on))
    if on <= through and not any(_is_posted(audit, on) for audit in relied_on):
        text = f"The audit summary is not posted, and must be through {long_date(through)}."
        yield _missing("summary", text, "posting_period")


def _use_deadlines(facts: ToolFacts, on: date) -> Iterator[Deadline]:
    audit = _latest_audit(facts, on)
    if audit:
        through = clocks.audit_current_through(audit.audited_on)
        if facts.last_use is None or through < facts.last_use:
            text = "Complete a new bias audit and post its summary."
            yield _deadline("audit", through, text, "anniversary", on)
    if facts.first_use and on <= facts.first_use:
        if audit is None:
            text = "Complete a bias audit before first use."
            yield _deadline("audit", facts.first_use, text, "yearly_audit", on)
        if not _is_posted(audit, on):
            text = "Post the audit summary before first use."
            yield _deadline("summary", facts.first_use, text, "summary", on)
        if not _happened(facts.notice_given_on, on):
            text = f"Give notice, for first use on {long_date(facts.first_use)}."
            yield _deadline(
                "notice", clocks.latest_notice(facts.first_use), text, "business_day", on
            )
    yield from _posting_deadline(facts, on)


def _posting_deadline(facts: ToolFacts, on: date) -> Iterator[Deadline]:
    if facts.last_use and on <= (through := clocks.keep_posted_through(facts.last_use)):
        text = "Keep the audit summary posted through this day."
        yield _deadline("keep_posted", through, text, "posting_period", on)


def _request_deadlines(facts: ToolFacts, on: date) -> Iterator[Deadline]:
    for request in facts.requests:
        if request.received_on <= on and not _happened(request.answered_on, on):
            due = clocks.answer_request_by(request.received_on)
            text = f"Answer the data request of {long_date(request.received_on)}."
            yield _deadline("data_request", due, text, "data_request", on, request.reference)


def _missing(id: str, text: str, clause_name: str) -> Reason:
    basis = clause(clause_name)
    return Reason(id=id, text=text, source=basis.source, standing=basis.standing)


def _deadline(
    kind: DeadlineKind, due: date, text: str, clause_name: str, on: date, reference: str = ""
) -> Deadline:
    basis = clause(clause_name)
    return Deadline(
        kind=kind,
        due=due,
        text=text,
        overdue=due < on,
        source=basis.source,
        standing=basis.standing,
        reference=reference,
    )
