"""All that a verdict needs of an audit: small counts that can be stored and added up."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import fsum
from typing import TypeVar

from msgspec.structs import astuple, replace

from evenhand.analysis.counts import Count, combined
from evenhand.analysis.layouts import same_name
from evenhand.analysis.score_profiles import expected_to_merit
from evenhand.errors import InputError
from evenhand.guardrails.histogram import Histogram, add_histograms, histogram_of
from evenhand.ingest.matching import fold
from evenhand.record import Record
from evenhand.result import Analysis, Result, Row, Table

T = TypeVar("T")

# Of several analyses, the first of these is the nearest to the decision that people received.
_DECISIONS = ("outcome", "cutoff", "top_k", "funnel", "stage", "tier", "median")


class CalibrationCount(Record, array_like=True):
    """The people with a true outcome whose score lies in one tenth of the range from 0 to 1."""

    tenth: int
    people: int
    merited: int
    # How many the scores said would merit the favorable decision.
    expected: float


class CategoryCounts(Record, omit_defaults=True):
    category: str
    people: int
    selected: int
    # Among those with a true outcome. Positive means favorable.
    true_positive: int = 0
    false_positive: int = 0
    true_negative: int = 0
    false_negative: int = 0
    # Outside the rule's categories, so never the reference of an impact ratio.
    extra: bool = False
    calibration: tuple[CalibrationCount, ...] = ()
    scores: Histogram | None = None

    @property
    def count(self) -> Count:
        return Count(self.people, self.selected, 0, *astuple(self)[3:7])


class TableCounts(Record, omit_defaults=True):
    name: str
    title: str
    unknown: int
    # Only those with people in them.
    categories: tuple[CategoryCounts, ...]


class Counts(Record):
    format: int = 1
    # The title of the analysis that was counted, and who it counts as selected.
    analysis: str
    definition: str
    people: int
    selected: int
    # The audit's under-2% exclusion, which is worked out anew on every sum.
    exclude_small: bool = False
    small_of_assessed: bool = False
    tables: tuple[TableCounts, ...]


def decision_analysis(result: Result, title: str | None = None) -> Analysis:
    if title is None:
        found = [one for basis in _DECISIONS for one in result.analyses if one.basis == basis]
        problem = "No class is known to be the favorable one. List the tiers, or name an analysis"
    else:
        found = [one for one in result.analyses if same_name(one.title, title)]
        problem = f"There is no analysis “{title}”. Name one of these"
    if not found:
        raise InputError(f"{problem}: {', '.join(f'“{one.title}”' for one in result.analyses)}.")
    return found[0]


def counts_of(result: Result, *, analysis: str | None = None) -> Counts:
    """Count the analysis with this title or, by default, the one that holds the decision."""
    chosen = decision_analysis(result, analysis)
    counts = _counts(result, chosen, chosen.tables)
    scoring = next((one for one in result.analyses if one.basis == "median"), None)
    if scoring is None:
        return counts
    tables = zip(counts.tables, scoring.tables, strict=True)
    return replace(
        counts,
        tables=tuple(_with_scores(table, scored, scoring, result) for table, scored in tables),
    )


def counts_by_stratum(result: Result, *, analysis: str | None = None) -> dict[str, Counts]:
    """The same for each job or site, without scores."""
    chosen = decision_analysis(result, analysis)
    return {stratum.name: _counts(result, chosen, stratum.tables) for stratum in chosen.strata}


def add_counts(parts: Sequence[Counts]) -> Counts:
    """Add one or more. Titles and settings come from the last, so give them oldest first."""
    tables = _alike((table for part in parts for table in part.tables), lambda table: table.name)
    return replace(
        parts[-1],
        people=sum(part.people for part in parts),
        selected=sum(part.selected for part in parts),
        tables=tuple(map(_add_tables, tables)),
    )


def without_scores(counts: Counts) -> Counts:
    """No verdict needs the histograms, and they are most of the work of adding counts."""
    tables = (
        replace(table, categories=tuple(replace(one, scores=None) for one in table.categories))
        for table in counts.tables
    )
    return replace(counts, tables=tuple(tables))


def category_counts(category: str, count: Count, *, extra: bool) -> CategoryCounts:
    return CategoryCounts(
        category=category,
        people=count.total,
        selected=count.selected,
        true_positive=count.true_positive,
        false_positive=count.false_positive,
        true_negative=count.true_negative,
        false_negative=count.false_negative,
        extra=extra,
    )


def _counts(result: Result, analysis: Analysis, tables: Sequence[Table]) -> Counts:
    first = tables[0]
    return Counts(
        analysis=analysis.title,
        definition=analysis.definition,
        people=first.unknown + sum(row.count for row in first.rows),
        selected=first.unknown_selected + sum(row.selected for row in first.rows),
        exclude_small=result.spec.exclude_small is not None,
        small_of_assessed=result.spec.small_base == "assessed",
        tables=tuple(
            TableCounts(
                name=table.name,
                title=table.title,
                unknown=table.unknown,
                categories=tuple(_category(row) for row in table.rows if row.count),
            )
            for table in tables
        ),
    )


def _category(row: Row) -> CategoryCounts:
    confusion = astuple(row.confusion) if row.confusion else ()
    count = Count(row.count, row.selected, 0, *confusion)
    return category_counts(row.category, count, extra=row.extra)


def _with_scores(
    table: TableCounts, scored: Table, scoring: Analysis, result: Result
) -> TableCounts:
    rows = {row.category: row for row in scored.rows}
    categories = [
        replace(
            one,
            scores=histogram_of(scoring.score_edges, rows[one.category].score_histogram),
            calibration=_calibration(rows[one.category], result.spec.lower_is_better),
        )
        if one.category in rows
        else one
        for one in table.categories
    ]
    return replace(table, categories=tuple(categories))


def _calibration(row: Row, lower_is_better: bool) -> tuple[CalibrationCount, ...]:
    return tuple(
        CalibrationCount(
            tenth=round(part.low * 10),
            people=part.count,
            merited=part.merited,
            expected=expected_to_merit(part, lower_is_better),
        )
        for part in (row.calibration if row.calibration_error is not None else ())
    )


def _alike(items: Iterable[T], name: Callable[[T], str]) -> Iterable[list[T]]:
    """One file may write a label in capitals and the next not."""
    found: defaultdict[str, list[T]] = defaultdict(list)
    for item in items:
        found[fold(name(item))].append(item)
    return found.values()


def _add_tables(tables: list[TableCounts]) -> TableCounts:
    categories = _alike((one for each in tables for one in each.categories), lambda c: c.category)
    return replace(
        tables[-1],
        unknown=sum(table.unknown for table in tables),
        categories=tuple(map(_add_categories, categories)),
    )


def _add_categories(parts: list[CategoryCounts]) -> CategoryCounts:
    tenths: defaultdict[int, list[CalibrationCount]] = defaultdict(list)
    for one in (one for part in parts for one in part.calibration):
        tenths[one.tenth].append(one)
    count = combined([part.count for part in parts])
    return replace(
        category_counts(parts[-1].category, count, extra=parts[-1].extra),
        scores=add_histograms([part.scores for part in parts if part.scores]),
        calibration=tuple(
            CalibrationCount(
                tenth=tenth,
                people=sum(one.people for one in alike),
                merited=sum(one.merited for one in alike),
                expected=fsum(one.expected for one in alike),
            )
            for tenth, alike in sorted(tenths.items())
        ),
    )
