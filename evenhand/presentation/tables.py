"""The statutory table: counts, rates and impact ratios for each category."""

from collections.abc import Iterable
from typing import Literal

from evenhand.presentation.blocks import Column, Grid, Line
from evenhand.presentation.figures import (
    UNDEFINED,
    benchmark_text,
    capitalized,
    listed,
    percent,
    ratio_range,
    ratio_text,
    whole,
)
from evenhand.result import Analysis, Exact, Row, Table

STATUTORY_TABLES = ("sex", "race_ethnicity", "intersectional")

_HEADINGS = {
    "selection": ("Selected", "Selection rate"),
    "scoring": ("Beyond median", "Scoring rate"),
    "class": ("In class", "Selection rate"),
}


def columns(name: str, *numeric: str, last: str | None = None) -> tuple[Column, ...]:
    """A column of names, columns of figures, and perhaps a last one of words."""
    words = (Column(title=last),) if last else ()
    return (Column(title=name), *(Column(title=title, numeric=True) for title in numeric), *words)


def headings(analysis: Analysis) -> tuple[str, str]:
    """What this kind of analysis calls its count and its rate."""
    return _HEADINGS[analysis.kind]


def worst_first(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row.impact_ratio is None, row.impact_ratio))


def in_reading_order(table: Table) -> list[Row]:
    """The rule's tables keep the rule's order; any other starts with its lowest ratios."""
    return list(table.rows) if table.name in STATUTORY_TABLES else worst_first(table.rows)


def hangs_on_ties(row: Row) -> bool:
    """It has a ratio, but how ties at a top-k cut are broken decides whether that is flagged."""
    return row.impact_ratio is not None and row.below_threshold is None


def emphasis(row: Row) -> Literal["none", "reference", "flagged", "muted"]:
    if row.below_threshold:
        return "flagged"
    if row.signal == "reference":
        return "reference"
    return "muted" if row.impact_ratio is None else "none"


def row_status(row: Row, benchmark: Exact) -> str:
    limit = benchmark_text(benchmark)
    if not row.count:
        return "No applicants"
    if row.excluded:
        return "Excluded: under 2%"
    if row.impact_ratio is None:
        return "Not calculable"
    if hangs_on_ties(row):
        return "Depends on ties"
    status = {
        "reference": "Highest rate",
        "significant_not_below": "Significant gap",
    }.get(row.signal, f"Below {limit}" if row.below_threshold else "")
    return capitalized("; ".join(filter(None, (status, "outside EEO-1" if row.extra else ""))))


def impact_grid(analysis: Analysis, table: Table, benchmark: Exact) -> Grid:
    lines = [
        Line(
            cells=(
                row.category,
                whole(row.count),
                whole(row.selected),
                percent(row.rate),
                ratio_text(row.exact_ratio, benchmark),
                UNDEFINED if row.signal == "reference" else ratio_range(row.ratio_interval),
                row_status(row, benchmark),
            ),
            emphasis=emphasis(row),
        )
        for row in in_reading_order(table)
    ]
    unknown = (whole(table.unknown), whole(table.unknown_selected), percent(table.unknown_rate))
    lines.append(Line(cells=("Unknown", *unknown, "", "", ""), emphasis="muted"))
    assessed = table.unknown + sum(row.count for row in table.rows)
    selected = table.unknown_selected + sum(row.selected for row in table.rows)
    total = ("All assessed", whole(assessed), whole(selected), "", "", "", "")
    lines.append(Line(cells=total, emphasis="total"))
    return Grid(
        caption=table.title,
        columns=columns(
            "Category",
            "Applicants",
            *headings(analysis),
            "Impact ratio",
            "95% interval",
            last="Note",
        ),
        lines=tuple(lines),
        notes=_notes(table),
    )


def _notes(table: Table) -> tuple[str, ...]:
    """Each distinct reason once. An empty category explains itself."""
    concerned: dict[str, list[str]] = {}
    for row in table.rows:
        if row.count and row.note and row.note != table.note:
            concerned.setdefault(row.note, []).append(row.category)
        if row.significant_against:
            note = (
                f"The gap to {row.significant_against} is statistically significant. The category "
                "with the highest rate has too few people to show it."
            )
            concerned.setdefault(note, []).append(row.category)
    notes = (f"{listed(categories)}: {note}" for note, categories in concerned.items())
    return (*filter(None, [table.note]), *notes)
