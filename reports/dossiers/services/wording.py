"""The checks on what people type."""

from collections.abc import Iterable, Mapping
from datetime import date

from evenhand.errors import InputError
from reports.services.notes import MAX_NOTE_LENGTH, checked_note


class Overtaken(InputError):
    def __init__(self, current: int) -> None:
        super().__init__(
            "Someone saved another version while you were writing, so yours was not saved. "
            "Read theirs in another tab. Saving again puts yours in its place."
        )
        self.current = current


def printable(text: str, *, missing: str = "", most: int = MAX_NOTE_LENGTH) -> str:
    """Refuse a character that the PDF lacks now, while the form still holds what was typed."""
    from evenhand.presentation.fonts import require_glyphs

    text = checked_note(text, missing=missing, most=most)
    require_glyphs(text)
    return text


def require_answers(answers: Mapping[str, str], keys: Iterable[str]) -> dict[str, str]:
    return {key: printable(answers.get(key, ""), missing="Answer every question.") for key in keys}


def require_likely_day(day: date) -> None:
    if not 2000 <= day.year <= 2099:
        raise InputError(f"Check the year: {day.year} is not between 2000 and 2099.")


def require_unchanged(seen: int, current: int) -> None:
    if seen != current:
        raise Overtaken(current)
