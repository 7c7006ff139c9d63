"""One page for a reader who will read no more. Its length does not grow with the results."""

from collections.abc import Iterator, Sequence

from evenhand.documents import stated
from evenhand.documents.facts import ReportFacts
from evenhand.documents.report import titles
from evenhand.documents.required_tables import missing_tables
from evenhand.law.ll144_duties.clocks import audit_current_through
from evenhand.presentation.blocks import Block, Facts, Paragraph
from evenhand.presentation.figures import listed, long_date
from evenhand.presentation.highlights import cautions, how_to_read, key_figures, lowest_ratios
from evenhand.result import Result

_OPENINGS = {
    "independent": Paragraph(
        text="This independent audit compares how the tool’s results differ by sex and "
        "race/ethnicity, as New York City’s Local Law 144 calls for each year."
    ),
    "internal": Paragraph(
        text="This is an internal assessment. It is not the independent bias audit that New York "
        "City’s Local Law 144 requires.",
        tone="notice",
    ),
    "unsigned": Paragraph(
        text="This report is unsigned. It shows a calculation that nobody has attested, and is not "
        "an independent bias audit.",
        tone="notice",
    ),
}


def first_page(facts: ReportFacts, results: Sequence[Result]) -> tuple[Block, ...]:
    return (
        _OPENINGS[facts.kind],
        Facts(items=tuple(_particulars(facts, results))),
        Facts(items=tuple(key_figures(results)), style="figures"),
        *lowest_ratios(results),
        *_cautions(facts, results),
        how_to_read(results),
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
    day = stated.stated_date(facts.audit_date)
    if independent and facts.audit_date and facts.audit_date <= facts.dated:
        renewal = long_date(audit_current_through(facts.audit_date))
        day += f" (continued use needs another by {renewal})"
    yield "Audit date" if independent else "Assessment date", day
    yield "Distribution date", stated.distribution_date(facts.tool)
    yield "Type of data", stated.data_type(facts.data)
    yield "Data period", stated.data_period(facts.data)
    if facts.supersedes:
        yield "Replaces", f"Version {facts.supersedes.version} of this report"


def _cautions(facts: ReportFacts, results: Sequence[Result]) -> Iterator[Paragraph]:
    sentences = cautions(results)
    if facts.kind != "unsigned" and (missing := missing_tables(results)):
        sentences.append(f"Tables that the rule requires are missing: {listed(missing)}.")
    if sentences:
        where = f"See “{titles.FINDINGS}” and “{titles.LIMITATIONS}.”"
        yield Paragraph(text=" ".join((*sentences, where)), tone="warning")
