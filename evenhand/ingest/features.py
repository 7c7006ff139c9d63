"""Reads a model's input column as numbers or as categories."""

import re
from dataclasses import dataclass

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.fields import Field
from evenhand.ingest.matching import SPREADSHEET_ERRORS, quoted, words
from evenhand.ingest.numbers import TEXT, read_numbers, settle_numbers
from evenhand.ingest.suggest import suggest_columns
from evenhand.ingest.table import ROW, Table
from evenhand.ingest.vocabulary import is_personal_header

_MISSING = ("", "?", "-", "na", "n/a", "nan", "null", *SPREADSHEET_ERRORS)
# Written in digits, but one is not more than another.
_CODE_HEADER = re.compile(r"\b(zip|zipcode|postal|postcode|tract|fips)\b")
_ID_HEADER = re.compile(r"\b(id|uuid|guid|key|row)$")
_PROTECTED_HEADER = re.compile(r"sex|gender|race|ethnicity|race ethnicity|hispanic( or latino)?")
_NEARLY_ALL = 0.95
_LARGEST = 1e30
_GLANCE = 2_000


@dataclass(frozen=True)
class Feature:
    name: str
    # Float64, or String for categories. Null is missing.
    values: pl.Series

    @property
    def is_numeric(self) -> bool:
        return self.values.dtype == pl.Float64


def read_feature(
    name: str, cells: pl.Series, rows: pl.Series, table: Table, *, categorical: bool
) -> Feature:
    """A column is numeric if most of its cells are. `rows` numbers the cells, for messages."""
    if not categorical and not _CODE_HEADER.search(_header_words(name)):
        numbers = _numbers(name, cells, rows, table)
        if numbers is not None:
            return Feature(name, numbers)
    return Feature(name, _labels(cells))


def identifies_rows(feature: Feature) -> bool:
    """Ids and names. In a file sorted by group, a serial number reveals the group and no more."""
    values = feature.values.drop_nulls()
    named = is_personal_header(feature.name) or _ID_HEADER.search(_header_words(feature.name))
    fractional = feature.is_numeric and (values != values.floor()).any()
    if fractional:
        return False
    if named and values.n_unique() > len(values) / 4:
        return True
    if len(values) < 20 or values.n_unique() < _NEARLY_ALL * len(values):
        return False
    if not feature.is_numeric:
        return True
    numbers = values.to_numpy()
    rising = (numbers[1:] > numbers[:-1]).all()
    return bool(rising or numbers.max() - numbers.min() < 1.5 * len(numbers))


def states_sex_or_race(feature: Feature) -> bool:
    """By its header, or by its values whatever the header says."""
    if _PROTECTED_HEADER.fullmatch(_header_words(feature.name)):
        return True
    if feature.is_numeric:
        return False
    return bool({"sex", "race"} & set(suggest_columns({"": feature.values.head(_GLANCE)})))


def _header_words(name: str) -> str:
    return words(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))


def _labels(cells: pl.Series) -> pl.Series:
    written = cells.unique().drop_nulls()
    plain = written.str.strip_chars().str.to_lowercase().replace(list(_MISSING), None)
    return cells.replace_strict(written, plain, default=None, return_dtype=pl.String)


def _numbers(name: str, cells: pl.Series, rows: pl.Series, table: Table) -> pl.Series | None:
    glance = _labels(cells.gather_every(len(cells) // _GLANCE + 1)).drop_nulls()
    if read_numbers(glance)[0].null_count() * 2 > len(glance):
        return None
    field = Field("number", name)
    values, forms = read_numbers(cells)
    where = f"Column {quoted(name)} of {table.name}"
    is_text = forms == TEXT
    text_rows = rows.filter(is_text).filter(_labels(cells.filter(is_text)).is_not_null())
    if len(text_rows):
        raise InputError(
            f"{where} holds numbers, but row {text_rows.sort()[0]:,} has text (rows with text: "
            f"{len(text_rows):,}). Correct or empty those cells, or name the column as "
            "categorical if its values are codes."
        )
    if len(huge := rows.filter(values.abs() > _LARGEST)):
        raise InputError(
            f"{where} has a number beyond {_LARGEST:g} in row {huge.sort()[0]:,}. If it stands for "
            "a missing value, empty the cell."
        )
    frame = pl.DataFrame({ROW: rows, field.column: values, field.form: forms})
    return settle_numbers(frame, field, where, table, whole=False)[field.column]
