"""Tables: column widths that suit their contents, and titles repeated on every page."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from evenhand.documents.pdf.prose import caption, note
from evenhand.documents.pdf.strips import HEIGHT, WIDTH, Cell, Strip, height_of, kept, row
from evenhand.presentation.blocks import Grid, Line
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
# A column of words is not squeezed below this while smaller type would help.
_READABLE = 84
_FILLS = {"flagged": FLAG_TINT, "total": WASH}


def table(grid: Grid, label: str) -> list[Strip]:
    size, widths = _fit(grid)
    lefts = [left + _PADDING for left in accumulate(widths, initial=0.0)]

    def cells(texts: Sequence[str], style: Style) -> list[Cell]:
        return [
            Cell(text, style, left, width - 2 * _PADDING, column.numeric)
            for text, column, left, width in zip(texts, grid.columns, lefts, widths, strict=False)
        ]

    def titles() -> list[Strip]:
        names = cells([column.title for column in grid.columns], _title_style(size))
        return kept(row(names, leading=size * 1.2, padding=4, fill=ACCENT, bottom_aligned=True))

    rows = [
        row(
            cells(line.cells, _line_style(line, size)),
            leading=size * 1.25,
            padding=3,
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
    held = rows if height_of(body) < HEIGHT * 0.3 else [*rows[:2], *rows[-3:]]
    for strips in held:
        strips[-1].keep_with_next = True
    notes = [strip for text in grid.notes for strip in note(text)]
    if height_of(notes) < HEIGHT * 0.15:
        kept(notes)
    strips = [*caption(label, grid.caption), *titles(), *body, *notes]
    strips[-1].keep_with_next = False
    strips[-1].height += 3
    return strips


def _title_style(size: float) -> Style:
    return Style(size - 0.5, BOLD, WHITE)


def _line_style(line: Line, size: float) -> Style:
    style = Style(size, color=MUTED if line.emphasis == "muted" else INK)
    return replace(style, font=BOLD) if line.emphasis in ("reference", "total") else style


def _fit(grid: Grid) -> tuple[float, list[float]]:
    """Choose the largest type in which no figure or word breaks, and share out the width."""
    measures = [_measure(grid, index) for index in range(len(grid.columns))]
    for size in _SIZES:
        least, cells, whole = (
            [each[kind] * size / _SIZES[0] + 2 * _PADDING for each in measures] for kind in range(3)
        )
        if sum(least) <= WIDTH:
            break
    else:
        return size, _grow([2.0 * _PADDING] * len(least), least)
    # Room goes first to the cells, then to the titles, and what is left to every column.
    widths = _grow(_grow(least, cells), whole)
    spare = WIDTH - sum(widths)
    return size, [width + spare / len(widths) for width in widths]


def _measure(grid: Grid, index: int) -> tuple[float, float, float]:
    """Return a column's least width, the width of its cells, and that of its cells and title."""
    column = grid.columns[index]
    texts = {
        (printable(line.cells[index]), _line_style(line, _SIZES[0]))
        for line in grid.lines
        if index < len(line.cells)
    }
    title = _title_style(_SIZES[0])
    cells = max((style.width(text) for text, style in texts), default=0)
    word = max((style.widest_word(text) for text, style in texts), default=0)
    least = max(min(cells, _READABLE), word, title.widest_word(column.title) * 1.02)
    least = min(least, WIDTH / 2)
    cells = max(least, min(cells, WIDTH * 1.5))
    return least, cells, max(cells, title.width(printable(column.title)))


def _grow(widths: list[float], wishes: list[float]) -> list[float]:
    """Widen columns toward their wishes, as far as the page allows."""
    wanted = sum(wishes) - sum(widths)
    share = min(1, (WIDTH - sum(widths)) / wanted) if wanted > 0 else 0
    return [width + (wish - width) * share for width, wish in zip(widths, wishes, strict=True)]
