"""The one pipeline from a source to a Sample."""

from collections.abc import Iterator

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.attributes import add_attributes
from evenhand.ingest.fields import WEIGHT, Field
from evenhand.ingest.gather import gather
from evenhand.ingest.labels import NOT_ASSESSED, LabelColumn, label_columns, require_placed
from evenhand.ingest.matching import fold
from evenhand.ingest.measures import add_measures
from evenhand.ingest.repeats import apply_repeat_rule
from evenhand.ingest.rows import Rows, because
from evenhand.ingest.scope import narrow
from evenhand.ingest.source import Progress, Source
from evenhand.ingest.strata import BLANK, add_strata
from evenhand.provenance import Placement, Reconciliation
from evenhand.sample import PEOPLE, STRATUM, Sample
from evenhand.spec import UNKNOWN, Spec


def read_sample(
    source: Source, spec: Spec, *, join: Source | None = None, progress: Progress | None = None
) -> Sample:
    sample = assess(gather(source, spec, join, progress), spec)
    if progress:
        progress(1.0)
    return sample


def assess(rows: Rows, spec: Spec) -> Sample:
    narrow(rows, spec)
    _require_people(rows)
    columns = label_columns(rows, spec)
    require_placed(columns)
    gaps = add_measures(rows, spec, columns)
    _require_people(rows)
    attributes = add_attributes(rows, spec, columns)
    repeats = apply_repeat_rule(rows, spec)
    add_strata(rows, spec, columns)

    for attribute in attributes:
        rows.list_rows(because(pl.col(attribute.column).is_null(), f"unknown: {attribute.source}"))
    for gap in gaps.values():
        rows.list_rows(gap, "assessed in part: ")
    first_date = last_date = None
    if dated := spec.date_column or (spec.by_period and spec.by):
        day = pl.col(Field("date", dated).column).dt.date()
        first_date, last_date = rows.frame.select(first=day.min(), last=day.max()).row(0)

    kept = [attribute.column for attribute in attributes] + [STRATUM] * bool(spec.by) + list(gaps)
    cells = rows.frame.lazy().group_by(kept).agg(pl.sum(WEIGHT).alias(PEOPLE))
    return Sample(
        cells=cells.collect(engine="streaming"),
        attributes=attributes,
        rows=Reconciliation(
            read=rows.read,
            assessed=rows.people(),
            excluded=tuple(rows.excluded),
            skipped_lines=rows.skipped_lines,
            join=rows.join,
            repeats=repeats,
            first_date=first_date,
            last_date=last_date,
            notes=tuple(rows.notes),
        ),
        gaps={
            measure: rows.reasons(gap) if rows.frame[measure].has_nulls() else ()
            for measure, gap in gaps.items()
        },
        placements=tuple(placement for column in columns for placement in _placements(column)),
        files=rows.files,
    )


def _require_people(rows: Rows) -> None:
    if not rows.frame.height:
        reasons = "; ".join(f"{each.reason}: {each.count:,}" for each in rows.excluded)
        raise InputError(
            f"Nobody in {rows.files[0].name} is left to assess ({reasons or 'every count is 0'}). "
            "Check the columns and the filters."
        )


def _placements(column: LabelColumn) -> Iterator[Placement]:
    for label, count, category in column.entries():
        automatic = fold(label) not in column.chosen
        # A job that keeps its own name was not placed anywhere.
        if category and not (column.role == "by" and automatic):
            yield Placement(
                column=column.header,
                label=label,
                count=count,
                category=category,
                automatic=automatic,
            )
    if column.blank and column.role != "by":
        about_people = column.role in ("sex", "race", "hispanic", "group")
        yield Placement(
            column=column.header,
            label=BLANK,
            count=column.blank,
            category=UNKNOWN if about_people else NOT_ASSESSED,
            automatic=True,
        )
