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


def may_repeat(ids: pl.Series) -> pl.Series:
    """True for each id that comes twice, and very rarely for another.

    Sorted hashes take far less memory than a table of every id.
    """
    hashes = ids.filter(ids != SINGLE).hash().sort()
    repeated = hashes.slice(1).filter(hashes.slice(1) == hashes.head(-1))
    del hashes
    if repeated.is_empty():
        return pl.repeat(False, len(ids), eager=True)
    return ids.hash().is_in(repeated.implode()) & ids.is_not_null()
