"""The signature page: what each signer affirms, and an empty box for the signature."""

from collections.abc import Sequence

from evenhand.documents.document import SignatureBox, SignatureSlot
from evenhand.documents.pdf.marks import Box
from evenhand.documents.pdf.pages import Page
from evenhand.documents.pdf.prose import heading, paragraph
from evenhand.documents.pdf.strips import MARGIN, Cell, Strip, kept, row
from evenhand.presentation.blocks import Paragraph
from evenhand.presentation.fonts import BOLD
from evenhand.presentation.typesetting import FAINT, Style

_BOX_WIDTH, _BOX_HEIGHT = 338, 58
# The signature field reaches this far past the outline, so that a stamp covers it.
_BLEED = 1


def signature_section(
    slots: Sequence[SignatureSlot], number: str, *, brief: bool = False
) -> list[Strip]:
    strips = heading(number, "Signatures", brief=brief)
    for slot in slots:
        strips += kept(
            row([Cell(slot.title, Style(10.5 if brief else 12, BOLD))], leading=15, space_above=20)
        )
        strips += kept(paragraph(Paragraph(text=slot.statement)))
        strips.append(_box(slot.role))
    return strips


def signature_boxes(pages: Sequence[Page]) -> tuple[SignatureBox, ...]:
    left, right = MARGIN - _BLEED, MARGIN + _BOX_WIDTH + _BLEED
    return tuple(
        SignatureBox(
            role=strip.signature,
            page=index,
            corners=(left, round(top) - _BOX_HEIGHT - _BLEED, right, round(top) + _BLEED),
        )
        for index, page in enumerate(pages)
        for top, strip in page.placed
        if strip.signature
    )


def _box(role: str) -> Strip:
    return Strip(
        _BOX_HEIGHT,
        [
            *(Box(0, y, _BOX_WIDTH, 0.5, FAINT) for y in (0, _BOX_HEIGHT - 0.5)),
            *(Box(x, 0, 0.5, _BOX_HEIGHT, FAINT) for x in (0, _BOX_WIDTH - 0.5)),
        ],
        space_above=10,
        signature=role,
    )
