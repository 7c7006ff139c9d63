"""Headings, paragraphs, lists and labeled facts."""

import math
import re
from dataclasses import replace

from evenhand.documents.pdf.marks import Bookmark, Box
from evenhand.documents.pdf.strips import WIDTH, Cell, Strip, kept, row
from evenhand.presentation.blocks import Bullets, Facts, Paragraph
from evenhand.presentation.fonts import BOLD, printable
from evenhand.presentation.typesetting import (
    ACCENT,
    ACCENT_TINT,
    FLAG,
    FLAG_TINT,
    LINE,
    MUTED,
    WASH,
    Style,
)

BODY = Style(10)
NOTE = Style(8, color=MUTED)
_LEADING = 14
_HEADINGS = ((Style(15, BOLD), 26), (Style(12, BOLD), 20), (Style(10.5, BOLD), 16))
_BRIEF_HEADINGS = ((Style(12, BOLD), 16), (Style(10.5, BOLD), 12))


def heading(number: str, title: str, *, brief: bool = False) -> list[Strip]:
    bookmark = Bookmark(number, printable(title))
    sizes = _BRIEF_HEADINGS if brief else _HEADINGS
    style, space = sizes[min(bookmark.depth, len(sizes) - 1)]
    indent = style.width(number) + style.size * 0.7
    cells = [Cell(number, replace(style, color=ACCENT)), Cell(title, style, indent, WIDTH - indent)]
    strips = row(cells, leading=style.size * 1.25, space_above=space)
    strips[0].marks.append(bookmark)
    if bookmark.depth == 0:
        rule = Box(0, 0, WIDTH, 0.8, ACCENT)
        strips.append(Strip(1, [rule], space_above=2) if brief else Strip(3, [rule], space_above=4))
    return kept(strips)


def caption(label: str, title: str) -> list[Strip]:
    style = Style(9.5, BOLD)
    indent = style.width(label) + 7
    cells = [Cell(label, replace(style, color=ACCENT)), Cell(title, style, indent, WIDTH - indent)]
    strips = row(cells, leading=12.5, space_above=15)
    strips[-1].height += 4
    return kept(strips)


def note(text: str) -> list[Strip]:
    return row([Cell(text, NOTE)], leading=10.5, space_above=3.5)


def paragraph(block: Paragraph) -> list[Strip]:
    if block.tone in ("notice", "warning"):
        fill, bar = (FLAG_TINT, FLAG) if block.tone == "warning" else (ACCENT_TINT, ACCENT)
        cell = Cell(block.text, Style(9.5), 12, WIDTH - 22)
        return row([cell], leading=13, space_above=8, padding=6, fill=fill, bar=bar, whole_up_to=8)
    style = {"lead": Style(11.5), "muted": Style(9, color=MUTED)}.get(block.tone, BODY)
    space = 14 if block.tone == "lead" else 8
    return [
        strip
        for text in re.split(r"\n\s*\n", block.text.strip())
        for strip in row(
            [Cell(text, style)], leading=style.size * 1.4, space_above=space, whole_up_to=4
        )
    ]


def bullets(block: Bullets) -> list[Strip]:
    dot = Cell("•", replace(BODY, color=ACCENT), 3)
    strips = []
    for index, item in enumerate(block.items):
        cells = [dot, Cell(item, BODY, 14, WIDTH - 14)]
        strips += row(cells, leading=_LEADING, space_above=3 if index else 7)
        # The last item never opens a page alone.
        strips[-1].keep_with_next = index == len(block.items) - 2
    return strips


def facts(block: Facts) -> list[Strip]:
    if not block.items:
        return []
    if block.style == "figures":
        return _figures(block)
    label_style = Style(9, color=MUTED)
    value_style = Style(8.5 if block.style == "code" else 9.5)
    longest = max(label_style.width(printable(label)) for label, _ in block.items)
    indent = min(max(longest + 16, WIDTH * 0.26), WIDTH * 0.38)
    strips = []
    for label, value in block.items:
        cells = [
            Cell(label, label_style, 0, indent - 12),
            Cell(value, value_style, indent, WIDTH - indent),
        ]
        strips += row(cells, leading=12.5, padding=3, rule=LINE, whole_up_to=6)
    strips[0].space_above = 8
    return strips


def _figures(block: Facts) -> list[Strip]:
    """Set a few large numbers side by side, each above its label."""
    across = math.ceil(len(block.items) / math.ceil(len(block.items) / 5))
    pitch = (WIDTH - 14) / across
    room = pitch - 14
    widest = max(Style(1, BOLD).width(printable(value)) for _, value in block.items)
    large = Style(max(10, min(19, room / max(widest, 1))), BOLD)
    strips = []
    for first in range(0, len(block.items), across):
        items = list(enumerate(block.items[first : first + across]))
        values = [Cell(value, large, 14 + i * pitch, room) for i, (_, value) in items]
        labels = [
            Cell(label, Style(8.5, color=MUTED), 14 + i * pitch, room) for i, (label, _) in items
        ]
        lines = [
            *row(values, leading=large.size * 1.2),
            *row(labels, leading=10.5),
        ]
        panel = [Strip(9, [], space_above=4 if first else 14), *lines, Strip(10, [])]
        for strip in panel:
            strip.marks.insert(0, Box(0, -0.6, WIDTH, strip.height + 0.6, WASH))
        strips += [*kept(panel[:-1]), panel[-1]]
    return strips
