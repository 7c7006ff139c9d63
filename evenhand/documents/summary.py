"""The summary that 6 RCNY 5-303 has the employer post.

It is built field by field, and never by trimming the report, so that nothing else can reach the
public: no opinion, finding, note, file name, job or number selected.
"""

from collections.abc import Iterator, Sequence

from evenhand.documents import stated
from evenhand.documents.facts import ReportFacts
from evenhand.documents.required_tables import missing_tables, required_tables
from evenhand.presentation.blocks import Block, Facts, Grid, Line, Paragraph, Section
from evenhand.presentation.figures import UNDEFINED, listed, people, percent, ratio_text, whole
from evenhand.presentation.parts import prefixes, results_title
from evenhand.presentation.tables import columns, headings
from evenhand.result import Analysis, Exact, Result, Row, Table

_UNKNOWN = {
    "sex": "sex",
    "race_ethnicity": "race/ethnicity",
    "intersectional": "sex or race/ethnicity",
}
_RATE_MEANING = {
    "selection": "The selection rate is the share of a category that was selected to move forward.",
    "scoring": "The scoring rate is the share of a category that scored {side} the median.",
    "class": "The selection rate is the share of a category that was given this classification.",
}


def public_summary(facts: ReportFacts, results: Sequence[Result]) -> Section:
    particulars = (
        ("Employer", stated.stated(facts.employer)),
        ("Tool", stated.tool_and_version(facts.tool)),
        ("Date of the most recent bias audit", stated.stated_date(facts.audit_date)),
        ("Distribution date (first use by the employer)", stated.distribution_date(facts.tool)),
    )
    blocks: tuple[Block, ...] = (
        Paragraph(
            text="New York City’s Local Law 144 requires an employer that uses an automated "
            "employment decision tool to publish the results of an independent bias audit.",
            tone="lead",
        ),
        Facts(items=particulars),
        Section(title="The data", blocks=(Facts(items=tuple(_data_items(facts, results))),)),
        *(
            Section(title=results_title(prefix, analysis.title), blocks=tables)
            for prefix, result in zip(prefixes(results), results, strict=True)
            for analysis in result.analyses
            if (tables := tuple(_analysis(analysis, result)))
        ),
        Paragraph(
            text=f"A summary for posting under 6 RCNY 5-303. Source: {stated.reference(facts)}.",
            tone="muted",
        ),
    )
    return Section(title="Summary of bias audit results", blocks=blocks)


def _data_items(facts: ReportFacts, results: Sequence[Result]) -> Iterator[tuple[str, str]]:
    yield from stated.data_items(facts.data)
    if missing := missing_tables(results):
        why = stated.stated(facts.data.why_tables_are_missing)
        yield f"Tables that could not be made: {listed(missing)}", why


def _analysis(analysis: Analysis, result: Result) -> Iterator[Block]:
    if not (tables := required_tables(analysis)):
        return
    spec = result.spec
    excludes = any(row.excluded for table in tables for row in table.rows)
    side = "below" if spec.lower_is_better else "above"
    meaning = _RATE_MEANING[analysis.kind].format(
        side=f"at or {side}" if spec.median_ties == "beyond" else side
    )
    yield Paragraph(
        text=f"These tables cover {people(analysis.assessed)} whom the tool assessed. {meaning} "
        "The impact ratio is a category’s rate divided by the highest rate in its table"
        + (", leaving aside excluded categories." if excludes else ".")
    )
    if spec.where:
        yield Paragraph(text="The auditor used only a part of the records that were supplied.")
    yield from (_grid(analysis, table, result.benchmark) for table in tables)
    if excludes:
        yield Paragraph(
            text="Categories marked “Excluded” have less than 2% of the data, and the auditor left "
            "them out of the impact ratios. The auditor’s justification: "
            f"{stated.stated(spec.exclude_small or '')}"
        )


def _grid(analysis: Analysis, table: Table, benchmark: Exact) -> Grid:
    rows = [row for row in table.rows if not row.extra]
    notes = [
        f"Assessed but not in this table because their {_UNKNOWN[table.name]} is unknown: "
        f"{whole(table.unknown)}."
    ]
    if others := sum(row.count for row in table.rows if row.extra):
        notes.append(f"Assessed but in a category that the rule does not list: {whole(others)}.")
    if any(row.ties for row in rows):
        notes.append("Everyone tied for the last place counts as selected.")
    if any(row.impact_ratio is None and not row.excluded for row in rows):
        notes.append(f"A dash ({UNDEFINED}) means that the figure cannot be calculated.")
    return Grid(
        caption=table.title,
        columns=columns("Category", "Applicants", headings(analysis)[1], "Impact ratio"),
        lines=tuple(_line(row, benchmark) for row in rows),
        notes=tuple(notes),
    )


def _line(row: Row, benchmark: Exact) -> Line:
    ratio = "Excluded" if row.excluded else ratio_text(row.exact_ratio, benchmark)
    return Line(cells=(row.category, whole(row.count), percent(row.rate), ratio))
