"""Gives each field's cells the compact form that an audit holds them in."""

from collections.abc import Sequence

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest import limits
from evenhand.ingest.columns import column_names, find_column
from evenhand.ingest.dates import read_dates, settle_dates
from evenhand.ingest.fields import KEY, WEIGHT, Field, distinct_limits, people_fields
from evenhand.ingest.ids import read_ids
from evenhand.ingest.lines import Lines
from evenhand.ingest.matching import fold, listed, quoted, tidy
from evenhand.ingest.numbers import read_numbers, settle_numbers
from evenhand.ingest.privacy import too_many_values
from evenhand.ingest.table import ROW, Table
from evenhand.spec import Spec


class Encoder:
    """Turns one table's text cells into labels, numbers, dates and ids."""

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
                columns[KEY] = self._ids(texts, cells)
            elif field.kind == "number":
                columns[field.column], columns[field.form] = read_numbers(texts)
            else:
                moments, columns[field.form] = read_dates(texts)
                # The time of day only ever orders one person's rows.
                columns[field.column] = moments if self.spec.id else moments.dt.truncate("1d")
        # If columns were split differently, polars would later copy them all at once.
        return pl.DataFrame(columns).rechunk()

    def settle(self, frame: pl.DataFrame) -> pl.DataFrame:
        for field in self.found:
            where = f"Column {quoted(self.headers[field.column])} of {self.table.name}"
            if field.kind == "date":
                frame = settle_dates(frame, field, where, self.table.layout.date_order)
            elif field.kind == "number":
                is_count = fold(field.name) == fold(self.spec.count or "")
                frame = settle_numbers(frame, field, where, self.table, whole=is_count)
                self._refuse_unlabeled_total(frame, field)
        return frame

    def _texts(self, cells: pl.DataFrame, field: Field) -> pl.Series:
        first, *twins = (cells[str(at)] for at in self.found[field])
        for twin in twins:
            if (differ := first.fill_null("") != twin.fill_null("")).any():
                names = column_names(self.table)
                raise InputError(
                    f"{self.table.name} has {len(twins) + 1} columns called {quoted(field.name)}, "
                    f"and they differ in row {_first_row(cells, differ):,}. Choose one of "
                    f"{listed(names[at] for at in self.found[field])}."
                )
        if (too_long := first.str.len_bytes() > limits.CELL_BYTES).any():
            raise InputError(
                f"Row {_first_row(cells, too_long):,} of {self.table.name} has a cell in "
                f"column {quoted(self.headers[field.column])} that is past the limit of "
                f"{limits.CELL_BYTES:,} bytes. Check that it is the right column."
            )
        return first

    def _ids(self, texts: pl.Series, cells: pl.DataFrame) -> pl.Series:
        ids = read_ids(texts)
        if ids is not texts and (rounded := ids.str.contains(r"^\d[.,]\d+e\+\d+$")).any():
            raise InputError(
                f"The id in row {_first_row(cells, rounded):,} of {self.table.name} is written "
                "like 1.23E+15, so a spreadsheet has rounded it and people cannot be told apart. "
                "Export the file again, with the ids as text."
            )
        return ids

    def _labels(self, texts: pl.Series, field: Field) -> pl.Series:
        labels = texts.fill_null("").cast(self.label_types[field])
        most = self.distinct_limits.get(field.column)
        if most and labels.to_physical().ge(most).any():
            raise too_many_values(self.headers[field.column], f"more than {most:,}")
        return labels

    def _refuse_unlabeled_total(self, frame: pl.DataFrame, field: Field) -> None:
        """A last row that describes nobody and holds the sum of the column may be a total."""
        labels = [each.column for each in self.people_fields if each.kind == "label"]
        about_someone = labels or [KEY] * (KEY in frame.columns)
        last = frame.filter(pl.col(ROW) == self.lines.last_person)
        if not (last.height and about_someone) or any(
            fold(last[at][0] or "") for at in about_someone
        ):
            return
        value = last[field.column][0]
        total, rows = frame.select(
            (pl.col(field.column) * pl.col(WEIGHT)).sum(), pl.sum(WEIGHT)
        ).row(0)
        if value and rows > 2 and abs(total - 2 * value) <= abs(value) * 1e-6:
            raise self.lines.maybe_totals(self.lines.last_person)


def _first_row(cells: pl.DataFrame, where: pl.Series) -> int:
    return cells[ROW].filter(where).sort()[0]
