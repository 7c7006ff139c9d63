"""Reads the people of an audit one row each, with further columns that the audit itself ignores."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.columns import column_names, find_column, missing_column
from evenhand.ingest.fields import KEY, WEIGHT, spec_fields
from evenhand.ingest.formats.opening import open_table
from evenhand.ingest.gather import gather
from evenhand.ingest.ids import read_ids
from evenhand.ingest.matching import listed, quoted
from evenhand.ingest.reduce import assess
from evenhand.ingest.source import Progress, Source
from evenhand.ingest.table import ROW, Table
from evenhand.sample import PEOPLE, Sample
from evenhand.spec import Layout, Spec

MAX_PEOPLE = 5_000_000
MAX_CELLS = 100_000_000
PERSON = "person"


@dataclass(frozen=True)
class Individuals:
    # Its cells have one row for each person, in the file's order.
    sample: Sample
    # In the same order: the row in the first file and the id. Either may be null.
    rows: pl.Series
    ids: pl.Series


@dataclass(frozen=True)
class TextColumn:
    """One cell for each of the individuals, and the row of `table` that it came from."""

    name: str
    cells: pl.Series
    rows: pl.Series
    table: Table


@dataclass(frozen=True)
class Origin:
    """A file to take columns from. With a `key`, its rows are matched on the id."""

    source: Source
    layout: Layout
    key: str | None = None


def read_individuals(
    source: Source, spec: Spec, join: Source | None, progress: Progress
) -> Individuals:
    rows = gather(source, spec, join, progress, list_rows=True)
    rows.listings = None
    ids = pl.col(KEY) if spec.id else pl.lit(None, pl.String)
    rows.frame = rows.frame.with_columns(ids.alias(PERSON))
    sample = assess(rows, spec)
    if sample.rows.assessed > MAX_PEOPLE:
        raise InputError(
            f"There are {sample.rows.assessed:,} people, past the limit of {MAX_PEOPLE:,} for "
            "work on single rows. Choose a shorter period, or export a random sample."
        )
    frame = rows.frame.sort(ROW, PERSON, nulls_last=True)
    if spec.count:
        frame = frame[np.repeat(np.arange(frame.height), frame[WEIGHT].to_numpy())]
    cells = frame.with_columns(pl.lit(1, pl.Int64).alias(PEOPLE)).select(sample.cells.columns)
    return Individuals(replace(sample, cells=cells), frame[ROW], frame[PERSON])


def origins(source: Source, spec: Spec, join: Source | None) -> list[Origin]:
    second = [] if join is None else [Origin(join, spec.join_layout, spec.join_id or spec.id)]
    return [Origin(source, spec.layout), *second]


def headers(files: Sequence[Origin], spec: Spec) -> list[Table]:
    """Each file's table, closed: only its name, header and layout can be used."""
    tables = []
    for origin in files:
        with _opened(origin, spec, head_only=True) as table:
            tables.append(table)
    return tables


def locate(name: str, tables: Sequence[Table]) -> tuple[int, str]:
    """The first table that has this column, and the column's name there."""
    for index, table in enumerate(tables):
        found = [column_names(table)[at] for at in find_column(table, name)]
        if len(found) > 1:
            raise InputError(
                f"{table.name} has {len(found)} columns called {quoted(name)}. Choose one of "
                f"{listed(found)}."
            )
        if found:
            return index, found[0]
    raise missing_column(name, tables)


def read_columns(
    origin: Origin, names: Sequence[str], people: Individuals, spec: Spec, progress: Progress
) -> Iterator[TextColumn]:
    if len(names) * len(people.rows) > MAX_CELLS:
        raise InputError(
            f"{len(names):,} columns of {len(people.rows):,} people are past the limit of "
            f"{MAX_CELLS:,} cells. Name fewer features, or choose a shorter period."
        )
    if not names:
        return
    with _opened(origin, spec) as table:
        wanted = [*names, origin.key] if origin.key else names
        columns = {name: _position(table, name) for name in wanted}
        parts = []
        try:
            for batch in table.batches:
                parts.append(batch.cells.select(ROW, *set(columns.values())).collect())
                progress(batch.done)
        except pl.exceptions.PolarsError:
            raise InputError(f"{table.name} is damaged. Export it again.") from None
    if not parts:
        raise InputError(f"{table.name} has column names but no rows of data.")
    cells = pl.concat(parts)
    del parts
    if origin.key:
        places = _places_by_id(read_ids(cells[columns[origin.key]]), people.ids, table)
    else:
        places = _places(cells[ROW], people.rows)
    rows = cells[ROW].gather(places)
    for name in names:
        yield TextColumn(name, cells[columns[name]].gather(places), rows, table)


@contextmanager
def _opened(origin: Origin, spec: Spec, *, head_only: bool = False) -> Iterator[Table]:
    # The audit's own hints, so that the same row is taken for the header.
    hints = [field.name for field in spec_fields(spec)] + [origin.key or spec.id or ""]
    with open_table(
        origin.source, origin.layout, list(filter(None, hints)), head_only=head_only
    ) as table:
        yield table


def _position(table: Table, name: str) -> str:
    return str(find_column(table, locate(name, [table])[1])[0])


def _places(there: pl.Series, sought: pl.Series) -> pl.Series:
    index = there.to_frame(KEY).with_row_index("place")
    return sought.to_frame(KEY).join(index, on=KEY, how="left", maintain_order="left")["place"]


def _places_by_id(there: pl.Series, sought: pl.Series, table: Table) -> pl.Series:
    if there.filter(there.is_in(sought.implode())).is_duplicated().any():
        raise InputError(f"{table.name} has ids that repeat. Keep one row for each id.")
    return _places(there, sought)
