"""Chooses the chart for a table, and what goes on it."""

from collections.abc import Iterator
from itertools import pairwise

from evenhand.presentation.blocks import (
    Block,
    Chart,
    DistributionChart,
    Grid,
    HeatMap,
    Line,
    RatioChart,
    RatioPoint,
    Section,
    Series,
)
from evenhand.presentation.figures import (
    benchmark_text,
    counted,
    people,
    ratio_text,
    score_text,
    whole,
)
from evenhand.presentation.tables import columns, in_reading_order, row_status, worst_first
from evenhand.result import Analysis, Exact, Row, Table

# The most that stays legible on a page.
MOST_POINTS = 20
MOST_MAP_COLUMNS = 7
MOST_HISTOGRAMS = 8


def ratio_chart(table: Table, benchmark: Exact) -> Iterator[Chart]:
    if all(row.impact_ratio is None for row in table.rows):
        return
    below = counted(sum(bool(row.below_threshold) for row in table.rows), "is", "are")
    description = (
        f"Impact ratios for {table.title}; {below} below {benchmark_text(benchmark)}. "
        "The table above has the figures."
    )
    yield _heat_map(table, benchmark, description) or _intervals(table, benchmark, description)


def _point(row: Row, label: str, benchmark: Exact) -> RatioPoint:
    reference = row.signal == "reference"
    low, high = (None if reference else row.ratio_interval) or (None, None)
    return RatioPoint(
        label=label,
        text=ratio_text(row.exact_ratio, benchmark)
        if row.exact_ratio
        else row_status(row, benchmark),
        ratio=row.impact_ratio,
        low=low,
        high=high,
        flagged=bool(row.below_threshold),
        reference=reference,
    )


def _intervals(table: Table, benchmark: Exact, description: str) -> RatioChart:
    rows = [row for row in in_reading_order(table) if row.count]
    scope = ""
    if len(rows) > MOST_POINTS:
        rows, scope = worst_first(rows)[:MOST_POINTS], f", the lowest {MOST_POINTS}"
    return RatioChart(
        title=f"Impact ratios with 95% intervals: {table.title}{scope}",
        description=description,
        benchmark=benchmark[0] / benchmark[1],
        benchmark_text=benchmark_text(benchmark),
        points=tuple(_point(row, row.category, benchmark) for row in rows),
    )


def _heat_map(table: Table, benchmark: Exact, description: str) -> HeatMap | None:
    if len(table.attributes) != 2:
        return None
    places = table.coordinates
    across, down = (tuple(dict.fromkeys(place[axis] for place in places)) for axis in (0, 1))
    if len(across) > len(down):
        across, down, places = down, across, tuple(place[::-1] for place in places)
    if len(across) > MOST_MAP_COLUMNS or len(down) > MOST_POINTS:
        return None
    cells = {
        place: _point(row, people(row.count) if row.count else "", benchmark)
        for place, row in zip(places, table.rows, strict=True)
    }
    empty = RatioPoint(label="", text="No applicants")
    return HeatMap(
        title=f"Impact ratios: {table.title}",
        description=description,
        benchmark=benchmark[0] / benchmark[1],
        row_labels=down,
        column_labels=across,
        cells=tuple(tuple(cells.get((x, y), empty) for x in across) for y in down),
    )


def distribution_section(analysis: Analysis) -> Iterator[Section]:
    blocks = [
        block
        for table in analysis.tables
        if len(table.attributes) == 1 and analysis.kind == "scoring"
        for block in _distribution(analysis, table)
    ]
    if blocks:
        yield Section(title="Score distributions", blocks=tuple(blocks), detail=True)


def _distribution(analysis: Analysis, table: Table) -> Iterator[Block]:
    scored = [row for row in table.rows if row.count and row.score_histogram]
    largest = sorted(scored, key=lambda row: -row.count)[:MOST_HISTOGRAMS]
    rows = [row for row in scored if row in largest]
    if not rows:
        return
    scope = "" if len(rows) == len(scored) else f", the {MOST_HISTOGRAMS} largest categories"
    edges = analysis.score_edges
    yield DistributionChart(
        title=f"Scores: {table.title}{scope}",
        description="The share of each category in each score band. The table has the counts.",
        edges=edges,
        series=tuple(
            Series(
                label=row.category,
                points=tuple(
                    (edge, count / row.count)
                    for edge, count in zip(edges, row.score_histogram, strict=False)
                ),
            )
            for row in rows
        ),
        marker=analysis.median,
        marker_text="" if analysis.median is None else f"Median {score_text(analysis.median)}",
    )
    yield Grid(
        caption=f"People in each score band: {table.title}{scope}",
        columns=columns("Score", *(row.category for row in rows)),
        lines=tuple(
            Line(
                cells=(
                    f"{low:.6g} to under {high:.6g}" if high != edges[-1] else f"{low:.6g} or more",
                    *(whole(row.score_histogram[index]) for row in rows),
                )
            )
            for index, (low, high) in enumerate(pairwise(edges))
        ),
    )
