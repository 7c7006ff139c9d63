"""Reads JSON Lines: one object a line. A nested object's fields become "outer.inner" columns."""

from collections.abc import Iterator
from typing import Any

import msgspec

from evenhand.errors import InputError
from evenhand.ingest.formats.frames import value_text
from evenhand.ingest.formats.text_stream import TextStream
from evenhand.ingest.table import Batch, Table, numbered
from evenhand.spec import Layout

_DECODER = msgspec.json.Decoder(dict[str, Any])
_BLOCK_BYTES = 1 << 20


def read_json_lines(text: TextStream, layout: Layout) -> Table:
    first_lines = (text.head + text.read(_BLOCK_BYTES)).splitlines()
    first_records = _records(text.name, first_lines, 1)
    header = tuple({key: None for record in first_records.values() for key in record})

    def batches() -> Iterator[Batch]:
        lines, records, first_row = first_lines, first_records, 1
        while lines:
            rows = [[value_text(record.get(key)) for key in header] for record in records.values()]
            empty = [row for row in range(first_row, first_row + len(lines)) if row not in records]
            yield Batch(numbered(list(records), rows, len(header)), text.done(), empty=empty)
            first_row += len(lines)
            lines = text.read(_BLOCK_BYTES).splitlines()
            records = _records(text.name, lines, first_row)

    return Table(
        name=text.name, format="JSON Lines", header=header, batches=batches(), layout=layout
    )


def _records(name: str, lines: list[bytes], first_row: int) -> dict[int, dict[str, Any]]:
    records = {}
    for row, line in enumerate(lines, first_row):
        try:
            if line.strip():
                record = _DECODER.decode(line)
                nested = dict in map(type, record.values())
                records[row] = dict(_fields(record)) if nested else record
        except (msgspec.DecodeError, RecursionError):
            raise InputError(
                f"Row {row:,} of {name} is not one whole JSON object. JSON Lines has one object "
                "on each line, with no list around them and no commas between them."
            ) from None
    return records


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
