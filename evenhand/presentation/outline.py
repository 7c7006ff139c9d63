"""Arranges a result for reading: the headline, each analysis, the data and the judgment calls."""

from collections.abc import Iterator

from evenhand.law.audit_rules import audit_rules
from evenhand.presentation.accounting import data_notes, labels_section, reconciliation_grid, tally
from evenhand.presentation.blocks import (
    Block,
    Column,
    Facts,
    Grid,
    Line,
    Paragraph,
    Section,
)
from evenhand.presentation.error_rates import calibration_section, error_rate_section
from evenhand.presentation.figures import (
    long_date,
    people,
    whole,
)
from evenhand.presentation.highlights import cautions, how_to_read, key_figures, lowest_ratios
from evenhand.presentation.pictures import distribution_section, ratio_chart
from evenhand.presentation.places import stratum_noun
from evenhand.presentation.strata import pooling_warnings, strata_section
from evenhand.presentation.tables import impact_grid
from evenhand.presentation.uncertainty import (
    alternative_notices,
    chance_section,
    missing_data_section,
    tie_grid,
)
from evenhand.result import Analysis, JudgmentCall, Result


def outline(result: Result) -> tuple[Block, ...]:
    return (
        *headline(result),
        *analysis_sections(result),
        data_section(result),
        judgment_section(result),
    )


def headline(result: Result) -> tuple[Block, ...]:
    warning = " ".join(cautions([result]))
    return (
        Facts(items=tuple(key_figures([result])), style="figures"),
        *lowest_ratios([result]),
        *([Paragraph(text=warning, tone="warning")] if warning else []),
        how_to_read([result]),
    )


def analysis_sections(result: Result) -> tuple[Section, ...]:
    return tuple(
        Section(title=analysis.title, blocks=tuple(_analysis(analysis, result)))
        for analysis in result.analyses
    )


def _analysis(analysis: Analysis, result: Result) -> Iterator[Block]:
    benchmark, by = result.benchmark, stratum_noun(result)
    scope = (
        f"{analysis.definition} That is {whole(analysis.selected)} of {people(analysis.assessed)}."
    )
    if analysis.excluded:
        scope += f" Not part of this analysis: {tally(analysis.excluded)}."
    yield Paragraph(text=scope)
    yield from pooling_warnings(analysis, by)
    for table in analysis.tables:
        yield impact_grid(analysis, table, benchmark)
        yield from alternative_notices(table.alternatives, benchmark)
        yield from tie_grid(table)
        yield from ratio_chart(table, benchmark)
    yield from (Paragraph(text=note, tone="muted") for note in analysis.notes)
    yield from error_rate_section(analysis)
    yield from chance_section(analysis, benchmark)
    yield from missing_data_section(analysis, benchmark)
    yield from distribution_section(analysis)
    if analysis.kind == "scoring":
        yield from calibration_section(analysis, lower_is_better=result.spec.lower_is_better)
    yield from strata_section(analysis, by, benchmark)


def data_section(result: Result) -> Section:
    return Section(
        title="Every row accounted for",
        blocks=(reconciliation_grid(result), *data_notes(result.rows), *labels_section(result)),
    )


def judgment_section(result: Result) -> Section:
    explained = any(call.reason for call in result.judgment_calls)
    titles = ("Call", "Choice", *(["Reason"] if explained else []))
    grid = Grid(
        caption="Choices that the law leaves open",
        columns=tuple(Column(title=title) for title in titles),
        lines=tuple(
            Line(
                cells=(
                    call.title,
                    call.choice + (" (default)" if call.is_default else ""),
                    *([_reason(call)] if explained else []),
                )
            )
            for call in result.judgment_calls
        ),
        notes=(audit_rules().four_fifths.note,),
    )
    return Section(title="Judgment calls", blocks=(grid,), detail=True)


def _reason(call: JudgmentCall) -> str:
    if not (reason := call.reason):
        return ""
    timing = {True: "after seeing results", False: "before seeing results", None: ""}
    made = (reason.author, reason.at and long_date(reason.at), timing[reason.results_seen])
    credit = ", ".join(part for part in made if isinstance(part, str) and part)
    return f"{reason.text} ({credit})".strip() if credit else reason.text
