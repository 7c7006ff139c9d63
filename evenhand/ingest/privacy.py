"""Keeps a column of names or addresses, chosen by mistake, out of messages and results."""

import re
from collections.abc import Mapping

from evenhand.errors import InputError
from evenhand.ingest.matching import quoted, words
from evenhand.ingest.vocabulary import is_personal_header

_EMAIL = re.compile(r"[^@\s]@[^@\s]+\.\w")
_FEW = 12
# Such a column holds names in some systems, and in others a kind, such as "Internal".
_PERSON_HEADER = re.compile(
    r"(?:^| )(?:candidate|applicant|employee|worker|person|student|patient|borrower)(?: ?name)?$"
    r"|(?:^| )(?:first|last|middle|full|legal|user) ?name$"
)
_ROWS_OF_ONE_PERSON = 10


def names_people(header: str, counts: Mapping[str, int], people: int) -> bool:
    """Whether listing these values, out of a column with so many people, would list people."""
    if not counts:
        return False
    alone = sum(count == 1 for count in counts.values())
    return (
        is_personal_header(header)
        or any(_EMAIL.search(label) for label in counts)
        or (alone >= _FEW and alone > 0.7 * people)
        or (
            len(counts) > max(2, people / _ROWS_OF_ONE_PERSON)
            and _PERSON_HEADER.search(words(header)) is not None
        )
    )


def too_many_values(header: str, amount: str) -> InputError:
    return InputError(
        f"Column {quoted(header)} has {amount} different values, too many to be categories. Check "
        "that it is the right column. Numbers such as ages can be cut into bands."
    )


def personal_values(header: str) -> InputError:
    return InputError(
        f"Column {quoted(header)} seems to identify people one by one, so its values are not "
        "shown or used as categories. Check that it is the right column. Numbers such as ages can "
        "be cut into bands."
    )
