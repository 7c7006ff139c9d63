"""Reads the needed columns of one table into a compact frame, merging equal rows on the way."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.encoder import Encoder
from evenhand.ingest.fields import WEIGHT, Field
from evenhand.ingest.lines import Lines
from evenhand.ingest.merging import merge_but_for_repeats, merge_encoded, merge_text
from evenhand.ingest.source import Progress
from evenhand.ingest.table import ROW, Batch, Table
from evenhand.spec import Spec

_MERGE_AFTER_ROWS = 1_000_000
_BATCHES_AHEAD = 2
_ONE_EACH = pl.lit(1, pl.Int64).alias(WEIGHT)


@dataclass(frozen=True)
class Scan:
    name: str
    # ROW (the first, where rows were merged), WEIGHT and each field's columns.
    frame: pl.DataFrame
    # Each field's column to its header in the file.
    headers: dict[str, str]
    skipped: Mapping[str, Sequence[int]]


def scan(
    table: Table, fields: Sequence[Field], spec: Spec, *, merge: bool, progress: Progress
) -> Scan:
    """Every field must be in the table. Rows that share an id are never merged."""
    encoder = Encoder(table, fields, spec)
    parts = _parts(encoder, progress, merge=merge and not spec.id)
    if not merge:
        frame = _stacked(parts).with_columns(_ONE_EACH)
    elif spec.id:
        frame = merge_but_for_repeats(pl.concat(parts).with_columns(_ONE_EACH))
    else:
        frame = _stacked(parts)
    del parts
    frame = encoder.settle(frame)
    return Scan(table.name, frame, encoder.headers, encoder.lines.skipped)


def _parts(encoder: Encoder, progress: Progress, *, merge: bool) -> list[pl.DataFrame]:
    """Encoded rows. They have a WEIGHT only with `merge`."""
    parts: list[pl.DataFrame] = []
    held = merged = 0
    # Each kind of merging stops once it no longer pays, as with scores that hardly ever tie.
    within_batches = across_batches = merge
    for batch, parsed in _parsed(encoder.table, encoder.lines):
        cells = encoder.lines.people(batch, parsed).select(ROW, *map(str, encoder.positions))
        if merge:
            cells = cells.with_columns(_ONE_EACH)
        if within_batches:
            height, cells = cells.height, merge_text(cells)
            within_batches = height < 50_000 or cells.height * 2 < height
        parts.append(encoder.encode(cells))
        held += cells.height
        if across_batches and held > merged * 4 + _MERGE_AFTER_ROWS:
            parts = [merge_encoded(pl.concat(parts))]
            across_batches = parts[0].height < held * 0.9
            held = merged = parts[0].height
        progress(batch.done)
    encoder.lines.finish()
    return parts


def _parsed(table: Table, lines: Lines) -> Iterator[tuple[Batch, pl.DataFrame]]:
    """Each batch with its cells in use. Meanwhile the next is parsed, and the one after it read."""

    def parse(reading: Future[Batch | None]) -> tuple[Batch, pl.DataFrame] | None:
        try:
            batch = reading.result()
            return (batch, lines.columns(batch)) if batch else None
        except pl.exceptions.PolarsError:
            raise InputError(f"{table.name} is damaged. Export it again.") from None

    with ThreadPoolExecutor(1) as reader, ThreadPoolExecutor(1) as parser:

        def begin_next() -> Future[tuple[Batch, pl.DataFrame] | None]:
            return parser.submit(parse, reader.submit(lambda: next(table.batches, None)))

        ahead = deque(begin_next() for _ in range(_BATCHES_AHEAD))
        while parsed := ahead.popleft().result():
            ahead.append(begin_next())
            yield parsed


def _stacked(parts: list[pl.DataFrame]) -> pl.DataFrame:
    """One unbroken frame. It empties the parts a column at a time, so that memory never doubles."""
    columns = [
        pl.concat([part.drop_in_place(name) for part in parts], rechunk=True)
        for name in parts[0].columns
    ]
    return pl.DataFrame(columns)
