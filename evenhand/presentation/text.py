"""Blocks as plain text, for a terminal."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator

from evenhand.presentation.blocks import Block, Bullets, Facts, Grid, Paragraph, Section

WIDEST_PROSE = 100
WIDEST_CELL = 52
# A label from a data file must not be able to send commands to the terminal.
_CONTROLS = dict.fromkeys((*range(0x20), *range(0x7F, 0xA0)), " ")


def printable(text: str) -> str:
    return "\n".join(line.translate(_CONTROLS) for line in text.split("\n"))


def print_blocks(blocks: Iterable[Block], *, detail: bool = False) -> None:
    print(blocks_text(blocks, detail=detail))


def blocks_text(blocks: Iterable[Block], *, detail: bool = False) -> str:
    width = min(shutil.get_terminal_size((WIDEST_PROSE, 0)).columns, WIDEST_PROSE)
    return printable("\n\n".join(_pieces(blocks, detail, width, "=")))


def _pieces(blocks: Iterable[Block], detail: bool, width: int, rule: str) -> Iterator[str]:
    for block in blocks:
        match block:
            case Section() if detail or not block.detail:
                title = block.title.translate(_CONTROLS)
                yield f"{title}\n{rule * min(len(title), width)}"
                yield from _pieces(block.blocks, detail, width, "-")
            case Paragraph():
                mark = "! " if block.tone in ("notice", "warning") else ""
                yield _wrapped(block.text, width, mark)
            case Bullets():
                yield "\n".join(_wrapped(item, width, "- ") for item in block.items)
            case Facts():
                yield "\n".join(_aligned(block.items, (False, False), widest=2 * width))
            case Grid():
                yield "\n".join(_grid(block, width))


def _wrapped(text: str, width: int, mark: str = "") -> str:
    return textwrap.fill(text, width, initial_indent=mark, subsequent_indent=" " * len(mark))


def _grid(grid: Grid, width: int) -> Iterator[str]:
    yield grid.caption.translate(_CONTROLS)
    rows = [tuple(column.title for column in grid.columns), *(line.cells for line in grid.lines)]
    numeric = tuple(column.numeric for column in grid.columns)
    yield from (f"  {line}" for line in _aligned(rows, numeric, widest=WIDEST_CELL))
    yield from (_wrapped(note, width, "  ") for note in grid.notes)


def _aligned(
    rows: Iterable[tuple[str, ...]], numeric: tuple[bool, ...], *, widest: int
) -> Iterator[str]:
    folded = [[_folded(cell, widest) for cell in row] for row in rows]
    widths = [
        max((len(part) for cell in column for part in cell), default=0)
        for column in zip(*folded, strict=True)
    ]
    for row in folded:
        for level in range(max(map(len, row))):
            parts = (cell[level] if level < len(cell) else "" for cell in row)
            yield "  ".join(
                part.rjust(size) if right else part.ljust(size)
                for part, size, right in zip(parts, widths, numeric, strict=True)
            ).rstrip()


def _folded(cell: str, widest: int) -> list[str]:
    flat = cell.translate(_CONTROLS)
    return [flat] if len(flat) <= widest else textwrap.wrap(flat, widest)
