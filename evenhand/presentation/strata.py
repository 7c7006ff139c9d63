"""Results for each job, site or period, and what pooling them does."""

from collections.abc import Iterator

from evenhand.presentation.blocks import Block, Grid, Line, Paragraph, Section
from evenhand.presentation.figures import (
    UNDEFINED,
    benchmark_text,
    capitalized,
    decimal,
    listed,
    p_text,
    ratio_range,
    ratio_text,
    whole,
)
from evenhand.presentation.places import hidden_flags
from evenhand.presentation.tables import columns, impact_grid, in_reading_order, worst_first
from evenhand.presentation.uncertainty import alternative_notices
from evenhand.result import Analysis, Exact, StratifiedTest, Stratum, Table

_POOLING = {
    "creates_gap": (
        "Pooling creates the gap",
        "Pooling creates a gap for {who}: it is not found once people are compared within each "
        "{by}.",
    ),
    "hides_gap": (
        "Pooling hides a gap",
        "Pooling hides a gap for {who}: it appears once people are compared within each {by}.",
    ),
    "widens_gap": (
        "Pooling widens the gap",
        "Pooling widens the gap for {who}: within each {by} it remains, but not beyond the "
        "benchmark.",
    ),
    "narrows_gap": (
        "Pooling narrows the gap",
        "Pooling narrows the gap for {who}: within each {by} it is beyond the benchmark.",
    ),
    "strata_differ": (
        "Differs by stratum",
        "For {who}, the gap differs from one {by} to another, so read each on its own.",
    ),
}


def pooling_warnings(analysis: Analysis, by: str) -> Iterator[Paragraph]:
    for kind, (_, sentence) in _POOLING.items():
        affected = [
            row.category
            for table in analysis.tables
            for row in table.rows
            if row.mantel_haenszel and row.mantel_haenszel.pooling == kind
        ]
        if affected:
            yield Paragraph(text=sentence.format(who=listed(affected), by=by), tone="warning")


def strata_section(analysis: Analysis, by: str, benchmark: Exact) -> Iterator[Section]:
    if not analysis.strata:
        return
    tests = [grid for table in analysis.tables for grid in _test_grid(table, benchmark)]
    blocks: list[Block] = [_overview(analysis, by, benchmark)]
    if tests:
        intro = Paragraph(
            text=f"The Mantel-Haenszel test compares people only within the same {by}, then "
            "combines the evidence. The adjusted ratio is the ratio of rates with the mix held "
            "equal. The odds ratio is 1 where there is no gap, and does not compare with the "
            "benchmark. A Breslow-Day p below 0.05 means that the gap is not the same everywhere."
        )
        blocks.append(Section(title="Tests across strata", blocks=(intro, *tests), detail=True))
    blocks += (
        Section(
            title=f"{capitalized(by)}: {stratum.name}",
            blocks=tuple(_stratum(analysis, stratum, benchmark)),
            detail=True,
        )
        for stratum in analysis.strata
    )
    yield Section(title=f"Results by {by}", blocks=tuple(blocks))


def _stratum(analysis: Analysis, stratum: Stratum, benchmark: Exact) -> Iterator[Block]:
    for table in stratum.tables:
        yield impact_grid(analysis, table, benchmark)
        yield from alternative_notices(hidden_flags(table), benchmark)


def _overview(analysis: Analysis, by: str, benchmark: Exact) -> Grid:
    return Grid(
        caption=f"Lowest impact ratio in each {by}",
        columns=columns(
            capitalized(by),
            "Assessed",
            f"Ratios below {benchmark_text(benchmark)}",
            "Lowest ratio",
            last="Category",
        ),
        lines=tuple(_overview_line(stratum, benchmark) for stratum in analysis.strata),
    )


def _overview_line(stratum: Stratum, benchmark: Exact) -> Line:
    rated = worst_first(
        row for table in stratum.tables for row in table.rows if row.below_threshold is not None
    )
    start = (stratum.name, whole(stratum.assessed))
    if not rated:
        return Line(cells=(*start, UNDEFINED, UNDEFINED, "Not calculable"), emphasis="muted")
    below = sum(bool(row.below_threshold) for row in rated)
    lowest = rated[0]
    return Line(
        cells=(*start, whole(below), ratio_text(lowest.exact_ratio, benchmark), lowest.category),
        emphasis="flagged" if below else "none",
    )


def _test_grid(table: Table, benchmark: Exact) -> Iterator[Grid]:
    lines = tuple(
        Line(
            cells=(
                row.category,
                ratio_text(test.adjusted_ratio, benchmark),
                decimal(test.odds_ratio, 4),
                ratio_range(test.interval),
                decimal(test.reverse_odds_ratio, 4),
                p_text(test.p),
                p_text(test.breslow_day_p),
                _reading(test),
            )
        )
        for row in in_reading_order(table)
        if (test := row.mantel_haenszel) and row.count and row.category != table.comparator
    )
    if lines:
        yield Grid(
            caption=f"Across strata: {table.title}, against {table.comparator}",
            columns=columns(
                "Category",
                "Adjusted ratio",
                "Odds ratio",
                "95% interval",
                "Odds ratio, reversed",
                "Mantel-Haenszel p",
                "Breslow-Day p",
                last="Reading",
            ),
            lines=lines,
        )


def _reading(test: StratifiedTest) -> str:
    effect = f"{_POOLING[test.pooling][0]}." if test.pooling else None
    return " ".join(filter(None, (effect, test.note)))
