"""Reads a sheet's merged cells as a person looking at it does."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

import polars as pl

# The column, top row and bottom row of a cell merged downward, from 0.
Run = tuple[int, int, int]


def unmerge(cells: pl.DataFrame, runs: list[Run], first_column: int) -> tuple[pl.DataFrame, int]:
    """Fill each merged cell down. Also gives the last row that may continue a record, or 0."""
    if not runs:
        return cells, 0
    own = cells.select(pl.all().is_not_null())
    # A row with no cell of its own only makes the one above it taller.
    has_own = own.select(pl.any_horizontal(pl.all())).to_series()
    filled = cells.with_columns(
        _filled_down(cells.to_series(column - first_column), spans, has_own)
        for column, spans in groupby(runs, key=itemgetter(0))
        if 0 <= column - first_column < cells.width
    )
    return filled, _last_continuation(own, filled)


def _filled_down(cells: pl.Series, runs: Iterable[Run], where: pl.Series) -> pl.Series:
    """A merged cell is stored in its top row, but a reader sees it beside every row it spans."""
    sources, done = list(range(len(cells))), 0
    for _, top, bottom in runs:
        for row in range(max(top, done), min(bottom + 1, len(cells))):
            sources[row] = top
        done = max(done, bottom + 1)
    return cells.gather(sources).zip_with(where, cells)


def _last_continuation(own: pl.DataFrame, filled: pl.DataFrame) -> int:
    """Rows grouped under a job share their first cells. One record's rows share most, all along."""
    borrowed = pl.DataFrame([cells.is_not_null() & ~own[cells.name] for cells in filled])

    def places(flags: pl.DataFrame) -> pl.DataFrame:
        return flags.select(
            pl.when(pl.nth(at)).then(at).alias(str(at)) for at in range(flags.width)
        )

    continues = (
        borrowed.to_series(0)
        & (borrowed.sum_horizontal() > own.sum_horizontal())
        & (places(borrowed).max_horizontal() > places(own).min_horizontal())
    ).arg_true()
    return continues[-1] + 1 if len(continues) else 0
