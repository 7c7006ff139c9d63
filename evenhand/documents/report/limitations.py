"""What the report covers, what it does not, and how far its data can be relied on."""

from collections.abc import Iterator, Sequence

from evenhand.documents.facts import ReportFacts
from evenhand.documents.report import titles
from evenhand.documents.required_tables import missing_tables
from evenhand.documents.stated import paragraphs, stated
from evenhand.presentation.blocks import Block, Bullets, Paragraph, Section
from evenhand.presentation.figures import counted, listed, long_date, people, percent, whole
from evenhand.presentation.parts import prefixes
from evenhand.presentation.places import overall_places
from evenhand.result import Result
from evenhand.spec import Spec
from evenhand.stats.significance import FEW_PEOPLE

_NOT_COVERED = (
    "Whether the tool is an automated employment decision tool under Local Law 144, or whether "
    "its use complies with that or any other law. Nothing here is legal advice.",
    "Whether the tool is free of bias, accurate or related to the job, or what causes a gap.",
    "Groups that no table shows, and other versions, settings or uses of the tool.",
    "Notices to candidates, and the posting of results.",
)


def limitations_section(facts: ReportFacts, results: Sequence[Result]) -> Section:
    tables = dict.fromkeys(f"“{place.table.title}”" for place in overall_places(results))
    blocks: list[Block] = [
        Paragraph(
            text=f"This report compares groups of people by {listed(list(tables), len(tables))}, "
            "in the data that it describes. It makes no finding on:"
        ),
        Bullets(items=_NOT_COVERED),
        Section(
            title="Limits of the data", blocks=(Bullets(items=tuple(_limits(facts, results))),)
        ),
    ]
    if own := paragraphs(facts.narrative.limitations):
        who = "auditor" if facts.kind == "independent" else "preparer"
        blocks.append(Section(title=f"Limitations noted by the {who}", blocks=own))
    return Section(title=titles.LIMITATIONS, blocks=tuple(blocks))


def _limits(facts: ReportFacts, results: Sequence[Result]) -> Iterator[str]:
    yield (
        "The figures are only as good as the data supplied. The calculation cannot tell whether "
        "records are missing or wrong."
    )
    if facts.data.type == "test":
        yield "The data is test data, so the figures may differ from those in real use."
    if facts.data.type == "pooled":
        yield "The data includes other employers, so this employer’s own figures may differ."
    if missing := missing_tables(results):
        why = facts.data.why_tables_are_missing.strip()
        yield (
            f"These tables are missing or have nobody in them: {listed(missing)}."
            + (f" Reason given: {stated(why)}" if why else "")
        )
    for prefix, result in zip(prefixes(results), results, strict=True):
        yield from (prefix + sentence for sentence in _result_limits(result))


def _result_limits(result: Result) -> Iterator[str]:
    if scope := list(_filters(result.spec)):
        yield f"Only some rows were used: those where {', and '.join(scope)}."
    tables = [(analysis, table) for analysis in result.analyses for table in analysis.tables]
    analysis, table = max(tables, key=lambda pair: pair[1].unknown)
    rows = [row for _, each in tables for row in each.rows]
    if table.unknown:
        movable = sum(bool(row.missing_data and row.missing_data.could_change_flag) for row in rows)
        effect = (
            f" If their categories were known, {counted(movable, 'ratio', 'ratios')} could land on "
            "the other side of the benchmark."
        )
        yield (
            f"Of {people(analysis.assessed)}, the category is unknown for {whole(table.unknown)} "
            f"({percent(table.unknown / analysis.assessed)}) in the table “{table.title}.” People "
            "who give no answer may differ from those who do." + (effect if movable else "")
        )
    if few := sum(row.impact_ratio is not None and row.count < FEW_PEOPLE for row in rows):
        yield (
            f"{counted(few, 'ratio rests', 'ratios rest')} on fewer than {FEW_PEOPLE} people. "
            "One person more or less can move such a ratio a long way."
        )
    if thin := {
        each.reference
        for _, each in tables
        for row in each.rows
        if row.category == each.reference and row.count < FEW_PEOPLE
    }:
        yield (
            f"A category with fewer than {FEW_PEOPLE} people has the highest rate, and so sets "
            f"every other ratio in its table: {listed(sorted(map(str, thin)))}."
        )


def _filters(spec: Spec) -> Iterator[str]:
    for column, values in sorted(spec.where.items()):
        yield f"{column} is {' or '.join(values)}"
    if spec.since:
        yield f"{spec.date_column} is on or after {long_date(spec.since)}"
    if spec.until:
        yield f"{spec.date_column} is on or before {long_date(spec.until)}"
