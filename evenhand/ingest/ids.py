"""Compares people's ids."""

import polars as pl

# Stands for every id that only one row has, so that those rows can be merged.
SINGLE = ""

# What stands in for a missing id. People who share one are not one person.
_NO_ID = ["", "#n/a", "n/a", "na", "nan", "none", "null", "unknown", "-"]
# Salesforce numbers its records in base 62, so neighbors often differ only in letter case.
_SALESFORCE_ID, _SALESFORCE_BYTES = r"^(?:00|a\d)[0-9A-Za-z]{13}$", 15


def read_ids(texts: pl.Series) -> pl.Series:
    """Ids are text, so 007 is not 7, but a spreadsheet's 7.0 is. A blank id is null."""
    if not texts.cast(pl.UInt64, strict=False).has_nulls():
        return texts
    plain = texts.str.strip_chars().str.to_lowercase()
    if (texts.str.len_bytes() == _SALESFORCE_BYTES).any():
        plain = texts.zip_with(texts.str.contains(_SALESFORCE_ID).fill_null(False), plain)
    if plain.str.contains(".", literal=True).any():
        plain = plain.str.replace(r"^(\d+)\.0+$", "$1")
    if (plain.str.len_bytes() <= max(map(len, _NO_ID))).any():
        plain = plain.replace(_NO_ID, None)
    return plain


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
