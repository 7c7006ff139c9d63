"""The typeface of reports and charts: which characters it can print, and how wide they are."""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from threading import Lock

from font_source_sans_pro import font_files_ttf
from reportlab.pdfbase.pdfdoc import PDFDocument
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from evenhand.errors import InputError

REGULAR = "SourceSansPro"
BOLD = "SourceSansProSemibold"
ITALIC = "SourceSansProIt"
EXTRA_FONT_SETTING = "EVENHAND_PDF_FONT"

# Hyphens that word processors insert, and for which the typeface has no glyph.
_PLAIN_FORMS = str.maketrans("\u2010\u2011", "--")
_NO_BREAK_SPACES = "\u00a0\u202f"
_NOT_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")


class _SharedFont(TTFont):
    """Serves several threads. ReportLab embeds a font by moving one cursor through its file."""

    _embedding = Lock()

    def addObjects(self, doc: PDFDocument) -> None:
        with self._embedding:
            super().addObjects(doc)


@cache
def typeface(name: str) -> TTFont:
    """Load one of the three styles, and make it known to ReportLab."""
    font = _SharedFont(name, font_files_ttf[name])
    registerFont(font)
    return font


def printable(text: str) -> str:
    """Return one line of text with accents composed and invisible characters taken out."""
    if not text.isprintable():
        text = "".join(map(_visible, _NOT_CHARACTERS.sub("\ufffd", text)))
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(_PLAIN_FORMS)


def require_glyphs(text: str) -> None:
    """Refuse text that a PDF would show with a gap in it, or in the wrong order."""
    line = printable(text)
    if line.isascii():
        return
    for character in dict.fromkeys(line):
        if unicodedata.bidirectional(character) in ("R", "AL"):
            remedy = "It cannot set right-to-left text. Write this in a left-to-right script."
        elif _font_with(character, REGULAR) is None:
            remedy = (
                "Write it another way, or set the environment variable "
                f"{EXTRA_FONT_SETTING} to the path of a TrueType font that has this character."
            )
        else:
            continue
        place = line.index(character)
        name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
        raise InputError(
            f"The PDF cannot print “{character}” ({name}) in "
            f"“{line[max(0, place - 30) : place + 30].strip()}”. {remedy}"
        )


def runs(line: str, font: str) -> Iterator[tuple[str, str]]:
    """Divide a line into stretches that one font can print, as (font name, text)."""
    preferred = typeface(font)
    if line.isascii():
        yield font, line
        return
    for holder, characters in groupby(line, lambda each: _font_with(each, font) or preferred):
        yield holder.fontName, "".join(characters)


def text_width(line: str, font: str, size: float) -> float:
    """Measure a line that has been through `printable`, in points."""
    if line.isascii():
        return sum(map(_ascii_widths(font).__getitem__, line)) * size / 1000
    return sum(_advance(character, font) for character in line) * size / 1000


def _visible(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf":
        return ""
    is_gap = category == "Cc" or character.isspace()
    return " " if is_gap and character not in _NO_BREAK_SPACES else character


@cache
def _ascii_widths(font: str) -> dict[str, float]:
    return {chr(code): _advance(chr(code), font) for code in range(32, 127)}


def _advance(character: str, font: str) -> float:
    holder = _font_with(character, font)
    # A browser may draw what no font of ours has: allow it a full em.
    return holder.face.charWidths[ord(character)] if holder else 1000


def _font_with(character: str, preferred: str) -> TTFont | None:
    # The italic has no Greek or Cyrillic.
    for font in map(typeface, (preferred, REGULAR)):
        if ord(character) in font.face.charToGlyph:
            return font
    path = os.environ.get(EXTRA_FONT_SETTING)
    return _extra(path) if path and ord(character) in _extra(path).face.charToGlyph else None


@cache
def _extra(path: str) -> TTFont:
    try:
        font = _SharedFont(f"Extra {path}", path)
    except TTFError as error:
        raise InputError(
            f"{EXTRA_FONT_SETTING} must be the path of a TrueType (.ttf) font: {error}"
        ) from error
    registerFont(font)
    return font
