"""Reads dates as people write them.

01/02/2024 has two readings. Each cell is read on its own first, with a note of its form; once the
whole column is seen, its other cells settle the doubtful ones. Time zones are ignored, so a date is
the one that the file shows.
"""

from typing import cast

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.fields import Field
from evenhand.ingest.matching import SPREADSHEET_ERRORS
from evenhand.ingest.table import ROW

CLEAR, BLANK, UNREADABLE, MONTH_FIRST, DAY_FIRST, IN_DOUBT = range(6)

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_TIME_ONWARD = r"(?:t|,? +(?:at )?)[0-9]{1,2}:.*$| (?:[0-9]{2}\.){3}[0-9]+ [ap]m$"
_TIME = (
    r"^(?:t|,? +(?:at )?)(?<hour>\d{1,2})[:.](?<minute>\d\d)(?:[:.](?<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?:(?<half>[ap])\.?m\.?)? ?(?:[a-z]{1,4})? ?(?:[-+]\d\d?:?(?:\d\d)?)?$"
)
_YEAR = r"(?<year>(?:19|20)?\d\d)"
_SPELLINGS = [
    r"^(?<year>(?:19|20)\d\d)[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)(?:z|[-+]\d\d:\d\d)?$",
    r"^(?<year>(?:19|20)\d\d)(?<month>\d\d)(?<day>\d\d)$",
    rf"^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[- /]?(?<month>[a-z]{{3}})[a-z]*[-.,/ ]*{_YEAR}$",
    rf"^(?<month>[a-z]{{3}})[a-z]*[-./ ]+(?<day>\d\d?)(?:st|nd|rd|th)?[-,/ ]+{_YEAR}$",
]
_EITHER_ORDER = rf"^(?<month>\d\d?)[-/.](?<day>\d\d?)[-/.]{_YEAR}$"
_EXCEL_DAY_OF_1970 = 25_569
_DAY_MS = 86_400_000


def read_dates(cells: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Each cell's moment and its form. A doubtful date is read month first."""
    cells = cells.fill_null("")
    if cast(int, cells.approx_n_unique()) * 4 > len(cells):
        return _read_moments(cells)
    distinct = cells.unique()
    positions = cells.cast(pl.Enum(distinct)).to_physical()
    moments, forms = _read_moments(distinct)
    return moments.gather(positions), forms.gather(positions)


def _read_moments(cells: pl.Series) -> tuple[pl.Series, pl.Series]:
    plain = cells.str.normalize("NFKC").str.strip_chars().str.to_lowercase()
    # Moments are mostly distinct, but their days and their times each repeat.
    day = plain.str.replace(_TIME_ONWARD, "")
    time = plain.str.strip_prefix(day)
    parts = pl.DataFrame({"plain": day, "time": time})
    read = parts.join(
        _read_days(parts.select("plain").unique()), on="plain", how="left", maintain_order="left"
    ).join(_read_times(parts.select("time").unique()), on="time", how="left", maintain_order="left")
    value = (read["value"] + read["milliseconds"]).cast(pl.Datetime("ms"))
    return value, read["form"].set(read["milliseconds"].is_null(), UNREADABLE)


def _read_times(texts: pl.DataFrame) -> pl.DataFrame:
    hour, minute, second = (
        pl.col(name).cast(pl.Int64, strict=False) for name in ("hour", "minute", "second")
    )
    half = pl.col("half")
    hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + (half == "p") * 12)
    seconds = pl.when(hour < 24, minute < 60).then(hour * 3600 + minute * 60 + second.fill_null(0))
    return (
        texts.with_columns(parts=pl.col("time").str.extract_groups(_TIME))
        .unnest("parts")
        .select("time", milliseconds=pl.when(time="").then(0).otherwise(seconds * 1000))
    )


def _calendar_day(year: pl.Expr, month: pl.Expr, day: pl.Expr) -> pl.Expr:
    """Null if there is no such day."""
    number = month.replace({name: str(at) for at, name in enumerate(_MONTHS, 1)})
    short = pl.when(year < "69").then(pl.lit("20")).otherwise(pl.lit("19"))
    century = pl.when(year.str.len_bytes() == 2).then(short).otherwise(pl.lit(""))
    return pl.format("{}{}-{}-{}", century, year, number, day).str.to_date("%Y-%m-%d", strict=False)


def _read_days(texts: pl.DataFrame) -> pl.DataFrame:
    plain, day = pl.col("plain"), pl.col("day")

    def part(column: str, name: str) -> pl.Expr:
        return pl.col(column).struct.field(name)

    def spelled(column: str, month: str = "month", day: str = "day") -> pl.Expr:
        return _calendar_day(part(column, "year"), part(column, month), part(column, day))

    number = plain.str.replace(",", ".").cast(pl.Float64, strict=False)
    # Spreadsheets count days, and some applicant systems count seconds or milliseconds.
    counted = (
        pl.when(number.is_between(20_000, 80_000))
        .then(((number - _EXCEL_DAY_OF_1970) * _DAY_MS).round())
        .when(number.is_between(9e8, 4e9))
        .then(number * 1000)
        .when(number.is_between(9e11, 4e12))
        .then(number)
    )
    written = pl.coalesce("clear", "month_first", "day_first").cast(pl.Int64) * _DAY_MS
    month_first, day_first = pl.col("month_first"), pl.col("day_first")
    form = (
        pl.when(plain.is_in(["", *SPREADSHEET_ERRORS]))
        .then(BLANK)
        .when(pl.col("value").is_null())
        .then(UNREADABLE)
        .when(month_first.eq_missing(day_first))
        .then(CLEAR)
        .when(day_first.is_null())
        .then(MONTH_FIRST)
        .when(month_first.is_null())
        .then(DAY_FIRST)
        .otherwise(IN_DOUBT)
    )
    return (
        texts.lazy()
        .with_columns(day=plain.str.replace(r"^(?:mon|tue|wed|thu|fri|sat|sun)\w*,? ", ""))
        .with_columns(
            *(day.str.extract_groups(way).alias(str(at)) for at, way in enumerate(_SPELLINGS)),
            either=day.str.extract_groups(_EITHER_ORDER),
        )
        .with_columns(
            clear=pl.coalesce(spelled(str(at)) for at in range(len(_SPELLINGS))),
            month_first=spelled("either"),
            day_first=spelled("either", month="day", day="month"),
        )
        .with_columns(value=pl.coalesce(written, counted.cast(pl.Int64)))
        .select("plain", "value", form=form.cast(pl.UInt8))
        .collect()
    )


def settle_dates(frame: pl.DataFrame, field: Field, where: str, order: str | None) -> pl.DataFrame:
    """Give doubtful cells the order that the column bears out. `where` names the column."""
    value, form = pl.col(field.column), pl.col(field.form)
    first_rows = dict(frame.group_by(form).agg(pl.min(ROW)).iter_rows())
    if UNREADABLE in first_rows:
        raise InputError(
            f"{where} has no readable date in row {first_rows[UNREADABLE]:,}. Write it like "
            "2026-01-31, or leave the cell empty."
        )
    shown = {
        name: first_rows[key]
        for name, key in (("mdy", MONTH_FIRST), ("dmy", DAY_FIRST))
        if key in first_rows
    }
    if order and (other := shown.keys() - {order}):
        raise InputError(
            f"{where} has a date in row {shown[other.pop()]:,} that cannot be read with the "
            f"{'month' if order == 'mdy' else 'day'} first. Mend it, or change the date order.",
            option="date_order",
        )
    if IN_DOUBT not in first_rows:
        return frame
    if len(shown) == 2:
        raise InputError(
            f"{where} has the month first in row {shown['mdy']:,} and the day first in row "
            f"{shown['dmy']:,}, so row {first_rows[IN_DOUBT]:,} could be either. Write the dates "
            "one way, like 2026-01-31."
        )
    order = order or next(iter(shown), None)
    if order is None:
        row = first_rows[IN_DOUBT]
        day = frame.filter(pl.col(ROW) == row)[field.column][0]
        raise InputError(
            f"{where} has a date in row {row:,} that could be {day:%B} {day.day} or "
            f"{day.replace(month=day.day, day=day.month):%B} {day.month}. Set the date order: "
            "month first (mdy) or day first (dmy).",
            option="date_order",
        )
    if order == "mdy":
        return frame
    doubtful = pl.when(form == IN_DOUBT).then(value)
    swapped = pl.date(doubtful.dt.year(), doubtful.dt.day(), doubtful.dt.month())
    moment = swapped.dt.combine(doubtful.dt.time(), "ms")
    return frame.with_columns(pl.coalesce(moment, value).alias(field.column))
