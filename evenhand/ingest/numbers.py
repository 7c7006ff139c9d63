"""Reads numbers as people write them.

1,234 has two readings. Each cell is read on its own first, with a note of its form; once the whole
column is seen, its other cells settle the doubtful ones.
"""

from functools import reduce
from operator import or_

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.fields import Field
from evenhand.ingest.matching import SPREADSHEET_ERRORS
from evenhand.ingest.table import ROW, Table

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
    frame: pl.DataFrame, field: Field, where: str, table: Table, *, whole: bool
) -> pl.DataFrame:
    """Give doubtful cells the reading that the column bears out. `where` names the column."""
    value, form = pl.col(field.column), pl.col(field.form)
    forms = frame[field.form].unique().to_list()
    has = reduce(or_, forms, 0)

    def first(flag: int) -> tuple[int, float]:
        return frame.filter(form & flag > 0).select(ROW, value).sort(ROW).row(0)

    if has & PERCENT:
        bare = frame.filter((form & PERCENT == 0) & (value != 0))
        if bare.height and bare.select(value.abs().max() <= 1).item():
            raise InputError(
                f"{where} mixes percentages (row {first(PERCENT)[0]:,}) with fractions "
                f"(row {bare.select(pl.min(ROW)).item():,}). Write them all one way."
            )

    for flag, mark in ((POINT_IN_DOUBT, "."), (COMMA_IN_DOUBT, ",")):
        if not has & flag:
            continue
        in_doubt = form & flag > 0
        is_decimal = _is_decimal(mark, has, table, whole)
        if (
            is_decimal is None
            and whole
            and frame.select((in_doubt & (value != value.floor())).any()).item()
        ):
            is_decimal = False
        if is_decimal is None:
            row, number = first(flag)
            written = f"{number:.3f}".replace(".", mark)
            mend = "Set the decimal mark to a point or a comma"
            if table.layout.decimal:
                mend = "Other cells go against the decimal mark that is set, so check it"
            raise InputError(
                f"{where} has “{written}” in row {row:,}, which could mean {number:g} or "
                f"{round(number * 1000)}. {mend}.",
                option="decimal",
            )
        if not is_decimal:
            thousands = pl.when(in_doubt).then((value * 1000).round()).otherwise(value)
            frame = frame.with_columns(thousands.alias(field.column))
    return frame


def _is_decimal(mark: str, has: int, table: Table, whole: bool) -> bool | None:
    """Whether this mark, before three digits, is a decimal mark. `has` is the column's forms."""
    shown = {sign for sign, flag in ((".", POINT), (",", COMMA)) if has & flag}
    if table.typed and mark == "." and not has & (COMMA | COMMA_IN_DOUBT):
        return True
    if chosen := table.layout.decimal:
        return chosen == mark if chosen in shown or not shown else None
    if table.typed and mark == "." and has & COMMA:
        # The cell may be a stored number among numbers typed as text.
        return None
    # Countries that write decimal commas do not put commas between cells.
    writes_points = table.typed or table.layout.delimiter == ","
    if writes_points and not has & COMMA and (mark == "." or whole):
        return mark == "."
    return mark in shown if len(shown) == 1 else None
