"""Reads JSON Lines: one object a line. A nested object's fields become "outer.inner" columns."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.formats.frames import value_text
from evenhand.ingest.formats.text_stream import TextStream
from evenhand.ingest.table import ROW, Batch, Table
from evenhand.spec import Layout

# The keys that lead to a value, outermost first.
Keys = tuple[str, ...]

_DECODER = msgspec.json.Decoder(dict[str, Any])
_HEAD_BYTES = 1 << 20
_BLOCK_BYTES = 1 << 22


def read_json_lines(text: TextStream, layout: Layout) -> Table:
    head = text.head + text.read(_HEAD_BYTES)
    columns = _columns(_records(text.name, head.splitlines(), 1).values())

    def batches() -> Iterator[Batch]:
        block, first_row = head, 1
        while block:
            if (cells := _flat_rows(block, columns)) is not None:
                yield Batch(cells.lazy().with_row_index(ROW, first_row), text.done())
                first_row += cells.height
            else:
                lines = block.splitlines()
                records = _records(text.name, lines, first_row)
                empty = [row for row, _ in enumerate(lines, first_row) if row not in records]
                yield Batch(_any_rows(text.name, records, columns).lazy(), text.done(), empty=empty)
                first_row += len(lines)
            block = text.read(_BLOCK_BYTES)

    header = tuple(map(".".join, columns))
    return Table(
        name=text.name, format="JSON Lines", header=header, batches=batches(), layout=layout
    )


def _columns(records: Iterable[dict[str, Any]]) -> list[Keys]:
    """A field that holds objects is no column itself, even where it is null."""
    found: dict[Keys, None] = {}
    level: dict[Keys, Iterable[dict[str, Any]]] = {(): records}
    while level:
        below: dict[Keys, list[dict[str, Any]]] = {}
        for outer, objects in level.items():
            for each in objects:
                for key, value in each.items():
                    found[(*outer, key)] = None
                    if value and isinstance(value, dict):
                        below.setdefault((*outer, key), []).append(value)
        found = {keys: None for keys in found if keys not in below}
        level = dict(below)
    return list(found)


def _flat_rows(block: bytes, columns: Sequence[Keys]) -> pl.DataFrame | None:
    """polars is much faster, but skips empty lines, writes lists as JSON and names no bad row."""
    lines = block.count(b"\n") + (not block.endswith(b"\n"))
    if b"[" in block or block.count(b"{") != lines or any(len(keys) > 1 for keys in columns):
        return None
    try:
        cells = pl.read_ndjson(block, schema={keys[0]: pl.String for keys in columns})
    except (pl.exceptions.PolarsError, OSError):
        return None
    cells.columns = [str(at) for at in range(len(columns))]
    return cells if cells.height == lines else None


def _any_rows(
    name: str, records: dict[int, dict[str, Any]], columns: Sequence[Keys]
) -> pl.DataFrame:
    cells = [pl.Series(ROW, list(records), pl.UInt32)]
    for at, keys in enumerate(columns):
        values: Iterable[Any] = records.values()
        for key in keys:
            # A plain answer where other rows have an object still counts.
            values = [each.get(key) if type(each) is dict else each for each in values]
        try:
            texts = [each if type(each) is str else value_text(each) for each in values]
        except RecursionError:
            raise InputError(f"{name} nests lists hundreds deep. Export it without them.") from None
        cells.append(pl.Series(str(at), texts, pl.String))
    return pl.DataFrame(cells)


def _records(name: str, lines: list[bytes], first_row: int) -> dict[int, dict[str, Any]]:
    records = {}
    for row, line in enumerate(lines, first_row):
        try:
            if line.strip():
                records[row] = _DECODER.decode(line)
        except (msgspec.DecodeError, RecursionError):
            raise InputError(
                f"Row {row:,} of {name} is not one whole JSON object. JSON Lines has one object "
                "on each line, with no list around them and no commas between them."
            ) from None
    return records
