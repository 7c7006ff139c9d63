"""What comes before the sections: the title and the contents."""

from collections.abc import Sequence

from evenhand.documents.document import Document
from evenhand.documents.pdf.marks import Bookmark, Box, Link, Picture
from evenhand.documents.pdf.strips import WIDTH, Cell, Strip, kept, row
from evenhand.presentation.figures import long_date
from evenhand.presentation.fonts import BOLD
from evenhand.presentation.typesetting import ACCENT, LINE, MUTED, Style

_LOGO_WIDTH, _LOGO_HEIGHT = 160, 38
# Each level's number stands under the titles of the level above.
_INDENTS = (0, 22, 52, 92)


def title_block(document: Document) -> list[Strip]:
    room = WIDTH - (_LOGO_WIDTH + 16 if document.logo else 0)
    strips = []
    if document.issuer:
        strips += row([Cell(document.issuer, Style(12, BOLD, ACCENT), 0, room)], leading=16)
    strips += row([Cell(long_date(document.dated), Style(9.5, color=MUTED))], leading=14)
    if document.logo:
        logo = Picture(WIDTH - _LOGO_WIDTH, _LOGO_WIDTH, _LOGO_HEIGHT, document.logo)
        strips[0].marks.append(logo)
        strips[-1].height += max(0, _LOGO_HEIGHT - sum(strip.height for strip in strips))
    size = 25 if len(document.title) <= 70 else 18
    strips += row([Cell(document.title, Style(size, BOLD))], leading=size * 1.15, space_above=14)
    if document.subtitle:
        strips += row([Cell(document.subtitle, Style(13, color=MUTED))], leading=17, space_above=3)
    return [*strips, Strip(6, [Box(0, 0, WIDTH, 1.5, ACCENT)], space_above=10)]


def contents(entries: Sequence[tuple[Bookmark, int]]) -> list[Strip]:
    """List sections and their subsections, each with its page number."""
    strips = kept(row([Cell("Contents", Style(15, BOLD))], leading=19, space_above=26))
    strips += kept([Strip(6, [Box(0, 0, WIDTH, 0.8, ACCENT)], space_above=4)])
    for bookmark, page in entries:
        inner = bookmark.depth > 0
        style = Style(9.5) if inner else Style(10, BOLD)
        left, indent = _INDENTS[bookmark.depth : bookmark.depth + 2]
        cells = [
            Cell(bookmark.number, Style(style.size, style.font, ACCENT), left),
            Cell(bookmark.title, style, indent, WIDTH - indent - 40),
            Cell(str(page), style, right_aligned=True),
        ]
        lines = row(cells, leading=13, padding=1.5, space_above=0 if inner else 4)
        for line in lines:
            line.marks.append(Link(WIDTH, line.height, bookmark.number))
        if len(lines) == 1:
            start = indent + style.width(bookmark.title) + 6
            lines[0].marks.append(Box(start, 11, WIDTH - 22 - start, 0.4, LINE))
        strips += lines
    return strips
