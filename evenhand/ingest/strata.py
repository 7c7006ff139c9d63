"""Puts each person in a stratum: a job, a site or a period."""

import polars as pl

from evenhand.ingest.fields import Field
from evenhand.ingest.labels import LabelColumn
from evenhand.ingest.matching import natural_order
from evenhand.ingest.rows import Rows, translated
from evenhand.sample import STRATUM
from evenhand.spec import Spec

BLANK = "(blank)"

_PERIODS = {"month": "%Y-%m", "quarter": "%Y Q%q", "year": "%Y"}


def add_strata(rows: Rows, spec: Spec, columns: list[LabelColumn]) -> None:
    """Only strata with people in them are listed."""
    if not spec.by:
        return
    if spec.by_period:
        days = rows.frame[Field("date", spec.by).column].dt.date()
        distinct = days.unique().drop_nulls()
        periods = distinct.dt.to_string(_PERIODS[spec.by_period])
        names = sorted(set(periods)) + [BLANK] * days.has_nulls()
        strata = days.replace_strict(distinct, periods, default=BLANK).cast(pl.Enum(names))
    else:
        column = next(column for column in columns if column.role == "by")
        labels = rows.frame[column.field.column]
        placed = {label or "": column.placed.get(label) or BLANK for label in labels.unique()}
        names = sorted(set(placed.values()), key=lambda name: (name == BLANK, natural_order(name)))
        strata = translated(labels, placed, pl.Enum(names))
    rows.frame = rows.frame.with_columns(strata.alias(STRATUM))
