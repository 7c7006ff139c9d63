"""Reads numbers as people write them.

1,234 has two readings. Each cell is read on its own first, with a note of its form; once the whole
column is seen, its other cells settle the doubtful ones.
"""

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.fields import Field
from evenhand.ingest.matching import SPREADSHEET_ERRORS
from evenhand.ingest.table import ROW

# A form is a set of these flags.
BLANK, TEXT, PERCENT, POINT, COMMA, POINT_IN_DOUBT, COMMA_IN_DOUBT = (1 << bit for bit in range(7))

_GROUPS = r"[1-9]\d{0,2}"


def read_numbers(cells: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Each cell's value, null unless finite, and its form. A doubtful mark is read as a decimal."""
    values = cells.cast(pl.Float64, strict=False)
    text, value = pl.col("text"), pl.col("value")
    form = (
        pl.when(text.is_null())
        .then(BLANK)
        .when(text.str.contains(rf"^[-+]?{_GROUPS}\.\d{{3}}$"))
        .then(POINT_IN_DOUBT)
        .when(value != value.floor())
        .then(POINT)
        .otherwise(0)
    )
    read = pl.DataFrame({"text": cells, "value": values}).with_columns(form=form.cast(pl.UInt8))
    is_odd = text.is_not_null() & ~value.is_finite().fill_null(False)
    odd = read.filter(is_odd).select(text.unique())
    if odd.height:
        read = read.join(_read_odd(odd), on="text", how="left", maintain_order="left").select(
            value=pl.when(is_odd).then("value_right").otherwise(value),
            form=pl.coalesce("form_right", "form"),
        )
    # Adding zero turns -0.0 into 0.0, so that they tie.
    return read["value"] + 0.0, read["form"]


def _read_odd(cells: pl.DataFrame) -> pl.DataFrame:
    plain = pl.col("text").str.normalize("NFKC").str.strip_chars().str.replace("−", "-")
    digits = pl.col("digits")
    form = (
        pl.when(digits.str.contains(rf"^[-+]?{_GROUPS}\.\d{{3}}$"))
        .then(POINT_IN_DOUBT)
        .when(digits.str.contains(rf"^[-+]?{_GROUPS},\d{{3}}$"))
        .then(COMMA_IN_DOUBT)
        .when(
            digits.str.contains(rf"^[-+]?(?:{_GROUPS}(?:,\d{{3}})+(?:\.\d*)?|\d*\.\d+(?i:e.*)?)$")
        )
        .then(POINT)
        .when(digits.str.contains(rf"^[-+]?(?:{_GROUPS}(?:\.\d{{3}})+(?:,\d*)?|\d*,\d+(?i:e.*)?)$"))
        .then(COMMA)
        .otherwise(0)
    )
    with_point = (
        pl.when(pl.col("form").is_in([COMMA, COMMA_IN_DOUBT]))
        .then(digits.str.replace_all(".", "", literal=True).str.replace(",", "."))
        .when(pl.col("form") == POINT)
        .then(digits.str.replace_all(",", ""))
        .otherwise(digits)
    )
    finite = pl.col("value").is_finite()
    return (
        cells.with_columns(plain=plain)
        .with_columns(
            digits=pl.col("plain")
            .str.replace(r" ?%$|^[$€£] ?| ?€$", "")
            .str.replace_all(r"[ '’](\d{3})", "$1")
        )
        .with_columns(form=form)
        .with_columns(value=with_point.cast(pl.Float64, strict=False))
        .select(
            "text",
            value=pl.when(finite).then("value"),
            form=pl.when(pl.col("plain").str.to_lowercase().is_in(["", *SPREADSHEET_ERRORS]))
            .then(BLANK)
            .when(finite)
            .then(pl.col("form") + pl.col("plain").str.ends_with("%") * PERCENT)
            .otherwise(TEXT)
            .cast(pl.UInt8),
        )
    )


def settle_numbers(
    frame: pl.DataFrame,
    field: Field,
    where: str,
    decimal: str | None,
    *,
    point_is_decimal: bool,
    whole: bool,
) -> pl.DataFrame:
    """Give doubtful cells the reading that the column bears out. `where` names the column."""
    value, form = pl.col(field.column), pl.col(field.form)
    forms = frame[field.form].unique().to_list()
    has = {flag for flag in (PERCENT, POINT, COMMA) if any(each & flag for each in forms)}

    def first(flag: int) -> tuple[int, float]:
        return frame.filter(form & flag > 0).select(ROW, value).sort(ROW).row(0)

    if PERCENT in has:
        bare = frame.filter((form & PERCENT == 0) & (value != 0))
        if bare.height and bare.select(value.abs().max() <= 1).item():
            raise InputError(
                f"{where} mixes percentages (row {first(PERCENT)[0]:,}) with fractions "
                f"(row {bare.select(pl.min(ROW)).item():,}). Write them all one way."
            )

    for flag, mark in ((POINT_IN_DOUBT, "."), (COMMA_IN_DOUBT, ",")):
        if not any(each & flag for each in forms):
            continue
        marks = {sign for sign, seen in ((".", POINT), (",", COMMA)) if seen in has}
        if decimal:
            marks = {decimal}
        elif mark == "." and point_is_decimal and COMMA not in has:
            marks = {"."}
        elif whole and frame.select(((form & flag > 0) & (value != value.floor())).any()).item():
            marks = {".", ","} - {mark}
        if len(marks) != 1:
            row, number = first(flag)
            written = f"{number:.3f}".replace(".", mark)
            raise InputError(
                f'{where} has "{written}" in row {row:,}, which could mean {number:g} or '
                f"{round(number * 1000)}. Set the decimal mark to a point or a comma."
            )
        if marks != {mark}:
            thousands = pl.when(form & flag > 0).then((value * 1000).round()).otherwise(value)
            frame = frame.with_columns(thousands.alias(field.column))
    return frame
