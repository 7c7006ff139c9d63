"""One page for a reader who will read no more. Its length does not grow with the results."""

from collections.abc import Iterator, Sequence

from evenhand.documents import stated
from evenhand.documents.facts import ReportFacts
from evenhand.documents.places import Place, benchmark_words, overall_places, places
from evenhand.documents.report import titles
from evenhand.documents.required_tables import missing_tables
from evenhand.presentation.blocks import Block, Bullets, Facts, Paragraph
from evenhand.presentation.figures import (
    UNDEFINED,
    benchmark_text,
    counted,
    listed,
    percent,
    ratio_text,
    whole,
)
from evenhand.presentation.signals import Flag, flag_sentence
from evenhand.result import Analysis, Result, Row

MOST_SENTENCES = 3

_NOTICES = {
    "internal": "This is an internal assessment. It is not the independent bias audit that New "
    "York City’s Local Law 144 requires.",
    "unsigned": "This report is unsigned. It shows a calculation that nobody has attested, and is "
    "not the independent bias audit that New York City’s Local Law 144 requires.",
}
_UNKNOWN_LABELS = {
    "intersectional": "Sex or race unknown",
    "race_ethnicity": "Race unknown",
    "sex": "Sex unknown",
}


def first_page(facts: ReportFacts, results: Sequence[Result]) -> tuple[Block, ...]:
    rated = sorted(
        (
            (place, row)
            for place in overall_places(results)
            for row in place.table.rows
            if row.below_threshold is not None
        ),
        key=lambda pair: (pair[1].impact_ratio, pair[1].signal == "reference"),
    )
    notice = _NOTICES.get(facts.kind)
    return (
        *([Paragraph(text=notice, tone="notice")] if notice else []),
        Facts(items=tuple(_particulars(facts, results))),
        Facts(items=tuple(_figures(results, rated)), style="figures"),
        *_lowest_ratios(results, rated),
        *_cautions(facts, results),
        Paragraph(
            text=(
                "An impact ratio is a group’s rate divided by the highest group’s rate: at 0.50, "
                f"its rate is half as high. Ratios below {benchmark_words(results)} are flagged "
                "for a closer look. That benchmark is not a legal pass mark, and a ratio on either "
                "side of it is no legal finding."
            ),
            tone="muted",
        ),
    )


def _particulars(facts: ReportFacts, results: Sequence[Result]) -> Iterator[tuple[str, str]]:
    if facts.kind == "unsigned":
        names = dict.fromkeys(file.name for result in results for file in result.files)
        analyses = [analysis.title for result in results for analysis in result.analyses]
        yield "Data", listed(list(names), most=3)
        yield "Analysis" if len(analyses) == 1 else "Analyses", listed(analyses, most=3)
        yield "Calculated on", stated.stated_date(facts.dated)
        return
    independent = facts.kind == "independent"
    vendor = f", from {stated.stated(facts.tool.vendor)}" if facts.tool.vendor.strip() else ""
    yield "Employer", stated.stated(facts.employer)
    yield "Tool", stated.tool_and_version(facts.tool) + vendor
    yield "Auditor" if independent else "Prepared by", stated.author(facts)
    yield "Audit date" if independent else "Assessment date", stated.stated_date(facts.audit_date)
    yield "Distribution date", stated.distribution_date(facts.tool)
    yield "Type of data", stated.data_type(facts.data)
    yield "Data period", stated.data_period(facts.data)
    if facts.supersedes:
        yield "Replaces", f"Version {facts.supersedes.version} of this report"


def _figures(
    results: Sequence[Result], rated: Sequence[tuple[Place, Row]]
) -> Iterator[tuple[str, str]]:
    # Parts may describe the same people, so their numbers are never added.
    each = ", by part" if len(results) > 1 else ""
    yield f"Assessed{each}", _span([result.rows.assessed for result in results])
    fullest = [max(result.analyses, key=_assessed) for result in results]
    unknown = [{table.name: table.unknown for table in analysis.tables} for analysis in fullest]
    for name, label in _UNKNOWN_LABELS.items():
        if all(name in counts for counts in unknown):
            yield label + each, _span([counts[name] for counts in unknown])
            break
    lowest = below = UNDEFINED
    if rated:
        place, row = rated[0]
        lowest = ratio_text(row.exact_ratio, place.result.benchmark)
        flagged = sum(bool(row.below_threshold) for _, row in rated)
        below = f"{whole(flagged)} of {whole(len(rated))}"
    yield "Lowest impact ratio", lowest
    yield f"Ratios below {benchmark_words(results)}", below


def _assessed(analysis: Analysis) -> int:
    return analysis.assessed


def _span(numbers: Sequence[int]) -> str:
    return "–".join(whole(end) for end in sorted({min(numbers), max(numbers)}))


def _lowest_ratios(
    results: Sequence[Result], rated: Sequence[tuple[Place, Row]]
) -> Iterator[Block]:
    lowest: dict[str, tuple[Place, Row]] = {}
    for place, row in rated:
        lowest.setdefault(place.table.name, (place, row))
    if not lowest:
        return
    shown = list(lowest.values())[:MOST_SENTENCES]
    several = sum(len(result.analyses) for result in results) > 1
    yield Paragraph(text="The lowest ratio in each kind of table", tone="lead")
    yield Bullets(
        items=tuple(
            _sentence(place, row) + (f" ({place.heading})" if several else "")
            for place, row in shown
        )
    )


def _sentence(place: Place, row: Row) -> str:
    table, benchmark = place.table, place.result.benchmark
    if row.below_threshold or row.signal == "significant_not_below":
        return flag_sentence(Flag(place.analysis, table, row), benchmark)
    top = next(other for other in table.rows if other.category == table.reference)
    return (
        f"{row.category}: ratio {ratio_text(row.exact_ratio, benchmark)}, not below "
        f"{benchmark_text(benchmark)}. {whole(row.selected)} of {whole(row.count)} "
        f"({percent(row.rate)}), against {percent(top.rate)} for {top.category}."
    )


def _cautions(facts: ReportFacts, results: Sequence[Result]) -> Iterator[Paragraph]:
    """Say what the figures above would pass over in silence."""
    overall = overall_places(results)
    rows = [row for place in overall for row in place.table.rows]
    counts = {
        (
            "table has no ratio that can be calculated",
            "tables have no ratio that can be calculated",
        ): sum(all(row.below_threshold is None for row in place.table.rows) for place in overall),
        (
            "small category is left out of the ratios",
            "small categories are left out of the ratios",
        ): sum(row.excluded and row.count > 0 for row in rows),
        (
            "gap is significant although its ratio is not flagged",
            "gaps are significant although their ratios are not flagged",
        ): sum(row.signal == "significant_not_below" for row in rows),
        (
            "ratio is flagged once the data is split by job, site or period",
            "ratios are flagged once the data is split by job, site or period",
        ): sum(
            bool(row.below_threshold)
            for place in places(results)
            if place.stratum is not None
            for row in place.table.rows
        ),
    }
    sentences = [f"{counted(count, *words)}." for words, count in counts.items() if count]
    if facts.kind != "unsigned" and (missing := missing_tables(results)):
        sentences.append(f"Tables that the rule requires are missing: {listed(missing)}.")
    if any(row.missing_data and row.missing_data.could_change_flag for row in rows):
        sentences.append("The people of unknown category could change a flag.")
    if sentences:
        where = f"See “{titles.FINDINGS}” and “{titles.LIMITATIONS}.”"
        yield Paragraph(text=" ".join((*sentences, where)), tone="warning")
