"""Tables: column widths that suit their contents, and titles repeated on every page."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import accumulate
from statistics import fmean

from evenhand.documents.pdf.prose import caption, note
from evenhand.documents.pdf.strips import HEIGHT, WIDTH, Cell, Strip, height_of, kept, row
from evenhand.presentation.blocks import Column, Grid, Line
from evenhand.presentation.fonts import BOLD, printable
from evenhand.presentation.typesetting import (
    ACCENT,
    FLAG,
    FLAG_TINT,
    INK,
    LINE,
    MUTED,
    WASH,
    WHITE,
    Style,
)

_SIZES = (8.5, 8, 7.5, 7)
_PADDING = 5
# Parts words from the right-aligned figures just before them.
_GUTTER = 6
# A column of words is not squeezed below this while smaller type would help.
_READABLE = 84
_FILLS = {"flagged": FLAG_TINT, "total": WASH}


def table(grid: Grid, label: str, *, brief: bool = False) -> list[Strip]:
    size, widths = _fit(grid)
    insets = _insets(grid)
    lefts = list(accumulate(widths, initial=0.0))

    def cells(texts: Sequence[str], style: Style) -> list[Cell]:
        return [
            Cell(
                text, style, lefts[i] + insets[i], widths[i] - insets[i] - _PADDING, column.numeric
            )
            for i, (text, column) in enumerate(zip(texts, grid.columns, strict=False))
        ]

    def titles() -> list[Strip]:
        names = cells([_title(column) for column in grid.columns], _title_style(size))
        return kept(row(names, leading=size * 1.15, padding=3.5, fill=ACCENT, bottom_aligned=True))

    rows = [
        row(
            cells(line.cells, _line_style(line, size)),
            leading=size * 1.25,
            padding=2.1,
            fill=_FILLS.get(line.emphasis),
            bar=FLAG if line.emphasis == "flagged" else None,
            rule=LINE,
            whole_up_to=12,
        )
        for line in grid.lines
    ]
    body = [strip for strips in rows for strip in strips]
    repeated = [*caption(label, f"{grid.caption} (continued)"), *titles()]
    if height_of(repeated) < HEIGHT / 3:
        for strip in body:
            strip.repeated = repeated

    # A short table stays whole. A long one leaves at least three rows on each side of a break.
    short = HEIGHT * (0.15 if brief else 0.4)
    held = rows if height_of(body) < short else [*rows[:2], *rows[-3:]]
    for strips in held:
        strips[-1].keep_with_next = True
    notes = [strip for text in grid.notes for strip in note(text)]
    if height_of(notes) < HEIGHT * 0.15:
        kept(notes)
    strips = [*caption(label, grid.caption), *titles(), *body, *notes]
    strips[-1].keep_with_next = False
    strips[-1].height += 3
    return strips


def _insets(grid: Grid) -> list[float]:
    after_figures = [False, *(column.numeric for column in grid.columns)]
    return [
        _PADDING + _GUTTER * (follows and not column.numeric)
        for follows, column in zip(after_figures, grid.columns, strict=False)
    ]


def _title(column: Column) -> str:
    """Keep a last lone letter, as in “Fisher p”, from a line of its own."""
    return re.sub(r" (?=\S$)", "\u00a0", column.title)


def _title_style(size: float) -> Style:
    return Style(size - 0.5, BOLD, WHITE)


def _line_style(line: Line, size: float) -> Style:
    style = Style(size, color=MUTED if line.emphasis == "muted" else INK)
    return replace(style, font=BOLD) if line.emphasis in ("reference", "total") else style


def _fit(grid: Grid) -> tuple[float, Sequence[float]]:
    """Choose the largest type in which no figure or word breaks, and share out the width."""
    measures = [_measure(grid, index) for index in range(len(grid.columns))]
    paddings = [inset + _PADDING for inset in _insets(grid)]
    for size in _SIZES:
        padded = [
            [width * size / _SIZES[0] + padding for width in measure]
            for measure, padding in zip(measures, paddings, strict=True)
        ]
        widths, *wishes = zip(*padded, strict=True)
        if sum(widths) <= WIDTH:
            break
    else:
        return size, _grow(paddings, widths)
    widths = reduce(_grow, wishes, widths)
    spare = WIDTH - sum(widths)
    return size, [width + spare / len(widths) for width in widths]


def _measure(grid: Grid, index: int) -> list[float]:
    """Return a column's widths, in order of need: least, usual cell, longest cell, whole title."""
    texts = [
        (printable(line.cells[index]), _line_style(line, _SIZES[0]))
        for line in grid.lines
        if index < len(line.cells)
    ]
    cells = [min(style.width(text), WIDTH * 1.5) for text, style in texts] or [0]
    title, title_style = _title(grid.columns[index]), _title_style(_SIZES[0])
    word = max(style.widest_word(text) for text, style in {*texts, (title, title_style)})
    least = min(max(word, min(max(cells), _READABLE)), WIDTH / 2)
    return list(
        accumulate((least, fmean(cells), max(cells), title_style.width(printable(title))), max)
    )


def _grow(widths: Sequence[float], wishes: Sequence[float]) -> tuple[float, ...]:
    """Widen columns toward their wishes, as far as the page allows."""
    wanted = sum(wishes) - sum(widths)
    share = min(1, (WIDTH - sum(widths)) / wanted) if wanted > 0 else 0
    return tuple(width + (wish - width) * share for width, wish in zip(widths, wishes, strict=True))
