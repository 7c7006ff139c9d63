"""The look of printed text, and its division into lines. Text is never read as markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from reportlab.lib.colors import Color, HexColor

from evenhand.presentation.fonts import REGULAR, printable, text_width

INK = HexColor("#17222b")
MUTED = HexColor("#566470")
FAINT = HexColor("#9aa5ae")
LINE = HexColor("#d9dfe4")
WASH = HexColor("#f4f6f8")
WHITE = HexColor("#ffffff")
ACCENT = HexColor("#0d5c63")
ACCENT_TINT = HexColor("#e6f1f1")
FLAG = HexColor("#9a4a06")
FLAG_TINT = HexColor("#fdf1e3")

# A line may end at a space, or after a slash or hyphen that joins two words.
_BREAKS = re.compile(r"(?<= )(?! )|(?<=[^\W\d]{2}[/-])(?=[^\W\d]{2})")


@dataclass(frozen=True)
class Style:
    size: float
    font: str = REGULAR
    color: Color = INK

    def width(self, line: str) -> float:
        return text_width(line, self.font, self.size)

    def wrap(self, text: str, width: float) -> list[str]:
        """Divide text into at least one line, keeping its own line breaks."""
        return [
            line
            for paragraph in text.strip().splitlines() or [""]
            for line in self._fill(printable(paragraph), width)
        ]

    def abridge(self, text: str, width: float, most: int = 1) -> list[str]:
        """Wrap text into a few lines, ending with an ellipsis if some is left out."""
        lines = self.wrap(printable(text), width)
        if len(lines) > most:
            rest = " ".join(lines[most - 1 : most + 1])
            lines[most - 1 :] = [next(self._cut(rest, width - self.width("…"))).rstrip() + "…"]
        return lines

    def widest_word(self, text: str) -> float:
        return max(self.width(word.rstrip()) for word in _BREAKS.split(printable(text)))

    def _fill(self, paragraph: str, width: float) -> Iterator[str]:
        if self.width(paragraph) <= width:
            yield paragraph
            return
        line, used = "", 0.0
        for word in _BREAKS.split(paragraph):
            needed = self.width(word.rstrip())
            if line and used + needed > width:
                yield line.rstrip()
                line, used = "", 0.0
            if needed > width:
                *full, word = self._cut(word, width)
                yield from full
            line += word
            used += self.width(word)
        yield line.rstrip()

    def _cut(self, word: str, width: float) -> Iterator[str]:
        start, used = 0, 0.0
        for place, character in enumerate(word.rstrip()):
            advance = self.width(character)
            if used + advance > width and place > start:
                yield word[start:place]
                start, used = place, 0.0
            used += advance
        yield word[start:]
