"""Keeps the rows that the audit is about: the chosen jobs, places and period."""

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.fields import Field
from evenhand.ingest.labels import label_counts
from evenhand.ingest.matching import fold, listed, quoted
from evenhand.ingest.privacy import names_people
from evenhand.ingest.rows import Rows, because, translated
from evenhand.spec import Spec

_OUTSIDE = "outside"


def narrow(rows: Rows, spec: Spec) -> None:
    # Every filter is checked against the whole file, so that their order cannot matter.
    counts = {name: label_counts(rows, Field("label", name)) for name in spec.where}
    for name, values in spec.where.items():
        _keep_values(rows, Field("label", name), values, counts[name])
    if spec.date_column and (spec.since or spec.until):
        day = pl.col(Field("date", spec.date_column).column).dt.date()
        rows.exclude(because(day.is_null(), "no date"))
        if spec.since:
            rows.exclude(because(day < spec.since, f"dated before {spec.since}"))
        if spec.until:
            rows.exclude(because(day > spec.until, f"dated after {spec.until}"))


def _keep_values(rows: Rows, field: Field, values: tuple[str, ...], counts: dict[str, int]) -> None:
    header = rows.header(field)
    present, wanted = set(map(fold, counts)), set(map(fold, values))
    absent = [value for value in values if fold(value) not in present]
    if len(absent) == len(values):
        private = names_people(header, counts, rows.read)
        choices = "" if private else f" Its values are {listed(sorted(filter(None, counts)))}."
        raise InputError(f"No row has {listed(absent)} in column {quoted(header)}.{choices}")
    if absent:
        rows.notes.append(
            f"The filter on {quoted(header)} names {listed(absent)}, which no row has."
        )
    outside = {label: fold(label) not in wanted for label in counts}
    flags = translated(rows.frame[field.column], outside, pl.Boolean)
    rows.frame = rows.frame.with_columns(flags.alias(_OUTSIDE))
    rows.exclude(because(pl.col(_OUTSIDE), f"outside the filter on {quoted(header)}"))
