"""Places well-known labels in their categories, by whole label."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from evenhand.ingest.matching import fold, words
from evenhand.record import Record
from evenhand.spec import UNKNOWN

Question = Literal["sex", "race", "hispanic"]

HISPANIC = "Hispanic or Latino"
NOT_HISPANIC = "Not Hispanic or Latino"
WHITE = "White"
MENA = "Middle Eastern or North African"
TWO_OR_MORE = "Two or More Races"

_NUMERIC_PREFIX = re.compile(r"^\s*\d{1,2}\s*[-–.:)]\s*")
_BETWEEN_CHOICES = re.compile(r"[,;|\r\n]")
# The most commas that one well-known label has, with its qualifiers, plus one.
_PARTS_IN_A_LABEL = 4

Spellings = dict[str, tuple[str, ...]]


class Vocabulary(Record):
    qualifiers: tuple[str, ...]
    unknown: tuple[str, ...]
    likely_unknown: tuple[str, ...]
    personal_headers: tuple[str, ...]
    labels: dict[Question, Spellings]
    proposals: dict[Question, Spellings]
    headers: Spellings


@cache
def vocabulary() -> Vocabulary:
    path = Path(__file__).parent / "data" / "vocabulary.toml"
    return msgspec.toml.decode(path.read_bytes(), type=Vocabulary)


def categories(question: Question) -> tuple[str, ...]:
    return tuple(vocabulary().labels[question])


def known_category(label: str, question: Question | None) -> str | None:
    """The category of one well-known label. Without a question, only refusals are known."""
    known = _known(question)
    key = words(_NUMERIC_PREFIX.sub("", label))
    while key not in known and (shorter := _qualifier().sub("", key)) != key:
        key = shorter
    return known.get(key)


def proposed_category(label: str, question: Question | None) -> str | None:
    """A likely category for a code that only a person may place."""
    key = words(label)
    if not key or key in map(words, vocabulary().likely_unknown):
        return UNKNOWN
    return _index(vocabulary().proposals[question]).get(key) if question else None


def race_category(label: str, chosen: Mapping[str, str], *, mena_apart: bool) -> str | None:
    """The category of one race label, or of several in one cell. `chosen` has folded keys."""

    def place(text: str) -> str | None:
        category = chosen.get(fold(text)) or known_category(text, "race")
        return WHITE if category == MENA and not mena_apart else category

    if whole := place(label):
        return whole
    parts = [part for part in _BETWEEN_CHOICES.split(label) if part.strip()]
    found = set()
    while parts:
        # Some labels contain commas, so the longest run of parts that is a label wins.
        for length in range(min(len(parts), _PARTS_IN_A_LABEL), 0, -1):
            if category := place(",".join(parts[:length])):
                found.add(category)
                parts = parts[length:]
                break
        else:
            return None
    if HISPANIC in found:
        return HISPANIC
    answers = found - {UNKNOWN}
    return TWO_OR_MORE if len(answers) > 1 else next(iter(answers or found), None)


def is_demographic_answer(text: str) -> bool:
    """Whether a cell spells out a sex or race, as no header or title does."""
    return len(text) > 2 and any(
        known_category(text, question) not in (None, UNKNOWN, HISPANIC)
        for question in ("sex", "race")
    )


def is_personal_header(header: str) -> bool:
    return words(header) in map(words, vocabulary().personal_headers)


@cache
def _known(question: Question | None) -> dict[str, str]:
    answers = vocabulary().labels[question] if question else {}
    return _index({UNKNOWN: vocabulary().unknown, **answers})


def _index(spellings: Spellings) -> dict[str, str]:
    return {
        words(label): category
        for category, labels in spellings.items()
        for label in (category, *labels)
    }


@cache
def _qualifier() -> re.Pattern[str]:
    return re.compile(f" (?:{'|'.join(map(words, vocabulary().qualifiers))})$")
