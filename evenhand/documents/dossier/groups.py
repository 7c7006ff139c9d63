"""A result in little room: who is in the data, and how each group fared."""

from collections.abc import Iterator

from evenhand.documents.report.findings import stands_out
from evenhand.presentation.blocks import Block, Facts, Grid, Line, Paragraph
from evenhand.presentation.figures import (
    benchmark_text,
    counted,
    long_date,
    people,
    percent,
    ratio_text,
    whole,
)
from evenhand.presentation.highlights import cautions
from evenhand.presentation.places import overall_places
from evenhand.presentation.tables import columns, emphasis, headings, in_reading_order, row_status
from evenhand.result import Analysis, Result, Row, Table


def has_ratios(result: Result, *, crossed: bool = False) -> bool:
    """Whether any group, or with `crossed` any intersection, was compared with another."""
    return any(
        row.impact_ratio is not None and row.signal != "reference"
        for place in overall_places([result])
        if _is_crossed(place.table) or not crossed
        for row in place.table.rows
    )


def _findings_count(result: Result) -> int:
    return sum(stands_out(row) for place in overall_places([result]) for row in place.table.rows)


def results_by_group(result: Result) -> Iterator[Block]:
    yield Paragraph(text=_reading(result), tone="warning" if _findings_count(result) else "plain")
    yield from (_grid(analysis, result) for analysis in result.analyses)
    if notes := cautions([result]):
        yield Paragraph(text=" ".join(notes))


def make_up(result: Result) -> Facts:
    """Each group's share of the people assessed, with those of unknown group counted in."""
    rows = result.rows
    size = people(rows.assessed)
    if rows.read != rows.assessed:
        size += f", of {whole(rows.read)} received"
    if rows.first_date and rows.last_date:
        size += f", {long_date(rows.first_date)} to {long_date(rows.last_date)}"
    shares = [
        (table.title, _shares(table)) for table in _fullest(result).tables if not _is_crossed(table)
    ]
    return Facts(items=(("Covers", size), *shares))


def make_up_grids(result: Result) -> Iterator[Grid]:
    for table in _fullest(result).tables:
        counts = _counts(table)
        total = sum(count for _, count in counts)
        yield Grid(
            caption=table.title,
            columns=columns("Group", "People", "Share"),
            lines=tuple(
                Line(cells=(name, whole(count), percent(count / total if total else None)))
                for name, count in counts
            ),
        )


def _fullest(result: Result) -> Analysis:
    return max(result.analyses, key=lambda analysis: analysis.assessed)


def _is_crossed(table: Table) -> bool:
    return len(table.attributes) > 1


def _counts(table: Table) -> list[tuple[str, int]]:
    return [*((row.category, row.count) for row in table.rows), ("Unknown", table.unknown)]


def _shares(table: Table) -> str:
    counts = _counts(table)
    total = sum(count for _, count in counts)
    return "; ".join(
        f"{name} {percent(count / total) if count else 'none'}" for name, count in counts
    )


def _reading(result: Result) -> str:
    limit = benchmark_text(result.benchmark)
    if not has_ratios(result):
        return "No two groups could be compared, so this data says nothing about bias."
    if count := _findings_count(result):
        return (
            f"{counted(count, 'finding', 'findings')}, meaning a ratio below {limit} or a "
            "statistically significant gap. They call for a closer look."
        )
    return (
        f"No overall ratio is below {limit}, and no gap is statistically significant. That "
        "describes this data only; it does not show that the system is free of bias."
    )


def _grid(analysis: Analysis, result: Result) -> Grid:
    """Every group, and of the intersections those that stand out."""
    shown = [
        row
        for table in analysis.tables
        for row in in_reading_order(table)
        if stands_out(row) or row.signal == "reference" or not _is_crossed(table)
    ]
    errors = ("True pos. rate", "False pos. rate") if any(row.confusion for row in shown) else ()
    crossed = [row for table in analysis.tables if _is_crossed(table) for row in table.rows]
    compared = sum(row.impact_ratio is not None for row in crossed)
    intersections = (
        f"Of {counted(compared, 'intersection', 'intersections')} compared, the highest and "
        "those with a finding are listed."
        if compared
        else "No intersection of groups was compared."
    )
    return Grid(
        caption=analysis.title,
        columns=columns(
            "Group", "People", headings(analysis)[1], "Impact ratio", *errors, last="Note"
        ),
        lines=tuple(_line(row, result, errors=bool(errors)) for row in shown),
        notes=(
            f"{analysis.definition} An impact ratio is a group’s rate over the highest rate of its "
            f"kind. {intersections}"
            + ("" if errors else " With no true outcomes, accuracy by group was not measured."),
        ),
    )


def _line(row: Row, result: Result, *, errors: bool) -> Line:
    cells = (
        row.category,
        whole(row.count),
        percent(row.rate),
        ratio_text(row.exact_ratio, result.benchmark),
        *((percent(row.tpr), percent(row.fpr)) if errors else ()),
        row_status(row, result.benchmark),
    )
    return Line(cells=cells, emphasis=emphasis(row))
