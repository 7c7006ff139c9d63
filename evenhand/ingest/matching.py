"""When two spellings are the same name or value, and how a message quotes one."""

import re
import unicodedata
from collections.abc import Iterable

_INVISIBLE = re.compile("[\x00\u200b\ufeff]")
_WHOLE_NUMBER = re.compile(r"(-?\d+)(?:\.0+|,00?)")
# A workbook's error cells are read as empty, so the same sheet saved as text must be too.
SPREADSHEET_ERRORS = ("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!")
_QUOTED_LENGTH = 120


def tidy(text: str) -> str:
    """The text as a reader sees it: on one line, without stray or invisible characters."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    """Equal for spellings that differ only in case or spacing, and for 1 and 1.0."""
    folded = unicodedata.normalize("NFKC", tidy(text)).casefold()
    if whole := _WHOLE_NUMBER.fullmatch(folded):
        return whole[1]
    return "" if folded in SPREADSHEET_ERRORS else folded


def words(text: str) -> str:
    """Also equal across punctuation: "Non-binary" and "NON_BINARY"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’`]", "", fold(text))))


def natural_order(text: str) -> tuple[list[str | int], str]:
    """A sort key that puts "Grade 2" before "Grade 10"."""
    parts = re.split("([0-9]+)", text.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], text


def quoted(text: str) -> str:
    shown = "".join(char if char.isprintable() else "?" for char in tidy(text))
    return f"“{shown[:_QUOTED_LENGTH]}{'…' if len(shown) > _QUOTED_LENGTH else ''}”"


def listed(texts: Iterable[str], most: int = 60) -> str:
    every = list(texts)
    more = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(map(quoted, every[:most])) + more
