"""What must be in place before anyone attests a report. An unfavorable result never blocks one."""

from collections.abc import Iterator, Sequence

from evenhand.documents.facts import DataAccount, ReportFacts
from evenhand.documents.required_tables import missing_tables
from evenhand.law.ll144 import ll144
from evenhand.presentation.figures import long_date
from evenhand.record import Record
from evenhand.result import Result


class ChecklistItem(Record):
    key: str
    title: str
    # The clause that asks for it.
    source: str
    met: bool
    # Empty once it is met.
    to_do: str


class Checklist(Record):
    items: tuple[ChecklistItem, ...]

    @property
    def missing(self) -> tuple[ChecklistItem, ...]:
        return tuple(item for item in self.items if not item.met)

    @property
    def complete(self) -> bool:
        return not self.missing


def checklist(facts: ReportFacts, results: Sequence[Result]) -> Checklist:
    """List the items that apply to this report. Attestation waits until it is `complete`."""
    checks = [
        ("names", "The employer, the tool and the author are named", "summary", _names(facts)),
        ("audit_date", "The date of the audit", "summary", _audit_date(facts)),
        ("distribution_date", "The distribution date", "distribution_date", _distribution(facts)),
        ("data_source", "The source of the data, explained", "summary", _source(facts, results)),
        ("data_type", "Historical, pooled or test data", "historical_data", _data_type(facts)),
        ("tables", "The three required tables", "three_tables", _tables(facts, results)),
    ]
    if facts.data.type == "test":
        checks.append(("test_data", "Why test data, and how", "test_data", _test_data(facts.data)))
    if any(result.spec.exclude_small is not None for result in results):
        title = "A justification for leaving out small categories"
        checks.append(("exclusions", title, "small_categories", _exclusions(results)))
    if facts.kind == "independent":
        title = "The three conditions of independence"
        checks.append(("independence", title, "independent_auditor", _independence(facts)))
    return Checklist(items=tuple(_item(*check) for check in checks))


def _item(key: str, title: str, clause: str, steps: Iterator[str]) -> ChecklistItem:
    to_do = " ".join(steps)
    source = ll144().clauses[clause].source
    return ChecklistItem(key=key, title=title, source=source, met=not to_do, to_do=to_do)


def _names(facts: ReportFacts) -> Iterator[str]:
    if not facts.employer.strip():
        yield "Name the employer or employment agency."
    if not facts.tool.name.strip():
        yield "Name the tool."
    if not facts.author.name.strip():
        yield "Name the person who will sign."


def _audit_date(facts: ReportFacts) -> Iterator[str]:
    if facts.audit_date is None:
        yield "Give the date of the audit."
    elif facts.audit_date > facts.dated:
        yield "The audit date is later than the report's own date. Give the day it was done."
    elif facts.data.until and facts.data.until > facts.audit_date:
        yield "The data period ends after the audit date. Correct one of them."


def _distribution(facts: ReportFacts) -> Iterator[str]:
    tool = facts.tool
    if tool.distribution_date is None and not tool.not_yet_in_use:
        yield "Give the day the employer began to use the tool, or state that it is not yet in use."
    if tool.distribution_date is not None and tool.not_yet_in_use:
        yield "The tool has a distribution date and is also marked not yet in use. Keep one."


def _source(facts: ReportFacts, results: Sequence[Result]) -> Iterator[str]:
    data = facts.data
    if not data.source.strip():
        yield "Say where the data came from."
    if not data.explanation.strip():
        yield "Explain the data: whom it covers, and how sex and race/ethnicity were collected."
    if data.since and data.until and data.since > data.until:
        yield "The data period ends before it starts. Correct its dates."
        return
    ends = (day for each in results for day in (each.rows.first_date, each.rows.last_date) if day)
    outside = [day for day in ends if not (data.since or day) <= day <= (data.until or day)]
    if outside:
        yield (
            f"The data has a row dated {long_date(outside[0])}, outside the stated period. "
            "Correct the period, or run the audit for that period only."
        )


def _data_type(facts: ReportFacts) -> Iterator[str]:
    data, tool = facts.data, facts.tool
    in_use = tool.distribution_date is not None and tool.distribution_date <= facts.dated
    if data.type is None:
        yield "Say whether the data is historical, pooled or test data."
    elif data.type == "historical" and tool.not_yet_in_use:
        yield (
            "An employer that has not used the tool has no historical data of its own. "
            "Choose pooled or test data, or give the distribution date."
        )
    elif data.type == "pooled" and data.pooling_basis is None:
        yield (
            "Say why the employer may rely on pooled data: it gave the auditor its own, "
            "or it has never used the tool."
        )
    elif data.type == "pooled" and data.pooling_basis == "never_used" and in_use:
        yield (
            "The employer has begun to use the tool, so it may rely on pooled data only if "
            "it gave the auditor its own."
        )


def _test_data(data: DataAccount) -> Iterator[str]:
    if not data.why_test_data.strip():
        yield "Say why historical data was not used."
    if not data.how_test_data_was_made.strip():
        yield "Say how the test data was made and obtained."


def _tables(facts: ReportFacts, results: Sequence[Result]) -> Iterator[str]:
    missing = missing_tables(results)
    if missing and not facts.data.why_tables_are_missing.strip():
        yield (
            f"These tables are missing or have nobody in them: {', '.join(missing)}. "
            "Run the audit with both sex and race/ethnicity, or say why they cannot be made."
        )


def _exclusions(results: Sequence[Result]) -> Iterator[str]:
    reasons = (result.spec.exclude_small for result in results)
    if any(reason is not None and not reason.strip() for reason in reasons):
        yield "Run the audit again with a justification for the under-2% exclusion, or without it."


def _independence(facts: ReportFacts) -> Iterator[str]:
    if not all(getattr(facts.independence, name) for name in ll144().independence):
        yield (
            "Declare all three conditions. If one does not hold, the report can only be "
            "an internal assessment."
        )
