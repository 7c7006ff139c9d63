"""Each clause of the rule, and where the report answers it. It says where, never "complies"."""

from collections.abc import Sequence

from evenhand.documents.facts import ReportFacts
from evenhand.documents.report import titles
from evenhand.documents.required_tables import missing_tables
from evenhand.documents.stated import NOT_STATED
from evenhand.law.audit_rules import audit_rules
from evenhand.law.ll144 import ll144
from evenhand.law.provision import Provision
from evenhand.presentation.blocks import Column, Grid, Line, Paragraph, Section
from evenhand.presentation.figures import long_date
from evenhand.result import Result

_STANDING = {
    "text": "Legal text",
    "secondary": "Secondary source",
    "reading": "Interpretation",
    "unconfirmed": "Unconfirmed",
}
_EMPLOYER = "The employer’s duty; not examined"


def cross_reference_section(facts: ReportFacts, results: Sequence[Result]) -> Section:
    law = ll144()
    introduction = Paragraph(
        text=(
            "The table shows where to find each item. It is not a finding that the law has been "
            f"met. The law is paraphrased as codified on {long_date(law.codified)} "
            f"and last checked on {long_date(law.checked)}."
        )
    )
    clauses = Grid(
        caption="What the law asks for",
        columns=_columns("Source", "What it asks", "Basis", "In this report"),
        lines=tuple(
            Line(cells=(*_cited(law.clauses[key], law.clauses[key].requires), where))
            for key, where in _locations(facts, results).items()
        ),
        notes=(
            "Legal text: the provision itself was read. Secondary source: known only through "
            "others’ accounts. Unconfirmed: not checked against a source. DCWP is the city’s "
            "Department of Consumer and Worker Protection.",
            audit_rules().categories.note,
        ),
    )
    readings = Grid(
        caption="Where the rule is silent",
        columns=_columns("Source", "How this report reads it", "Basis"),
        lines=tuple(
            Line(cells=_cited(law.clauses[key], law.clauses[key].requires))
            for key in _readings(facts, results)
        ),
    )
    return Section(title=titles.LAW, blocks=(introduction, clauses, readings))


def _columns(*names: str) -> tuple[Column, ...]:
    return tuple(Column(title=name) for name in names)


def _cited(provision: Provision, words: str) -> tuple[str, str, str]:
    return provision.source, words, _STANDING[provision.standing]


def _locations(facts: ReportFacts, results: Sequence[Result]) -> dict[str, str]:
    kinds = {analysis.kind for result in results for analysis in result.analyses}
    missing = missing_tables(results)
    data, tool = facts.data, facts.tool
    independent = facts.kind == "independent"
    excludes = any(result.spec.exclude_small is not None for result in results)

    def analyzed(*wanted: str) -> str:
        return titles.RESULTS if kinds.intersection(wanted) else "No such analysis"

    def if_stated(value: object, where: str) -> str:
        return where if value else NOT_STATED

    return {
        "independent_auditor": titles.STATEMENT if independent else "Not an independent audit",
        "yearly_audit": if_stated(facts.audit_date, "Audit date on the first page")
        if independent
        else "Not a bias audit under the law",
        "selection_rates": analyzed("selection", "class"),
        "three_tables": f"Missing: {', '.join(missing)}" if missing else titles.RESULTS,
        "classes": analyzed("class"),
        "unknown": "With each table",
        "scoring_rates": analyzed("scoring"),
        "small_categories": titles.RESULTS if excludes else "No category left out",
        "historical_data": if_stated(data.type, titles.DATA),
        "test_data": if_stated(data.type, titles.DATA if data.type == "test" else "No test data"),
        "no_inference": "The calculation infers neither",
        "data_limits": if_stated(data.explanation.strip(), titles.DATA),
        "summary": "Issued separately; posting is the employer’s duty"
        if independent
        else "No summary for posting",
        "distribution_date": if_stated(tool.distribution_date or tool.not_yet_in_use, titles.TOOL),
        "posting_period": _EMPLOYER,
        "notices": _EMPLOYER,
    }


def _readings(facts: ReportFacts, results: Sequence[Result]) -> list[str]:
    strict_median = any(
        analysis.kind == "scoring" and result.spec.median_ties == "not_beyond"
        for result in results
        for analysis in result.analyses
    )
    used = {
        "partly_known": True,
        "strict_median": strict_median,
        "excluded_reference": any(result.spec.exclude_small is not None for result in results),
        "anniversary": facts.kind == "independent" and facts.audit_date is not None,
    }
    return [key for key, is_used in used.items() if is_used]
