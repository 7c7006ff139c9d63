"""What changed from one audit of a system to the next."""

from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from typing import Literal

from evenhand.analysis.setting_changes import SettingChange, setting_changes
from evenhand.ingest.matching import fold
from evenhand.provenance import Fingerprint
from evenhand.record import Record
from evenhand.result import Exact, Result, Row, Signal, Table
from evenhand.stats.significance import LEVEL, ratio_change_p
from evenhand.stats.tally import Tally

# "unresolved": it was below the benchmark and now has no ratio, which is not the flag lost.
FlagChange = Literal["gained", "lost", "kept", "unresolved", "none"]


class AuditSummary(Record):
    name: str | None
    files: tuple[Fingerprint, ...]
    assessed: int
    benchmark: Exact
    first_date: date | None = None
    last_date: date | None = None


class Standing(Record):
    count: int
    selected: int
    impact_ratio: float | None
    exact_ratio: Exact | None
    below_threshold: bool | None
    signal: Signal


class CategoryChange(Record):
    category: str
    # None where that audit does not list the category.
    previous: Standing | None
    current: Standing | None
    change: float | None
    flag: FlagChange
    # The test compares the same two categories in both audits.
    tested_against: str | None = None
    p: float | None = None
    exceeds_chance: bool | None = None


class TableChange(Record):
    analysis: str
    name: str
    title: str
    previous_reference: str | None
    current_reference: str | None
    rows: tuple[CategoryChange, ...]


class UnmatchedTable(Record):
    analysis: str
    title: str
    only_in: Literal["previous", "current"]
    below_threshold: tuple[str, ...]


class Comparison(Record):
    format: int = 1
    previous: AuditSummary
    current: AuditSummary
    tables: tuple[TableChange, ...]
    unmatched: tuple[UnmatchedTable, ...]
    settings: tuple[SettingChange, ...]
    # The audits share a file or some dates, so they may not be independent as the test assumes.
    overlapping: bool


def compare(previous: Result, current: Result) -> Comparison:
    before, after = _tables(previous), _tables(current)
    return Comparison(
        previous=_summary(previous),
        current=_summary(current),
        tables=tuple(
            _table_change(analysis, before[key][1], table)
            for key, (analysis, table) in after.items()
            if key in before
        ),
        unmatched=(*_unmatched(before, after, "previous"), *_unmatched(after, before, "current")),
        settings=tuple(setting_changes(previous, current)),
        overlapping=_overlapping(previous, current),
    )


_Tables = dict[tuple[str, str], tuple[str, Table]]


def _tables(result: Result) -> _Tables:
    return {
        (fold(analysis.title), fold(table.name)): (analysis.title, table)
        for analysis in result.analyses
        for table in analysis.tables
    }


def _summary(result: Result) -> AuditSummary:
    return AuditSummary(
        name=result.spec.name,
        files=result.files,
        assessed=result.rows.assessed,
        benchmark=result.benchmark,
        first_date=result.rows.first_date,
        last_date=result.rows.last_date,
    )


def _overlapping(previous: Result, current: Result) -> bool:
    one, other = previous.rows, current.rows
    if one.first_date and one.last_date and other.first_date and other.last_date:
        return max(one.first_date, other.first_date) <= min(one.last_date, other.last_date)
    return any(
        old.sha256 and old.sha256 == new.sha256
        for old, new in zip(previous.files[:1], current.files[:1], strict=False)
    )


def _unmatched(
    tables: _Tables, others: _Tables, only_in: Literal["previous", "current"]
) -> Iterator[UnmatchedTable]:
    for key, (analysis, table) in tables.items():
        if key not in others:
            below = tuple(row.category for row in table.rows if row.below_threshold)
            yield UnmatchedTable(
                analysis=analysis, title=table.title, only_in=only_in, below_threshold=below
            )


def _table_change(analysis: str, previous: Table, current: Table) -> TableChange:
    before, after = ({fold(row.category): row for row in one.rows} for one in (previous, current))
    rated = {
        key: (before[key], row)
        for key, row in after.items()
        if key in before and row.exact_ratio and before[key].exact_ratio
    }
    references = [fold(name) for name in (current.reference, previous.reference) if name]
    rows = []
    for key in after | before:
        old, new = before.get(key), after.get(key)
        against = next((one for one in references if one != key and one in rated), None)
        p = _p(rated[key], rated[against]) if against and key in rated else None
        rows.append(
            CategoryChange(
                category=(new or before[key]).category,
                previous=_standing(old),
                current=_standing(new),
                change=_change(old, new),
                flag=_flag(old, new),
                tested_against=after[against].category if against and p is not None else None,
                p=p,
                exceeds_chance=None if p is None else p < LEVEL,
            )
        )
    return TableChange(
        analysis=analysis,
        name=current.name,
        title=current.title,
        previous_reference=previous.reference,
        current_reference=current.reference,
        rows=tuple(rows),
    )


def _standing(row: Row | None) -> Standing | None:
    if row is None:
        return None
    return Standing(**{name: getattr(row, name) for name in Standing.__struct_fields__})


def _change(old: Row | None, new: Row | None) -> float | None:
    if old and new and old.exact_ratio and new.exact_ratio:
        return float(Fraction(*new.exact_ratio) - Fraction(*old.exact_ratio))
    return None


def _flag(old: Row | None, new: Row | None) -> FlagChange:
    was_below, is_below = (row.below_threshold if row else None for row in (old, new))
    if is_below:
        return "kept" if was_below else "gained"
    if was_below:
        return "unresolved" if is_below is None else "lost"
    return "none"


def _p(category: tuple[Row, Row], against: tuple[Row, Row]) -> float:
    """Each pair is the previous row and the current one."""
    if not any(row.selected for row in category):
        # A ratio of 0 in both audits has not changed, whatever the number of applicants.
        return 1.0
    before, after = (
        (Tally(one.selected, one.count), Tally(other.selected, other.count))
        for one, other in zip(category, against, strict=True)
    )
    return ratio_change_p(before, after)
