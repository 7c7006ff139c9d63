"""Reads the needed columns of one table into a compact frame, merging equal rows on the way."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest import limits
from evenhand.ingest.columns import column_names, find_column
from evenhand.ingest.dates import read_dates, settle_dates
from evenhand.ingest.fields import KEY, WEIGHT, Field, distinct_limits, people_fields
from evenhand.ingest.lines import Lines
from evenhand.ingest.matching import fold, listed, quoted, tidy
from evenhand.ingest.numbers import read_numbers, settle_numbers
from evenhand.ingest.privacy import too_many_values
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
    """Every field must be in the table. Without `merge`, each row of the file stays a row."""
    reader = _Reader(table, fields, spec)
    parts: list[pl.DataFrame] = []
    held = merged = rows = 0
    weighted = merge_batches = merge
    for batch, cells in _parsed(table, reader.lines):
        cells = reader.lines.people(batch, cells)
        rows += cells.height
        if rows > limits.ROWS:
            raise InputError(
                f"{table.name} has more rows than the limit of {limits.ROWS:,}. Give a table of "
                "counts instead."
            )
        cells = cells.select(ROW, *map(str, reader.positions))
        if weighted:
            cells = cells.with_columns(_ONE_EACH)
        if merge_batches:
            height, cells = cells.height, _merged(cells)
            merge_batches = height < 10_000 or cells.height * 2 < height
        parts.append(reader.encode(cells))
        held += cells.height
        if merge and held > merged * 2 + _MERGE_AFTER_ROWS:
            parts = [_merged(pl.concat(parts))]
            # Scores that hardly ever tie are not worth merging.
            merge = parts[0].height < held * 0.9
            held = merged = parts[0].height
        progress(batch.done)
    reader.lines.finish()
    frame = _stacked(parts)
    frame = reader.settle(frame if weighted else frame.with_columns(_ONE_EACH))
    return Scan(table.name, frame, reader.headers, reader.lines.skipped)


def _parsed(table: Table, lines: Lines) -> Iterator[tuple[Batch, pl.DataFrame]]:
    """Each batch with its cells in use. The next batches are read meanwhile."""

    def parse_next() -> tuple[Batch, pl.DataFrame] | None:
        try:
            batch = next(table.batches, None)
            return (batch, lines.columns(batch)) if batch else None
        except pl.exceptions.PolarsError:
            raise InputError(f"{table.name} is damaged. Export it again.") from None

    with ThreadPoolExecutor(1) as thread:
        ahead: deque[Future[tuple[Batch, pl.DataFrame] | None]] = deque(
            thread.submit(parse_next) for _ in range(_BATCHES_AHEAD)
        )
        while parsed := ahead.popleft().result():
            ahead.append(thread.submit(parse_next))
            yield parsed


def _stacked(parts: list[pl.DataFrame]) -> pl.DataFrame:
    """One unbroken frame. It empties the parts a column at a time, so that memory never doubles."""
    columns = [
        pl.concat([part.drop_in_place(name) for part in parts], rechunk=True)
        for name in parts[0].columns
    ]
    return pl.DataFrame(columns)


def _merged(frame: pl.DataFrame) -> pl.DataFrame:
    groups = frame.lazy().group_by(pl.exclude(ROW, WEIGHT)).agg(pl.min(ROW), pl.sum(WEIGHT))
    return groups.select(frame.columns).collect(engine="streaming")


class _Reader:
    def __init__(self, table: Table, fields: Sequence[Field], spec: Spec) -> None:
        self.table = table
        self.spec = spec
        self.found = {field: find_column(table, field.name) for field in fields}
        self.positions = sorted({at for found in self.found.values() for at in found})
        names = column_names(table)
        self.headers = {
            field.column: names[found[0]] if len(found) == 1 else tidy(table.header[found[0]])
            for field, found in self.found.items()
        }
        self.label_types = {
            field: pl.Categorical(pl.Categories.random())
            for field in fields
            if field.kind == "label"
        }
        self.distinct_limits = distinct_limits(spec)
        about_people = {field.column for field in people_fields(spec)}
        self.people_fields = [field for field in fields if field.column in about_people]
        self.lines = Lines(
            table,
            self.positions,
            {self.found[field][0] for field in self.people_fields if field.kind == "label"},
            counted=spec.count is not None,
        )

    def encode(self, cells: pl.DataFrame) -> pl.DataFrame:
        columns = {name: cells[name] for name in (ROW, WEIGHT) if name in cells.columns}
        for field in self.found:
            texts = self._texts(cells, field)
            if field.kind == "label":
                columns[field.column] = self._labels(texts, field)
            elif field.kind == "key":
                columns[KEY] = _keys(texts)
            elif field.kind == "number":
                columns[field.column], columns[field.form] = read_numbers(texts)
            else:
                moments, columns[field.form] = read_dates(texts)
                # The time of day only ever orders one person's rows.
                columns[field.column] = moments if self.spec.id else moments.dt.truncate("1d")
        return pl.DataFrame(columns)

    def settle(self, frame: pl.DataFrame) -> pl.DataFrame:
        layout = self.table.layout
        for field in self.found:
            where = f"Column {quoted(self.headers[field.column])} of {self.table.name}"
            if field.kind == "date":
                frame = settle_dates(frame, field, where, layout.date_order)
            elif field.kind == "number":
                is_count = fold(field.name) == fold(self.spec.count or "")
                frame = settle_numbers(
                    frame,
                    field,
                    where,
                    layout.decimal,
                    point_is_decimal=self.table.point_is_decimal,
                    whole=is_count,
                )
                self._refuse_unlabeled_total(frame, field)
        return frame

    def _texts(self, cells: pl.DataFrame, field: Field) -> pl.Series:
        first, *twins = (cells[str(at)] for at in self.found[field])
        for twin in twins:
            if (differ := first.fill_null("") != twin.fill_null("")).any():
                names = column_names(self.table)
                raise InputError(
                    f"{self.table.name} has {len(twins) + 1} columns called {quoted(field.name)}, "
                    f"and they differ in row {cells[ROW].filter(differ).sort()[0]:,}. Choose one of "
                    f"{listed(names[at] for at in self.found[field])}."
                )
        if (too_long := first.str.len_bytes() > limits.CELL_BYTES).any():
            raise InputError(
                f"Row {cells[ROW].filter(too_long).sort()[0]:,} of {self.table.name} has a cell in "
                f"column {quoted(self.headers[field.column])} that is longer than the limit of "
                f"{limits.CELL_BYTES:,} bytes. Check that it is the right column."
            )
        return first

    def _labels(self, texts: pl.Series, field: Field) -> pl.Series:
        labels = texts.fill_null("").cast(self.label_types[field])
        most = self.distinct_limits.get(field.column)
        if most and labels.to_physical().ge(most).any():
            raise too_many_values(self.headers[field.column], f"more than {most:,}")
        return labels

    def _refuse_unlabeled_total(self, frame: pl.DataFrame, field: Field) -> None:
        """A last row that describes nobody and holds the sum of the column may be a total."""
        last = frame.filter(pl.col(ROW) == self.lines.last_person)
        labels = [each.column for each in self.people_fields if each.kind == "label"]
        if not last.height or any(fold(last[column][0]) for column in labels):
            return
        value = last[field.column][0]
        total, rows = frame.select(
            (pl.col(field.column) * pl.col(WEIGHT)).sum(), pl.sum(WEIGHT)
        ).row(0)
        if labels and value and rows > 2 and abs(total - 2 * value) <= abs(value) * 1e-6:
            raise self.lines.maybe_totals(self.lines.last_person)


def _keys(texts: pl.Series) -> pl.Series:
    """Ids are text, so 007 is not 7, but a spreadsheet's 7.0 is. A blank id is null."""
    if not texts.str.contains("[^0-9a-z_-]|^$").any():
        return texts
    plain = texts.str.strip_chars().str.to_lowercase().str.replace(r"^(\d+)\.0+$", "$1")
    return plain.replace(["", "#n/a"], None)
