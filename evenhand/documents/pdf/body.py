"""Blocks as strips, with sections, tables and figures numbered in order."""

from collections.abc import Iterator, Sequence
from itertools import count

from evenhand.documents.pdf import prose
from evenhand.documents.pdf.figures import figure
from evenhand.documents.pdf.strips import Strip
from evenhand.documents.pdf.tables import table
from evenhand.presentation.blocks import Block, Bullets, Facts, Grid, Paragraph, Section


class Body:
    def __init__(self) -> None:
        self.section_numbers = count(1)
        self._table_numbers = count(1)
        self._figure_numbers = count(1)

    def lay_out(self, blocks: Sequence[Block]) -> list[Strip]:
        return list(self._strips(blocks, "", self.section_numbers))

    def _strips(
        self, blocks: Sequence[Block], prefix: str, numbers: Iterator[int]
    ) -> Iterator[Strip]:
        for block in blocks:
            match block:
                case Section():
                    number = f"{prefix}{next(numbers)}"
                    yield from prose.heading(number, block.title)
                    yield from self._strips(block.blocks, f"{number}.", count(1))
                case Paragraph():
                    strips = prose.paragraph(block)
                    strips[-1].keep_with_next = block.text.endswith(":")
                    yield from strips
                case Bullets():
                    yield from prose.bullets(block)
                case Facts():
                    yield from prose.facts(block)
                case Grid():
                    yield from table(block, f"Table {next(self._table_numbers)}")
                case _:
                    yield from figure(block, f"Figure {next(self._figure_numbers)}")
