"""Reads what the tool said of each person, and why it said nothing of some."""

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.fields import Field
from evenhand.ingest.labels import FAVORABLE, NOT_ASSESSED, LabelColumn
from evenhand.ingest.matching import fold, natural_order, quoted
from evenhand.ingest.numbers import TEXT
from evenhand.ingest.rows import REASON, Rows, because, translated
from evenhand.ingest.table import ROW
from evenhand.sample import SCORE, Measure
from evenhand.spec import Spec

_IN_ORDER: tuple[Measure, ...] = ("outcome", "score", "class", "stage", "truth")


def add_measures(rows: Rows, spec: Spec, columns: list[LabelColumn]) -> dict[Measure, pl.Expr]:
    """Add each measure's column, and exclude people who have none. Returns why each is null."""
    by_role: dict[str, LabelColumn] = {column.role: column for column in columns}
    gaps: dict[Measure, pl.Expr] = {}
    for measure in _IN_ORDER:
        if measure in by_role:
            gaps[measure] = _add_labeled(rows, measure, by_role[measure])
        elif measure == "score" and spec.score:
            gaps[measure] = _add_score(rows, Field("number", spec.score))
    decisions = [measure for measure in gaps if measure != "truth"]
    if decisions and all(rows.frame[measure].has_nulls() for measure in decisions):
        has_none = pl.all_horizontal(pl.col(measure).is_null() for measure in decisions)
        rows.exclude(pl.when(has_none).then(gaps[decisions[0]]))
    return gaps


def _add_labeled(rows: Rows, measure: Measure, column: LabelColumn) -> pl.Expr:
    labels = rows.frame[column.field.column]
    placed = {label: place for label, place in column.placed.items() if place != NOT_ASSESSED}
    if measure in ("outcome", "truth"):
        favorable = {label: place == FAVORABLE for label, place in placed.items()}
        values = translated(labels, favorable, pl.Boolean)
    else:
        names = column.choices[:-1] or sorted(map(str, set(placed.values())), key=natural_order)
        values = translated(labels, placed, pl.Enum(names))
    rows.frame = rows.frame.with_columns(values.alias(measure))

    noun = "true outcome" if measure == "truth" else measure
    gap = because(pl.col(measure).is_null(), f"no {noun}")
    named = {
        label: f"{noun} is {quoted(fold(label))}" for label in column.placed.keys() - placed.keys()
    }
    if not named:
        return gap
    rows.frame = rows.frame.with_columns(translated(labels, named, REASON).alias(f"gap:{measure}"))
    return pl.coalesce(f"gap:{measure}", gap)


def _add_score(rows: Rows, field: Field) -> pl.Expr:
    rows.frame = rows.frame.with_columns(pl.col(field.column).alias(SCORE))
    is_text = pl.col(field.form) == TEXT
    if rows.people(is_text) > rows.people(pl.col(SCORE).is_not_null()):
        first = rows.frame.select(pl.col(ROW).filter(is_text).min()).item()
        raise InputError(
            f"Column {quoted(rows.header(field))} holds more text than numbers"
            f"{f', starting in row {first:,}' if first else ''}, so it cannot be the score. Choose "
            "another column, or use this one as the outcome or the class."
        )
    return pl.coalesce(
        because(is_text, "score is not a number"), because(pl.col(SCORE).is_null(), "no score")
    )
