"""Reads a published table of counts, rates and ratios, keeping the precision of each figure."""

import re
from dataclasses import dataclass
from fractions import Fraction
from statistics import median

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.columns import find_column, missing_column
from evenhand.ingest.fields import Field
from evenhand.ingest.formats.opening import open_table
from evenhand.ingest.matching import fold, quoted, tidy
from evenhand.ingest.numbers import TEXT, read_numbers, settle_numbers
from evenhand.ingest.scan import scan
from evenhand.ingest.source import Source
from evenhand.ingest.table import ROW, Table
from evenhand.ingest.vocabulary import Question, known_category
from evenhand.spec import UNKNOWN, Layout, Spec

MOST_ROWS = 1_000
_MOST_PEOPLE = 10**12
# A spreadsheet drops trailing zeros, so 1 stands for 1.00. Past nine places lies float noise.
_FEWEST_PLACES, _MOST_PLACES = 2, 9
_HEADERS = {
    "table": ("table",),
    "sex": ("sex", "gender"),
    "race": ("race_ethnicity", "race"),
    "applicants": ("applicants", "count"),
    "selected": ("selected", "above_median"),
    "rate": ("published_rate", "rate", "selection_rate", "scoring_rate"),
    "ratio": ("published_impact_ratio", "impact_ratio", "ratio"),
}
_OPTIONAL = ("table", "sex", "race", "selected")


@dataclass(frozen=True)
class Printed:
    """A rounded figure, as a proportion."""

    text: str
    value: Fraction
    # One unit in its last place.
    step: Fraction

    @property
    def span(self) -> tuple[Fraction, Fraction]:
        return max(Fraction(0), self.value - self.step / 2), self.value + self.step / 2


@dataclass(frozen=True, kw_only=True)
class PublishedRow:
    number: int
    sex: str | None
    race: str | None
    # None where the table gives no number.
    applicants: int | None
    selected: int | None
    rate: Printed | None
    ratio: Printed | None

    @property
    def table(self) -> str:
        if self.sex and self.race:
            return "intersectional"
        return "sex" if self.sex else "race_ethnicity"

    @property
    def category(self) -> str:
        return " / ".join(filter(None, (self.sex, self.race)))

    @property
    def unknown(self) -> bool:
        return UNKNOWN in (self.sex, self.race)


def read_published(source: Source) -> tuple[str, list[PublishedRow]]:
    """Give the file's name and its rows."""
    wanted = [name for names in _HEADERS.values() for name in names]
    with open_table(source, Layout(), wanted) as table:
        fields = _fields(table)
        frame = scan(table, [*fields.values()], Spec(), merge=False, progress=lambda _: None).frame
    if frame.height > MOST_ROWS:
        raise InputError(
            f"{table.name} has more than {MOST_ROWS:,} rows. Give one audit’s published tables, "
            "with one row for each category."
        )
    texts = pl.DataFrame({ROW: frame[ROW]}).with_columns(
        (frame[fields[role].column] if role in fields else pl.lit("")).cast(pl.String).alias(role)
        for role in _HEADERS
    )
    applicants, selected = (_counts(texts, role, table) for role in ("applicants", "selected"))
    # No rate is above 1, and no usual ratio above 2, unless it is a percentage.
    rates, ratios = _figures(texts, "rate", table, 1), _figures(texts, "ratio", table, 2)
    rows: dict[str, PublishedRow] = {}
    for at, cells in enumerate(texts.iter_rows(named=True)):
        kind = fold(cells["table"])
        row = PublishedRow(
            number=cells[ROW],
            sex=None if kind == "race_ethnicity" else _category(cells["sex"], "sex"),
            race=None if kind == "sex" else _category(cells["race"], "race"),
            applicants=applicants[at],
            selected=selected[at],
            rate=rates[at],
            ratio=ratios[at],
        )
        if not row.category:
            raise InputError(f"Row {row.number} of {table.name} names no sex or race/ethnicity.")
        key = f"{row.table} {row.number if row.unknown else fold(row.category)}"
        if (first := rows.setdefault(key, row)) is not row:
            raise InputError(
                f"Rows {first.number} and {row.number} of {table.name} are both "
                f"{quoted(row.category)}. Give each audit’s tables in a file of their own."
            )
    return table.name, list(rows.values())


def _fields(table: Table) -> dict[str, Field]:
    fields = {}
    for role, names in _HEADERS.items():
        if name := next((name for name in names if find_column(table, name)), None):
            # Read as labels, so that 0.20 keeps its last zero.
            fields[role] = Field("label", name)
        elif role not in _OPTIONAL:
            raise missing_column(names[0], [table])
    return fields


def _category(text: str, question: Question) -> str | None:
    return (known_category(text, question) or tidy(text)) if fold(text) else None


def _numbers(texts: pl.DataFrame, role: str, table: Table, *, whole: bool) -> list[float | None]:
    """A cell with no digit in it ("N/A", a dash) or a masked one ("<5") was not published."""
    values, forms = read_numbers(texts[role])
    where = f"The {role} column of {table.name}"
    for row, text, value, form in zip(texts[ROW], texts[role], values, forms, strict=True):
        garbled = form == TEXT and re.search(r"\d", text) and not re.match(r"\s*[<>≤≥]", text)
        if garbled or (value is not None and not 0 <= value <= _MOST_PEOPLE):
            raise InputError(f"{where} has {quoted(text)} in row {row}. Write a number from 0 up.")
    if not whole:
        # Nobody prints a rate or ratio of a thousand, so any mark in one is the decimal mark.
        return values.to_list()
    field = Field("number", role)
    frame = pl.DataFrame({ROW: texts[ROW], field.column: values, field.form: forms})
    return settle_numbers(frame, field, where, table, whole=True)[field.column].to_list()


def _counts(texts: pl.DataFrame, role: str, table: Table) -> list[int | None]:
    values = _numbers(texts, role, table, whole=True)
    for row, value in zip(texts[ROW], values, strict=True):
        if value is not None and not value.is_integer():
            raise InputError(
                f"The {role} column of {table.name} needs a whole number of people in row {row}."
            )
    return [None if value is None else int(value) for value in values]


def _figures(texts: pl.DataFrame, role: str, table: Table, highest: int) -> list[Printed | None]:
    values = _numbers(texts, role, table, whole=False)
    in_percent = median([value for value in values if value] or [0]) > highest
    figures: list[Printed | None] = []
    for text, value in zip(texts[role], values, strict=True):
        if value is None:
            figures.append(None)
            continue
        shift = 2 if in_percent or "%" in text else 0
        decimals = re.search(r"[.,](\d+)", text)
        places = min(
            max(len(decimals[1] if decimals else "") + shift, _FEWEST_PLACES), _MOST_PLACES
        )
        figures.append(
            Printed(tidy(text), Fraction(repr(value)) / 10**shift, Fraction(1, 10**places))
        )
    return figures
