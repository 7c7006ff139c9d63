"""Reads CSV and its relatives.

The csv module decides what a row is. polars is many times faster, but pads short rows, cuts long
ones and lets a stray quote swallow its neighbors, so it gets only runs of rows shown to be regular.
"""

import csv
import re
from collections.abc import Collection, Iterator
from itertools import islice

import polars as pl
from msgspec.structs import replace

from evenhand.errors import InputError
from evenhand.ingest import limits
from evenhand.ingest.formats.text_stream import TextStream
from evenhand.ingest.heading import header_index
from evenhand.ingest.matching import quoted
from evenhand.ingest.table import HEAD_ROWS, ROW, Batch, Table, numbered, text_schema
from evenhand.spec import Layout

_DELIMITERS = ",;\t|"
_EXCEL_HINT = re.compile(rb'"?sep=([ -~\t])"?[,;]*(\r\n?|\n)', re.IGNORECASE)
_LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_CELLS_IN_A_SLOW_BATCH = 200_000
# polars would try to unpack text that starts like a zlib stream.
_LIKE_ZLIB = (b"x^", b"x\x01", b"x\xda")
# For less than this, the csv module is done sooner than NumPy is imported.
FAST_FROM_BYTES = 1 << 20

csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_BYTES))


def read_delimited(text: TextStream, layout: Layout, wanted: Collection[str]) -> Table:
    head = text.head
    hint = _EXCEL_HINT.match(head)
    if hint:
        # Excel hides this line, so it has no row number.
        head = head[hint.end() :]
    lines = head.splitlines(keepends=True)
    delimiter = layout.delimiter or (hint[1].decode() if hint else _likeliest_delimiter(lines))
    if len(delimiter.encode()) != 1 or delimiter in '"\r\n':
        raise InputError(f"{quoted(delimiter)} cannot be the delimiter. Give one character.")

    rows, line_counts = _first_rows(lines, delimiter)
    index = header_index(text.name, rows, layout.header_row, wanted)
    for at in range(index + 1):
        if line_counts[at] > 1 and any(cell.count(delimiter) > 1 for cell in rows[at]):
            raise _bad_quote(text.name, at + 1)
    header = _fit_header(rows[index], rows[index + 1 :])
    body = b"".join(lines[sum(line_counts[: index + 1]) :])
    return Table(
        name=text.name,
        format="delimited text",
        header=header,
        batches=_Body(text, body, delimiter, len(header), index + 2).batches(),
        layout=replace(layout, delimiter=delimiter, header_row=index + 1),
        above_header=tuple(any(map(str.strip, row)) for row in rows[:index]),
        typed=False,
    )


def _first_rows(lines: list[bytes], delimiter: str) -> tuple[list[list[str]], list[int]]:
    """The first rows, and how many lines each takes."""
    reader = csv.reader(map(bytes.decode, lines), delimiter=delimiter, skipinitialspace=True)
    rows, line_counts, lines_read = [], [], 0
    for row in islice(reader, HEAD_ROWS):
        rows.append(row)
        line_counts.append(reader.line_num - lines_read)
        lines_read = reader.line_num
    return rows, line_counts


def _likeliest_delimiter(lines: list[bytes]) -> str:
    """The one that cuts the most rows to one width. Sniffers are misled by title rows."""

    def merit(delimiter: str) -> tuple[int, int]:
        widths = [len(row) for row in _first_rows(lines, delimiter)[0] if len(row) > 1]
        return max(((widths.count(width), width) for width in set(widths)), default=(0, 0))

    return max(_DELIMITERS, key=merit)


def _fit_header(header: list[str], rows: list[list[str]]) -> tuple[str, ...]:
    """Allow for a final delimiter that the header has and every row lacks, or the reverse."""
    rows = [row for row in rows if len(row) > 1 and row != header][:-1] or rows[:1]
    widths = {len(row) for row in rows}
    if widths == {len(header) + 1} and not any(row[-1].strip() for row in rows):
        return (*header, "")
    if widths == {len(header) - 1} and not header[-1].strip():
        return tuple(header[:-1])
    return tuple(header)


def _bad_quote(name: str, row: int) -> InputError:
    return InputError(
        f'Row {row:,} of {name} has a quotation mark (") that is never closed, or that closes in '
        "the middle of a cell. Mend that row, or export the file again."
    )


class _Body:
    """The rows below the header."""

    def __init__(
        self, text: TextStream, start: bytes, delimiter: str, width: int, first_row: int
    ) -> None:
        self.text = text
        self.block = start + text.read(FAST_FROM_BYTES)
        # Where the next row starts in the block.
        self.at = 0
        self.delimiter = delimiter
        self.width = width
        self.next_row = first_row

    def batches(self) -> Iterator[Batch]:
        # With one column, an empty line would pass for a regular row.
        fast = self.width > 1 and (len(self.block) >= FAST_FROM_BYTES or not self.text.ended)
        while self.at < len(self.block) or not self.text.ended:
            if self.at == len(self.block):
                self._read_on()
            if fast and (regular := self._regular_rows()):
                yield regular
            if self.at < len(self.block):
                yield self._any_rows()

    def _read_on(self) -> None:
        self.block, self.at = self.block[self.at :] + self.text.read(), 0

    def _regular_rows(self) -> Batch | None:
        from evenhand.ingest.formats.regular_rows import regular_rows

        end, rows = regular_rows(self.block, self.at, self.delimiter, self.width)
        if not rows or self.block.startswith(_LIKE_ZLIB, self.at):
            return None
        cells = pl.scan_csv(
            self.block[self.at : end],
            has_header=False,
            separator=self.delimiter,
            schema=text_schema(self.width),
        )
        batch = Batch(cells.with_row_index(ROW, self.next_row), self.text.done())
        self.at, self.next_row = end, self.next_row + rows
        return batch

    def _any_rows(self) -> Batch:
        """A few thousand rows, after which the fast way is worth another try."""
        lines_end = self.at

        def lines() -> Iterator[str]:
            nonlocal lines_end
            for line in _LINE.finditer(self.block, self.at):
                lines_end = line.end()
                # Files stuck together each bring a byte-order mark.
                yield line[0].decode().removeprefix("\ufeff")

        reader = csv.reader(lines(), delimiter=self.delimiter, skipinitialspace=True, strict=True)
        numbers, rows, ragged, empty = [], [], {}, []
        try:
            for row in islice(reader, _CELLS_IN_A_SLOW_BATCH // self.width + 1):
                if "".join(row).strip():
                    if len(row) != self.width:
                        ragged[self.next_row] = len(row)
                        row = (row + [""] * self.width)[: self.width]
                    numbers.append(self.next_row)
                    rows.append(row)
                else:
                    empty.append(self.next_row)
                self.at, self.next_row = lines_end, self.next_row + 1
        except csv.Error as error:
            # The quoted cell may just run on into the next block.
            runs_on = "end of data" in str(error) and lines_end - self.at <= limits.ROW_BYTES
            if self.text.ended or not runs_on:
                raise _bad_quote(self.text.name, self.next_row) from None
            self._read_on()
        return Batch(numbered(numbers, rows, self.width), self.text.done(), ragged, empty)
