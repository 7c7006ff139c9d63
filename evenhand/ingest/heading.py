"""Finds the row that names the columns, below any titles."""

import re
from collections.abc import Collection, Sequence

from evenhand.errors import InputError
from evenhand.ingest.matching import tidy, words
from evenhand.ingest.table import HEAD_ROWS
from evenhand.ingest.vocabulary import is_demographic_answer

Cells = Sequence[str]

NUMBER_OR_DATE = re.compile(r"[-+]?[\d.,/: -]*\d%?")
_ROWS_TRIED = 30


def header_index(
    name: str, head: Sequence[Cells], chosen_row: int | None, wanted: Collection[str]
) -> int:
    """The header's place among a file's first rows. `wanted` are columns known to be needed."""
    rows = [[tidy(cell) for cell in row] for row in head]
    if not any(map(any, rows)):
        if len(rows) >= HEAD_ROWS:
            raise InputError(f"The first {HEAD_ROWS} rows of {name} are empty. Delete them.")
        raise InputError(f"{name} is empty. Export the data again.")
    if chosen_row is not None:
        if not (1 <= chosen_row <= len(rows) and any(rows[chosen_row - 1])):
            raise InputError(
                f"Row {chosen_row} of {name} has no column names. Choose another row.",
                option="header_row",
            )
        return chosen_row - 1

    index = likeliest_header(rows, wanted)
    for number, row in enumerate(rows[:index], 1):
        if _filled(row) * 2 > _filled(rows[index]) and _describes_a_person(row):
            raise InputError(
                f"Row {number} of {name} looks like a person, but the column names seem to be "
                f"below it, in row {index + 1}. Move them to the top, or set the header row.",
                option="header_row",
            )
    return index


def likeliest_header(rows: Sequence[Cells], wanted: Collection[str]) -> int:
    names = set(map(words, wanted))
    candidates = [index for index, row in enumerate(rows) if any(row)][:_ROWS_TRIED]
    widths = sorted(_filled(row) for row in rows if any(row))
    usual_width = widths[len(widths) * 3 // 4]

    def merit(index: int) -> tuple[int, bool, int]:
        row = rows[index]
        wide = _filled(row) * 2 > usual_width
        fullness = len(set(row) - {""}) if wide and _reads_as_names(row, rows) else 0
        return len(names.intersection(map(words, row))), wide, fullness

    return max(candidates, key=merit)


def _filled(row: Cells) -> int:
    return sum(map(bool, row))


def _describes_a_person(row: Cells) -> bool:
    is_report_setting = next(filter(None, row)).endswith(":")
    return not is_report_setting and any(map(is_demographic_answer, row))


def _reads_as_names(row: Cells, rows: Sequence[Cells]) -> bool:
    """Column names are not numbers or answers, and do not come again as values."""
    if any(NUMBER_OR_DATE.fullmatch(cell) or is_demographic_answer(cell) for cell in row):
        return False
    return not any(
        cell and cell == other
        for other_row in rows
        if other_row != row
        for cell, other in zip(row, other_row, strict=False)
    )
