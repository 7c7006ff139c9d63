"""How far the ratios can be relied on: chance, missing demographics, ties and judgment calls."""

from collections.abc import Iterable, Iterator

from evenhand.presentation.blocks import Block, Grid, Line, Paragraph, Section
from evenhand.presentation.figures import (
    UNDEFINED,
    benchmark_text,
    decimal,
    listed,
    p_text,
    people,
    percent,
    rate_range,
    ratio_range,
    ratio_text,
    roughly,
    whole,
)
from evenhand.presentation.tables import columns, emphasis, in_reading_order
from evenhand.result import Alternative, Analysis, Exact, Row, Table
from evenhand.stats.significance import LEVEL

_CHANCE = (
    "A ratio from few people can be low by chance, and with many people a small gap can be real. "
    "Fisher's p is how often chance alone would give a gap this large; below 0.05, the gap is "
    "called significant. The adjusted p allows for making many comparisons. Courts often look for "
    "two or three standard deviations. The shortfall is how many more people the category would "
    "have at the comparator's rate."
)
# A ratio that would need more than this to settle sits on the benchmark for all practical purposes.
MOST_TO_SETTLE = 1_000_000


def chance_section(analysis: Analysis, benchmark: Exact) -> Iterator[Section]:
    grids = [grid for table in analysis.tables for grid in _chance_grid(table, benchmark)]
    if grids:
        yield Section(
            title="Is the gap real?", blocks=(Paragraph(text=_CHANCE), *grids), detail=True
        )


def _chance_grid(table: Table, benchmark: Exact) -> Iterator[Grid]:
    tested = [row for row in in_reading_order(table) if row.p_fisher is not None]
    if not tested:
        return
    chosen = table.comparator != table.reference
    lines = (
        Line(
            cells=(
                row.category,
                *([decimal(row.comparator_ratio)] if chosen else []),
                rate_range(row.rate_interval),
                decimal(row.z, 2),
                p_text(row.p_fisher),
                p_text(row.p_adjusted),
                decimal(row.shortfall, 1),
                _reading(row, table, benchmark),
            ),
            emphasis=emphasis(row),
        )
        for row in tested
    )
    yield Grid(
        caption=f"Tests: {table.title}, against {table.comparator}",
        columns=columns(
            "Category",
            *(["Ratio to comparator"] if chosen else []),
            "Rate, 95% interval",
            "Std. devs.",
            "Fisher p",
            "Adjusted p",
            "Shortfall",
            last="Reading",
        ),
        lines=tuple(lines),
    )


def _reading(row: Row, table: Table, benchmark: Exact) -> str:
    finding = "No significant gap."
    if row.p_fisher is not None and row.p_fisher < LEVEL:
        finding = "Significantly higher" if (row.shortfall or 0) < 0 else "Significant gap"
        finding += ", but not after adjustment." if (row.p_adjusted or 0) >= LEVEL else "."
    elif row.significant_against and table.comparator == table.reference:
        finding = f"Significant only against {row.significant_against}."
    practical = list(_practical(row, benchmark))
    if practical and table.comparator != table.reference:
        practical.insert(0, f"Against {table.reference}, the highest rate:")
    return " ".join((finding, *practical))


def _practical(row: Row, benchmark: Exact) -> Iterator[str]:
    if row.flip_one and row.below_threshold:
        yield "Moving one selection would reverse the gap."
    if more := row.applicants_to_settle:
        limit = benchmark_text(benchmark)
        yield (
            f"About {roughly(more)} more applicants would show which side of {limit} it is on."
            if more <= MOST_TO_SETTLE
            else f"Too close to {limit} to settle."
        )


def missing_data_section(analysis: Analysis, benchmark: Exact) -> Iterator[Section]:
    blocks = [
        block
        for table in analysis.tables
        if table.unknown
        for block in _missing_data(table, benchmark)
    ]
    if blocks:
        intro = Paragraph(
            text="Nobody's category is guessed. These tables show how far each ratio could move "
            "if the unknown were placed in the most and the least favorable way. The tipping point "
            "is the fewest of them who could change the flag."
        )
        yield Section(title="Missing demographics", blocks=(intro, *blocks), detail=True)


def _missing_data(table: Table, benchmark: Exact) -> Iterator[Block]:
    lines = tuple(
        Line(
            cells=(
                row.category,
                ratio_text(row.exact_ratio, benchmark),
                ratio_text(bounds.lowest, benchmark),
                ratio_text(bounds.highest, benchmark),
                people(bounds.tipping_people) if bounds.tipping_people else UNDEFINED,
                "Flag could change" if bounds.could_change_flag else "Holds either way",
            ),
            emphasis=emphasis(row),
        )
        for row in in_reading_order(table)
        if (bounds := row.missing_data)
    )
    if lines:
        yield Grid(
            caption=f"{table.title}: {whole(table.unknown)} unknown, with a rate of "
            f"{percent(table.unknown_rate)}",
            columns=columns(
                "Category", "Impact ratio", "Lowest", "Highest", "Tipping point", last="Reading"
            ),
            lines=lines,
        )


def tie_grid(table: Table) -> Iterator[Grid]:
    lines = tuple(
        Line(
            cells=(
                row.category,
                " to ".join(map(whole, row.ties.selected)),
                ratio_range(row.ties.impact_ratio),
            )
        )
        for row in in_reading_order(table)
        if row.ties and row.count
    )
    if lines:
        yield Grid(
            caption=f"{table.title}: the range, however ties at the cut are broken",
            columns=columns("Category", "Selected", "Impact ratio"),
            lines=lines,
        )


def alternative_notices(others: Iterable[Alternative], benchmark: Exact) -> Iterator[Paragraph]:
    for other in others:
        effects = "; ".join(_effects(other, benchmark))
        if other.call == "reference":
            text = (
                f"The rule divides by the highest rate. If one were to {other.choice}, {effects}."
            )
            yield Paragraph(text=text, tone="muted")
        else:
            text = f"A judgment call matters here. If one were to {other.choice}, {effects}."
            yield Paragraph(text=text, tone="notice")


def _effects(other: Alternative, benchmark: Exact) -> Iterator[str]:
    limit = benchmark_text(benchmark)
    effects = {
        True: f"would be below {limit}",
        False: f"would not be below {limit}",
        None: "would have no ratio",
    }
    for below, effect in effects.items():
        names = [
            row.category
            if below is None or row.category == other.reference
            else f"{row.category} ({ratio_text(row.exact_ratio, benchmark)})"
            for row in other.changed
            if row.below_threshold is below
        ]
        if names:
            yield f"{listed(names, most=20)} {effect}"
