"""Puts the parts of a report in order."""

from collections.abc import Callable, Iterator, Sequence

from evenhand.analysis.comparison import Comparison
from evenhand.documents import stated
from evenhand.documents.document import Document
from evenhand.documents.facts import ReportFacts
from evenhand.documents.report import titles
from evenhand.documents.report.cross_reference import cross_reference_section
from evenhand.documents.report.findings import findings_section
from evenhand.documents.report.first_page import first_page
from evenhand.documents.report.limitations import limitations_section
from evenhand.documents.report.method import method_section
from evenhand.documents.report.statement import signature_slots, statement_section, tool_section
from evenhand.documents.report.verification import verification_section
from evenhand.law.audit_rules import audit_rules
from evenhand.presentation.blocks import Block, Facts, Paragraph, Section
from evenhand.presentation.comparison import comparison_section
from evenhand.presentation.outline import analysis_sections, data_section, judgment_section
from evenhand.presentation.parts import prefixes, result_labels, results_title
from evenhand.result import Result

# A title, and the marking on every page.
_HEADINGS = {
    "independent": ("Bias audit report", ""),
    "internal": ("Internal assessment", "Internal assessment: not an independent audit"),
    "unsigned": ("Impact ratio report", "Unsigned"),
}


def report_document(
    facts: ReportFacts, results: Sequence[Result], comparisons: Sequence[Comparison]
) -> Document:
    title, marking = _HEADINGS[facts.kind]
    return Document(
        title=title,
        subtitle=_subtitle(facts, results),
        marking=marking,
        issuer=facts.author.firm.strip(),
        logo=facts.author.logo,
        reference=stated.reference(facts),
        dated=facts.dated,
        first_page=first_page(facts, results),
        sections=tuple(_sections(facts, results, comparisons)),
        signatures=signature_slots(facts),
    )


def _subtitle(facts: ReportFacts, results: Sequence[Result]) -> str:
    if facts.kind == "unsigned":
        return results[0].spec.name or "Rates and impact ratios for each group"
    tool = facts.tool.name.strip() or "Unnamed tool"
    return f"{tool}, under NYC Local Law 144" if facts.kind == "independent" else tool


def _sections(
    facts: ReportFacts, results: Sequence[Result], comparisons: Sequence[Comparison]
) -> Iterator[Section]:
    signed = facts.kind != "unsigned"
    if signed:
        yield statement_section(facts)
        yield tool_section(facts)
    account = [Facts(items=stated.data_items(facts.data))] if signed else []
    yield Section(title=titles.DATA, blocks=(*account, *_for_each(results, data_section)))
    for prefix, result in zip(prefixes(results), results, strict=True):
        for section in analysis_sections(result):
            title = results_title(prefix, section.title)
            definition, *rest = section.blocks
            yield Section(title=title, blocks=(definition, *_justification(result), *rest))
    yield from map(comparison_section, comparisons)
    yield Section(title=titles.JUDGMENT, blocks=_for_each(results, judgment_section))
    yield findings_section(facts, results)
    yield limitations_section(facts, results)
    yield method_section(results)
    yield verification_section(facts, results)
    if facts.kind == "independent" or any(result.spec.use == "hiring" for result in results):
        yield cross_reference_section(facts, results)


def _justification(result: Result) -> Iterator[Paragraph]:
    if (reason := result.spec.exclude_small) is not None:
        yield Paragraph(
            text="Any category with less than 2% of the data is left out of the impact ratios, as "
            f"{audit_rules().small_category.source} allows. Justification: {stated.stated(reason)}"
        )


def _for_each(results: Sequence[Result], part: Callable[[Result], Section]) -> tuple[Block, ...]:
    if len(results) == 1:
        return part(results[0]).blocks
    return tuple(
        Section(title=label, blocks=part(result).blocks)
        for label, result in zip(result_labels(results), results, strict=True)
    )
