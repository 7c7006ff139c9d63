"""Strips: the slices of a document that a page break may fall between.

ReportLab's own flowables read text as markup, measure all that remains at every page break, and
need a second pass for page numbers. A strip is measured once, and every page is known before the
first is painted.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from reportlab.lib.colors import Color
from reportlab.lib.pagesizes import LETTER

from evenhand.documents.pdf.marks import Box, Mark, Text
from evenhand.presentation.typesetting import Style

PAGE_WIDTH, PAGE_HEIGHT = LETTER
MARGIN = 60
TOP = PAGE_HEIGHT - 64
WIDTH = PAGE_WIDTH - 2 * MARGIN
HEIGHT = TOP - 58

# Viewers show a hairline between fills that only touch.
_OVERLAP = 0.6


@dataclass
class Strip:
    height: float
    marks: list[Mark]
    # Left out at the top of a page.
    space_above: float = 0
    keep_with_next: bool = False
    # Printed first when this strip opens a page: a table's caption and column titles.
    repeated: Sequence["Strip"] = ()
    # The role whose signature goes here.
    signature: str | None = None


@dataclass(frozen=True)
class Cell:
    text: str
    style: Style
    x: float = 0
    width: float = WIDTH
    right_aligned: bool = False


def row(
    cells: Sequence[Cell],
    *,
    leading: float,
    space_above: float = 0,
    padding: float = 0,
    fill: Color | None = None,
    bar: Color | None = None,
    rule: Color | None = None,
    bottom_aligned: bool = False,
    whole_up_to: int = 3,
) -> list[Strip]:
    """Set cells side by side, as one strip for each line, with an optional rule beneath.

    A row of more than `whole_up_to` lines may break, but leaves two lines on either page.
    """
    wrapped = [cell.style.wrap(cell.text, cell.width + 0.01) for cell in cells]
    count = max(map(len, wrapped), default=1)
    if bottom_aligned:
        wrapped = [[""] * (count - len(lines)) + lines for lines in wrapped]
    size = max((cell.style.size for cell in cells), default=0)
    strips = []
    for index in range(count):
        first, last = index == 0, index == count - 1
        height = leading + padding * (first + last)
        overlap = 0 if first else _OVERLAP
        baseline = padding * first + leading / 2 + size * 0.32
        marks: list[Mark] = [
            Box(0, -overlap, width, height + overlap, color)
            for color, width in ((fill, WIDTH), (bar, 2.5))
            if color
        ]
        for cell, lines in zip(cells, wrapped, strict=True):
            if index < len(lines) and (line := lines[index]):
                indent = cell.width - cell.style.width(line) if cell.right_aligned else 0
                marks.append(Text(cell.x + indent, baseline, line, cell.style))
        if last and rule:
            marks.append(Box(0, height - 0.5, WIDTH, 0.5, rule))
        keep = not last and (count <= whole_up_to or index in (0, count - 2))
        strips.append(Strip(height, marks, space_above * first, keep))
    return strips


def kept(strips: list[Strip]) -> list[Strip]:
    """Hold strips on one page with whatever follows them."""
    for strip in strips:
        strip.keep_with_next = True
    return strips


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.space_above + strip.height for strip in strips)
