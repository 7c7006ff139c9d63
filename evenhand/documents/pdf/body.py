"""Blocks as strips, with sections, tables and figures numbered in order."""

from collections.abc import Iterator, Sequence
from itertools import count

from evenhand.documents.pdf import prose
from evenhand.documents.pdf.figures import figure
from evenhand.documents.pdf.strips import HEIGHT, Strip, height_of, kept
from evenhand.documents.pdf.tables import table
from evenhand.presentation.blocks import Block, Bullets, Facts, Grid, Paragraph, Section


class Body:
    def __init__(self, *, brief: bool = False) -> None:
        self._brief = brief
        self.section_numbers = count(1)
        self._table_numbers = count(1)
        self._figure_numbers = count(1)

    def lay_out(self, blocks: Sequence[Block]) -> list[Strip]:
        return list(self._strips(blocks, "", self.section_numbers))

    def _strips(
        self, blocks: Sequence[Block], prefix: str, numbers: Iterator[int]
    ) -> Iterator[Strip]:
        for index, block in enumerate(blocks):
            match block:
                case Section():
                    yield from self._section(block, f"{prefix}{next(numbers)}")
                case Paragraph():
                    strips = prose.paragraph(block)
                    introduces = index == 0 and len(blocks) > 1 and isinstance(blocks[1], Grid)
                    strips[-1].keep_with_next = introduces or block.text.endswith(":")
                    yield from strips
                case Bullets():
                    yield from prose.bullets(block)
                case Facts():
                    yield from prose.facts(block)
                case Grid():
                    yield from table(block, f"Table {next(self._table_numbers)}", brief=self._brief)
                case _:
                    yield from figure(block, f"Figure {next(self._figure_numbers)}")

    def _section(self, section: Section, number: str) -> list[Strip]:
        strips = prose.heading(number, section.title, brief=self._brief)
        strips += self._strips(section.blocks, f"{number}.", count(1))
        # A minor section, such as one job's tables, is best read on one page.
        if number.count(".") > 1 and height_of(strips) - strips[0].space_above <= HEIGHT:
            kept(strips)
        strips[-1].keep_with_next = False
        return strips
