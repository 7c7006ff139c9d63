"""Merges equal rows into one, which keeps the first ROW and the total WEIGHT."""

import math

import polars as pl

from evenhand.ingest.fields import KEY, WEIGHT
from evenhand.ingest.ids import SINGLE, may_repeat
from evenhand.ingest.table import ROW


def merge_text(cells: pl.DataFrame) -> pl.DataFrame:
    groups = cells.lazy().group_by(pl.exclude(ROW, WEIGHT)).agg(pl.min(ROW), pl.sum(WEIGHT))
    return groups.collect(engine="streaming").sort(ROW)


def merge_encoded(frame: pl.DataFrame) -> pl.DataFrame:
    """Rows too varied to gain from merging come back as they are.

    Each row's values and position are packed into one integer, and those are sorted. With many
    groups, that takes a fraction of the time and memory of a hash table.
    """
    if frame.is_empty():
        return frame
    key, bound = pl.col("position").cast(pl.UInt64), frame.height
    for column in frame.drop(ROW, WEIGHT):
        coded = _codes(column)
        if coded is None or bound * coded[1] >= 2**64:
            return frame
        if coded[1] > 1:
            key, bound = key + coded[0].cast(pl.UInt64) * pl.lit(bound, pl.UInt64), bound * coded[1]
    keys = frame.lazy().with_row_index("position").select(key).collect().to_series().sort()
    cell = pl.first() // pl.lit(frame.height, pl.UInt64)
    starts = keys.to_frame().select((cell != cell.shift()).fill_null(True).arg_true()).to_series()
    # The weight before each group, and then the whole.
    before = pl.concat([starts, pl.Series([frame.height], dtype=starts.dtype)]).cast(pl.Int64)
    if frame[WEIGHT].max() != 1:
        running = frame[WEIGHT].gather(keys % frame.height).cum_sum()
        before = pl.concat([pl.Series([0]), running]).gather(before)
    firsts = keys.gather(starts) % frame.height
    del keys
    merged = pl.DataFrame([column.gather(firsts) for column in frame.drop(WEIGHT)])
    merged = merged.with_columns(before.diff(null_behavior="drop").alias(WEIGHT))
    return merged.select(frame.columns).sort(ROW)


def merge_but_for_repeats(frame: pl.DataFrame) -> pl.DataFrame:
    """Rows that share an id stay apart. The others give up their ids."""
    repeats = may_repeat(frame[KEY])
    shared = frame.lazy().filter(repeats).collect()
    others = frame.lazy().filter(~repeats).collect() if shared.height else frame
    others = others.with_columns(pl.col(KEY).is_not_null())
    singles = merge_encoded(others).with_columns(pl.when(KEY).then(pl.lit(SINGLE)).alias(KEY))
    return pl.concat([singles, shared], rechunk=True)


def _codes(column: pl.Series) -> tuple[pl.Expr, int] | None:
    """Small integers that are equal where the values are, and a bound on them.

    None if most values differ.
    """
    cell = pl.col(column.name).to_physical()
    frame = column.to_frame().lazy()
    if column.dtype not in (pl.Float64, pl.Datetime):
        return cell, (frame.select(cell.max()).collect().item() or 0) + 1
    value = cell.cast(pl.Float64).fill_null(math.inf)
    if frame.select(value.approx_n_unique()).collect().item() * 2 > len(column):
        return None
    distinct = frame.select(value.unique()).collect().to_series()
    return value.replace_strict(distinct, pl.int_range(len(distinct), eager=True)), len(distinct)
