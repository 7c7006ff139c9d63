"""Compares people's ids."""

import polars as pl

# Stands for every id that only one row has, so that those rows can be merged.
SINGLE = ""


def read_ids(texts: pl.Series) -> pl.Series:
    """Ids are text, so 007 is not 7, but a spreadsheet's 7.0 is. A blank id is null."""
    if not texts.cast(pl.UInt64, strict=False).has_nulls():
        return texts
    plain = texts.str.strip_chars().str.to_lowercase()
    if plain.str.contains(".", literal=True).any():
        plain = plain.str.replace(r"^(\d+)\.0+$", "$1")
    return plain.replace(["", "#n/a"], None)


def may_repeat(ids: pl.Series) -> pl.Expr:
    """True for each id that comes twice, and very rarely for another.

    Sorted hashes take far less memory than a table of every id.
    """
    column = pl.col(ids.name)
    hashes = ids.to_frame().lazy().filter(column != SINGLE).select(column.hash()).collect()
    ordered = hashes.drop_in_place(ids.name).sort()
    repeated = ordered.slice(1).filter(ordered.slice(1) == ordered.head(-1))
    if repeated.is_empty():
        return pl.lit(False)
    return column.hash().is_in(repeated.unique().implode()) & column.is_not_null()
