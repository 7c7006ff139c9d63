"""Names a table's columns, and finds the one that a setting means."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from evenhand.errors import InputError
from evenhand.ingest import limits
from evenhand.ingest.heading import NUMBER_OR_DATE
from evenhand.ingest.matching import fold, listed, quoted, tidy, words
from evenhand.ingest.table import Table
from evenhand.ingest.vocabulary import is_demographic_answer


def column_names(table: Table) -> tuple[str, ...]:
    """The headers, made unique: a name that comes twice gives "score (1)" and "score (2)"."""
    if len(table.header) > limits.COLUMNS:
        raise InputError(
            f"{table.name} has {len(table.header):,} columns, past the limit of "
            f"{limits.COLUMNS:,}. Export only the columns that the audit needs."
        )
    headers = [tidy(text) or f"Column {number}" for number, text in enumerate(table.header, 1)]
    totals, seen = Counter(map(fold, headers)), Counter[str]()
    names = []
    for header in headers:
        seen[fold(header)] += 1
        names.append(f"{header} ({seen[fold(header)]})" if totals[fold(header)] > 1 else header)
    return tuple(names)


def find_column(table: Table, name: str) -> list[int]:
    """Where the columns so named are: several if the header repeats, none if it is absent."""
    for headers, key in ((column_names(table), fold), (table.header, fold), (table.header, words)):
        sought = key(name)
        if sought and (found := [at for at, text in enumerate(headers) if key(text) == sought]):
            return found
    return []


def missing_column(name: str, tables: Sequence[Table]) -> InputError:
    files = " or ".join(table.name for table in tables)
    problem = f"There is no column {quoted(name)} in {files}."
    names = [name for table in tables for name in column_names(table)]
    if not names:
        return InputError(f"{problem} It has no columns at all.")
    if any(_is_a_row_of_data(table) for table in tables):
        return InputError(
            f"{problem} The first row looks like data. Add a row of column names above it, or set "
            "the header row.",
            option="header_row",
        )
    by_fold = {fold(name): name for name in names}
    nearest = get_close_matches(fold(name), by_fold, n=1) or [
        key for key in by_fold if fold(name) in key
    ]
    hint = f" Did you mean {quoted(by_fold[nearest[0]])}?" if nearest else ""
    return InputError(f"{problem}{hint} The columns are {listed(names)}.")


def _is_a_row_of_data(table: Table) -> bool:
    header = table.header
    figures = sum(NUMBER_OR_DATE.fullmatch(tidy(text)) is not None for text in header)
    if table.layout.header_row and figures * 4 >= len(header):
        return True
    answers = sum(text in ("M", "F") or is_demographic_answer(text) for text in header)
    return any("@" in text for text in header) or (
        answers > 0 and not {"sex", "gender", "race"} & set(map(words, header))
    )
