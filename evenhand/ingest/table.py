"""What every format is read into: a header, then batches of text cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import polars as pl

from evenhand.spec import Layout

# The row's number as a spreadsheet shows it.
ROW = "row"
# The header is looked for, and a preview is taken, in this many rows.
HEAD_ROWS = 200
BATCH_ROWS = 250_000


@dataclass(frozen=True)
class Batch:
    # ROW, and a String column for each position, named "0", "1" and so on. It is lazy so that
    # only the columns in use are parsed.
    cells: pl.LazyFrame
    # The fraction of the file read so far.
    done: float
    # Rows that were padded or cut to fit, and how many cells each had.
    ragged: dict[int, int] = field(default_factory=dict)
    # Empty rows that are not in `cells`.
    empty: Sequence[int] = ()


@dataclass(frozen=True, kw_only=True)
class Table:
    name: str
    format: str
    header: tuple[str, ...]
    batches: Iterator[Batch]
    layout: Layout
    sheets: tuple[str, ...] = ()
    # For each row above the header, whether it has any text.
    above_header: tuple[bool, ...] = ()
    # Whether numbers were stored as numbers, and so came to be written with a decimal point.
    typed: bool = True


def text_schema(width: int) -> dict[str, type[pl.String]]:
    return {str(position): pl.String for position in range(width)}


def numbered(numbers: Sequence[int], rows: Sequence[Sequence[str]], width: int) -> pl.LazyFrame:
    """Batch cells from rows held in Python."""
    cells = pl.DataFrame(rows, schema=text_schema(width), orient="row")
    return cells.with_columns(pl.Series(ROW, numbers, pl.UInt32)).lazy()
