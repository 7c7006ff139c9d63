"""Samples and results made straight from counts, with no file to read."""

import polars as pl
from hypothesis import strategies as st

from evenhand.analysis.analyze import analyze
from evenhand.law.audit_rules import audit_rules
from evenhand.provenance import Exclusion, Reconciliation
from evenhand.sample import CLASS, OUTCOME, PEOPLE, SCORE, STAGE, STRATUM, TRUTH, Attribute, Sample
from evenhand.spec import Spec
from evenhand.stats.tally import Tally

MEASURES = {
    OUTCOME: "outcome",
    SCORE: "score",
    CLASS: "class_column",
    STAGE: "stage",
    TRUTH: "truth",
}


def sample_of(cells, stages=(), tiers=()):
    """Build a sample from dicts. Any key that is not a column of `Sample.cells` is an attribute."""
    frame = pl.DataFrame([{PEOPLE: 1} | cell for cell in cells], infer_schema_length=None)
    frame = frame.filter(pl.col(PEOPLE) > 0)
    types = {OUTCOME: pl.Boolean, TRUTH: pl.Boolean, SCORE: pl.Float64, PEOPLE: pl.Int64}
    attributes = []
    for column in frame.columns:
        if column in types:
            continue
        seen = tuple(sorted({cell.get(column) for cell in cells} - {None}))
        ordered = {STAGE: stages, CLASS: tiers}.get(column)
        listed = ordered or getattr(audit_rules().categories, column, seen)
        extra = tuple(value for value in seen if value not in listed)
        types[column] = pl.Enum([*listed, *extra])
        if column not in (STRATUM, CLASS, STAGE):
            attributes.append(
                Attribute(name=column, source=column, column=column, categories=listed, extra=extra)
            )
    frame = frame.cast({column: types[column] for column in frame.columns})
    people = frame[PEOPLE].sum()
    return Sample(
        cells=frame,
        attributes=tuple(attributes),
        rows=Reconciliation(read=people, assessed=people),
        gaps={
            measure: (Exclusion(reason=f"no {measure}", count=missing),)
            for measure in MEASURES
            if measure in frame.columns
            and (missing := frame.filter(pl.col(measure).is_null())[PEOPLE].sum())
        },
        placements=(),
        files=(),
    )


def result_of(cells, **settings):
    """Analyze dicts, under a spec that names the columns that they have."""
    sample = sample_of(cells, settings.get("stages", ()), settings.get("tiers", ()))
    columns = sample.cells.columns
    fields = MEASURES | {STRATUM: "by", "sex": "sex", "race_ethnicity": "race"}
    named = {field: column for column, field in fields.items() if column in columns}
    named["groups"] = tuple(one.name for one in sample.attributes if one.name not in fields)
    if OUTCOME in columns:
        named["favorable"] = ("yes",)
    if TRUTH in columns:
        named["truth_favorable"] = ("yes",)
    return analyze(sample, Spec(**named | settings))


def selections(selected, total, **columns):
    """The two cells for `selected` of `total` people."""
    return [
        {**columns, OUTCOME: True, PEOPLE: selected},
        {**columns, OUTCOME: False, PEOPLE: total - selected},
    ]


def groups(**tallies):
    """Cells for one attribute named "group": `groups(A=(3, 4), B=(1, 4))`."""
    return [cell for name, tally in tallies.items() for cell in selections(*tally, group=name)]


def scores(values, **columns):
    return [{**columns, SCORE: float(value)} for value in values]


def table_of(analysis, name="group"):
    return next(table for table in analysis.tables if table.name == name)


def rows_of(analysis, name="group"):
    return {row.category: row for row in table_of(analysis, name).rows}


def tallies(most=60, least=1):
    """A Hypothesis strategy that often gives nobody, or everybody, selected."""
    return st.integers(least, most).flatmap(
        lambda total: st.builds(Tally, st.integers(0, total), st.just(total))
    )
