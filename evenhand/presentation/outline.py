"""Arranges a result for reading: the headline, each analysis, the data and the judgment calls."""

from collections.abc import Iterator

from evenhand.law.audit_rules import audit_rules
from evenhand.presentation.accounting import data_notes, labels_section, reconciliation_grid, tally
from evenhand.presentation.blocks import (
    Block,
    Bullets,
    Column,
    Facts,
    Grid,
    Line,
    Paragraph,
    Section,
)
from evenhand.presentation.error_rates import calibration_section, error_rate_section
from evenhand.presentation.figures import (
    UNDEFINED,
    benchmark_text,
    counted,
    listed,
    long_date,
    people,
    ratio_text,
    whole,
)
from evenhand.presentation.pictures import distribution_section, ratio_chart
from evenhand.presentation.signals import flag_sentence, flags
from evenhand.presentation.strata import pooling_warnings, strata_section
from evenhand.presentation.tables import STATUTORY_TABLES, impact_grid, worst_first
from evenhand.presentation.uncertainty import (
    alternative_notices,
    chance_section,
    missing_data_section,
    tie_grid,
)
from evenhand.result import Analysis, JudgmentCall, Result

HEADLINE_FLAGS = 4


def outline(result: Result) -> tuple[Block, ...]:
    return (
        *headline(result),
        *analysis_sections(result),
        data_section(result),
        judgment_section(result),
    )


def headline(result: Result) -> tuple[Block, ...]:
    limit = benchmark_text(result.benchmark)
    rated = worst_first(
        row
        for analysis in result.analyses
        for table in analysis.tables
        for row in table.rows
        if row.below_threshold is not None
    )
    below = sum(bool(row.below_threshold) for row in rated)
    lowest = ratio_text(rated[0].exact_ratio if rated else None, result.benchmark)
    figures = (
        ("Assessed", whole(result.rows.assessed)),
        *_unknown_figure(result),
        ("Lowest impact ratio", lowest),
        (f"Ratios below {limit}", f"{whole(below)} of {whole(len(rated))}" if rated else UNDEFINED),
    )
    return (
        Facts(items=figures, style="figures"),
        *_findings(result, any_rated=bool(rated)),
        *_cautions(result),
        Paragraph(
            text="An impact ratio is a category's rate divided by the highest rate in its table. "
            f"{limit} is a screening benchmark: a ratio on either side of it is no legal finding.",
            tone="muted",
        ),
    )


def _unknown_figure(result: Result) -> Iterator[tuple[str, str]]:
    fullest = max(result.analyses, key=lambda analysis: analysis.assessed, default=None)
    tables = {table.name: table for table in fullest.tables} if fullest else {}
    labels = ("Sex unknown", "Race unknown", "Sex or race unknown")
    known = [pair for pair in zip(STATUTORY_TABLES, labels, strict=True) if pair[0] in tables]
    for name, label in known[-1:]:
        yield label, whole(tables[name].unknown)


def _findings(result: Result, *, any_rated: bool) -> Iterator[Block]:
    found = flags(result.analyses)
    if not found:
        if any_rated:
            yield Paragraph(
                text=f"No calculable ratio is below {benchmark_text(result.benchmark)}, and no gap "
                "is statistically significant.",
                tone="lead",
            )
        return
    several = len(result.analyses) > 1
    sentences = [
        flag_sentence(flag, result.benchmark) + (f" ({flag.analysis.title})" if several else "")
        for flag in found[:HEADLINE_FLAGS]
    ]
    if rest := len(found) - len(sentences):
        sentences.append(f"The tables mark {counted(rest, 'more category', 'more categories')}.")
    yield Bullets(items=tuple(sentences))


def _cautions(result: Result) -> Iterator[Paragraph]:
    """What the figures above would pass over in silence."""
    unrated = [
        table.title if len(result.analyses) == 1 else f"{table.title} ({analysis.title})"
        for analysis in result.analyses
        for table in analysis.tables
        if all(row.below_threshold is None for row in table.rows)
    ]
    if unrated:
        text = f"No ratio can be calculated for: {listed(unrated, most=4)}. That is not a pass."
        yield Paragraph(text=text, tone="warning")
    tables = [table for analysis in result.analyses for table in analysis.tables]
    if excluded := {row.category for table in tables for row in table.rows if row.excluded}:
        text = f"{counted(len(excluded), 'category', 'categories')} under 2% of the data"
        yield Paragraph(text=f"The ratios leave out {text}; see the tables.", tone="notice")
    flagged = dict.fromkeys(
        stratum.name
        for analysis in result.analyses
        for stratum in analysis.strata
        if any(row.below_threshold for table in stratum.tables for row in table.rows)
    )
    if flagged:
        yield Paragraph(
            text=f"Split by {_stratum_noun(result)}, a ratio is below "
            f"{benchmark_text(result.benchmark)} in: {listed(list(flagged), most=4)}.",
            tone="notice",
        )


def _stratum_noun(result: Result) -> str:
    return result.spec.by_period or result.spec.by or ""


def analysis_sections(result: Result) -> tuple[Section, ...]:
    return tuple(
        Section(title=analysis.title, blocks=tuple(_analysis(analysis, result)))
        for analysis in result.analyses
    )


def _analysis(analysis: Analysis, result: Result) -> Iterator[Block]:
    benchmark, by = result.benchmark, _stratum_noun(result)
    scope = (
        f"{analysis.definition} That is {whole(analysis.selected)} of {people(analysis.assessed)}."
    )
    if analysis.excluded:
        scope += f" Not part of this analysis: {tally(analysis.excluded)}."
    yield Paragraph(text=scope)
    yield from pooling_warnings(analysis, by)
    for table in analysis.tables:
        yield impact_grid(analysis, table, benchmark)
        yield from alternative_notices(table, benchmark)
        yield from tie_grid(table)
        yield from ratio_chart(table, benchmark)
    yield from (Paragraph(text=note, tone="muted") for note in analysis.notes)
    yield from error_rate_section(analysis)
    yield from chance_section(analysis, benchmark)
    yield from missing_data_section(analysis, benchmark)
    yield from distribution_section(analysis)
    if analysis.kind == "scoring":
        yield from calibration_section(analysis)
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
