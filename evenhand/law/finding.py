"""The parts that every legal result shares."""

from collections.abc import Collection
from datetime import date
from difflib import get_close_matches

from evenhand.errors import InputError
from evenhand.law.provision import Standing
from evenhand.record import Record

LONGEST_QUOTE = 60


class Dated(Record):
    """A result says which rules it used, and for which day."""

    rules_version: str
    as_of: date


class Reason(Record):
    # Stable, for programs: the question or the rule that it comes from.
    id: str
    text: str
    source: str
    standing: Standing = "text"


def require_known(name: str, known: Collection[str], kind: str) -> None:
    if name in known:
        return
    shown = name[:LONGEST_QUOTE]
    close = [each for each in known if each.startswith(f"{shown}.")][:3]
    close = close or get_close_matches(shown, known, n=3)
    if close:
        hint = f"Did you mean {' or '.join(f'“{each}”' for each in close)}?"
    else:
        hint = f"Use one of: {', '.join(known)}."
    raise InputError(f"There is no {kind} {shown!r}. {hint}")
