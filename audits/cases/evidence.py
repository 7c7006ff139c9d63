"""What a case starts with: where the gap lies, how sound the data is, and what changed."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from audits.cases.models.case import Group
from audits.cases.sources import Source
from evenhand.analysis.comparison import compare
from evenhand.guardrails.verdicts import Finding
from evenhand.presentation.accounting import data_notes, reconciliation_grid
from evenhand.presentation.blocks import Block, Grid, Line, Paragraph, Section
from evenhand.presentation.comparison import comparison_section
from evenhand.presentation.figures import (
    UNDEFINED,
    benchmark_text,
    capitalized,
    decimal,
    listed,
    percent,
    ratio_text,
    whole,
)
from evenhand.presentation.guardrails import (
    finding_blocks,
    finding_sentence,
    interval_text,
    rule_text,
    value_text,
)
from evenhand.presentation.places import Place, overall_places, places, stratum_noun
from evenhand.presentation.strata import pooling_warnings
from evenhand.presentation.tables import columns, row_status
from evenhand.result import Analysis, Result, Row

MOST_LINES = 12

Cell = tuple[Place, Row]


def breached_groups(finding: Finding) -> list[Group]:
    return [(one.table, one.category) for one in finding.comparisons if one.verdict == "breached"]


def rated_cells(result: Result) -> list[Cell]:
    """Lowest ratio first. A low ratio for a class such as "high risk" hurts nobody."""
    rated = _rated(overall_places([result]))
    return [cell for cell in rated if cell[0].analysis.kind != "class"] or rated


def flagged_groups(result: Result) -> list[Group]:
    flagged = (cell for cell in rated_cells(result) if cell[1].below_threshold)
    return list(dict.fromkeys(map(group_of, flagged)))


def significant_flags(result: Result) -> set[Group]:
    return {group_of(cell) for cell in rated_cells(result) if cell[1].firmly_below}


def group_of(cell: Cell) -> Group:
    return cell[0].table.title, cell[1].category


def finding_summary(finding: Finding) -> str:
    names = list(dict.fromkeys(category for _, category in breached_groups(finding)))
    others = f" Also breached: {listed(names[1:])}." if names[1:] else ""
    return finding_sentence(finding) + others


def retest_summary(finding: Finding, groups: Collection[Group]) -> str:
    guardrail = finding.guardrail
    figures = [
        f"{one.category} at {value_text(one.value, guardrail)} "
        f"(interval {interval_text(one.interval, guardrail)})"
        for one in finding.comparisons
        if (one.table, one.category) in groups
    ]
    rest = "" if finding.verdict == "within" else " Other groups are not settled either way."
    return f"Every group that the case concerns is within the limit: {listed(figures)}.{rest}"


def flags_summary(result: Result) -> str:
    """Each flagged group once, at its lowest ratio."""
    limit = benchmark_text(result.benchmark)
    named: dict[bool, dict[Group, str]] = {True: {}, False: {}}
    significant = significant_flags(result)
    for place, row in rated_cells(result):
        if row.below_threshold:
            group, ratio = group_of((place, row)), ratio_text(row.exact_ratio, result.benchmark)
            named[group in significant].setdefault(group, f"{place.name_of(row)} ({ratio})")
    openings = {True: "and statistically significant", False: "but possibly by chance"}
    sentences = [
        f"Impact ratios below {limit}, {openings[strong]}: {listed([*names.values()])}."
        for strong, names in named.items()
        if names
    ]
    return " ".join(sentences) or f"No impact ratio is below {limit}."


def finding_evidence(finding: Finding, source: Source) -> tuple[Block, ...]:
    # The first block is the sentence that the measurement's summary already gives.
    rule = Paragraph(text=f"{rule_text(finding.guardrail)}.")
    verdicts = Section(title="The guardrail", blocks=(rule, *finding_blocks(finding)[1:]))
    return (verdicts, *result_evidence(source, breached_groups(finding)))


def result_evidence(source: Source, groups: Collection[Group]) -> Iterator[Section]:
    if (result := source.result) is None:
        return
    yield Section(title="Where the gap lies", blocks=tuple(_location(result, groups)))
    quality: tuple[Block, ...] = (
        _unknown_grid(result),
        reconciliation_grid(result),
        *data_notes(result.rows),
    )
    yield Section(title="Data quality", blocks=quality, detail=True)
    if source.previous:
        changes = comparison_section(compare(source.previous, result))
        yield replace(changes, title="What changed since the previous data", detail=True)


def _rated(among: Sequence[Place]) -> list[Cell]:
    cells = [
        (place, row)
        for place in among
        for row in place.table.rows
        if row.below_threshold is not None
    ]
    return sorted(cells, key=lambda cell: cell[1].impact_ratio or 0)


def _location(result: Result, groups: Collection[Group]) -> Iterator[Block]:
    """In the one analysis where the groups fare worst."""
    cells = [cell for cell in rated_cells(result) if cell[1].signal != "reference"]
    if not cells:
        yield Paragraph(text="No impact ratio could be calculated.", tone="warning")
        return
    analysis = next((cell for cell in cells if group_of(cell) in groups), cells[0])[0].analysis
    if len(result.analyses) > 1:
        text = f"From “{analysis.title}”, where the gap is widest. The run has other analyses."
        yield Paragraph(text=text, tone="muted")
    cells = [cell for cell in cells if cell[0].analysis is analysis]
    names = [place.name_of(row) for place, row in cells]
    yield _ratio_grid("Groups and intersections, lowest ratio first", "Category", names, cells)
    yield from _strata(result, analysis, groups)


def _strata(result: Result, analysis: Analysis, groups: Collection[Group]) -> Iterator[Block]:
    if not (by := stratum_noun(result)):
        text = "This run was not split by job or period. Rerun it with a split to see which matter."
        yield Paragraph(text=text, tone="muted")
        return
    yield from pooling_warnings(analysis, by)
    split = [
        one for one in places([result]) if one.analysis is analysis and one.stratum is not None
    ]
    cells = [cell for cell in _rated(split) if group_of(cell) in groups]
    cells.sort(key=lambda cell: -(cell[1].shortfall or 0))
    if cells:
        names = [f"{place.stratum}: {place.name_of(row)}" for place, row in cells]
        yield _ratio_grid(f"By {by}, largest shortfall first", capitalized(by), names, cells)


def _ratio_grid(caption: str, heading: str, names: Sequence[str], cells: Sequence[Cell]) -> Grid:
    return Grid(
        caption=caption,
        columns=columns(heading, "People", "Rate", "Impact ratio", "People short", last="Note"),
        lines=tuple(
            Line(
                cells=(
                    name,
                    whole(row.count),
                    percent(row.rate),
                    ratio_text(row.exact_ratio, place.result.benchmark),
                    decimal(row.shortfall, 1) if row.shortfall else UNDEFINED,
                    row_status(row, place.result.benchmark),
                ),
                emphasis="flagged" if row.below_threshold else "none",
            )
            for name, (place, row) in zip(names[:MOST_LINES], cells, strict=False)
        ),
        notes=_more(len(cells)),
    )


def _unknown_grid(result: Result) -> Grid:
    analysis = max(result.analyses, key=lambda one: one.assessed)
    return Grid(
        caption="People whose category is unknown",
        columns=columns("Table", "Unknown", "Share", "Their rate", last="Could change a flag"),
        lines=tuple(
            Line(
                cells=(
                    table.title,
                    whole(table.unknown),
                    percent(table.unknown / analysis.assessed if analysis.assessed else None),
                    percent(table.unknown_rate),
                    "Yes" if any(map(_could_change, table.rows)) else "No",
                )
            )
            for table in analysis.tables
        ),
    )


def _could_change(row: Row) -> bool:
    return bool(row.missing_data and row.missing_data.could_change_flag)


def _more(count: int) -> tuple[str, ...]:
    return (f"The first {MOST_LINES} of {whole(count)} are shown.",) if count > MOST_LINES else ()
