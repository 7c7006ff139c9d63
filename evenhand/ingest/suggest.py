"""Suggests a column for each role, from headers and first values. A person confirms."""

import re
from collections.abc import Mapping

import polars as pl

from evenhand.ingest.dates import read_dates
from evenhand.ingest.matching import words
from evenhand.ingest.numbers import read_numbers
from evenhand.ingest.vocabulary import (
    HISPANIC,
    Question,
    is_personal_header,
    known_category,
    race_category,
    vocabulary,
)
from evenhand.spec import UNKNOWN

_MOST = 0.8
_OUTCOME_VALUES = 12
# Self-reported, so never the tool's output, though their headers often say "status".
_NOT_AN_OUTCOME = re.compile(r"\b(veteran|disability|marital|visa|citizenship|employment)\b")


def suggest_columns(columns: Mapping[str, pl.Series]) -> dict[str, str]:
    """Each role is a field of Spec. No column gets two."""
    free = {
        header: cells.filter(cells.str.strip_chars() != "").str.head(200)
        for header, cells in columns.items()
        if not is_personal_header(header)
    }
    suggested = {}
    for role, hints in vocabulary().headers.items():
        merits = {header: _merit(role, hints, header, cells) for header, cells in free.items()}
        best = max(merits, key=merits.__getitem__, default=None)
        if best is not None and merits[best] > 0:
            suggested[role] = best
            del free[best]
    return suggested


def _merit(role: str, hints: tuple[str, ...], header: str, cells: pl.Series) -> float:
    name = words(re.sub("(?<=[a-z])(?=[A-Z])", " ", header))
    named = max(
        (1 - at / 100 for at, hint in enumerate(hints) if f" {hint} " in f" {name} "), default=0
    )
    if cells.is_empty():
        return 0
    match role:
        case "sex" | "race":
            return named + 2 * _holds_answers(cells, role)
        case "hispanic":
            says_so = any(
                words(label).startswith(("not hispanic", "non hispanic")) for label in cells
            )
            return (named + says_so) * (not _holds_answers(cells, "race"))
        case "id":
            return named or 0.5 * (name == "id")
    if not named:
        return 0
    match role:
        case "score":
            return named * _mostly(read_numbers(cells)[0])
        case "count":
            return named * (name in hints) * _mostly(read_numbers(cells)[0])
        case "date_column":
            return named * _mostly(read_dates(cells)[0])
        case "outcome" | "truth" | "class_column":
            return named * (
                cells.n_unique() <= _OUTCOME_VALUES and not _NOT_AN_OUTCOME.search(name)
            )
    return named


def _mostly(values: pl.Series) -> bool:
    return values.count() >= _MOST * len(values)


def _holds_answers(cells: pl.Series, question: Question) -> bool:
    places = {
        label: race_category(label, {}, mena_apart=True)
        if question == "race"
        else known_category(label, question)
        for label in cells.unique()
    }
    answers = [places[label] for label in cells if places[label] != UNKNOWN]
    placed = [answer for answer in answers if answer]
    return bool(set(placed) - {HISPANIC}) and len(placed) >= _MOST * len(answers)
