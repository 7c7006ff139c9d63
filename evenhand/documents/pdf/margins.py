"""The running header and footer. Positions are from the top left of the text area."""

from evenhand.documents.document import Document
from evenhand.documents.pdf.marks import Bookmark, Box, Mark, Text
from evenhand.documents.pdf.strips import HEIGHT, WIDTH
from evenhand.presentation.fonts import BOLD
from evenhand.presentation.typesetting import FLAG, FLAG_TINT, LINE, MUTED, Style

_RUNNING = Style(8, color=MUTED)
_MARKING = Style(8.5, BOLD, FLAG)
_HEADER, _FOOTER = -24, HEIGHT + 26


def margins(document: Document, section: Bookmark | None, number: int, total: int) -> list[Mark]:
    """`section` is the one in which the page opens: it says whose tables these are."""
    marks: list[Mark] = [Box(0, _FOOTER - 12, WIDTH, 0.5, LINE)]
    room = WIDTH
    if document.marking:
        (marking,) = _MARKING.abridge(document.marking, WIDTH * 0.7)
        room -= _MARKING.width(marking) + 14
        marks.append(Box(room, _HEADER - 10.5, WIDTH - room, 15, FLAG_TINT))
        marks.append(Text(room + 7, _HEADER, marking, _MARKING))
    if number > 1:
        title = " · ".join(filter(None, (document.title, section.heading if section else "")))
        marks.append(Text(0, _HEADER, _RUNNING.abridge(title, room - 12)[0], _RUNNING))
    source = " · ".join(filter(None, (document.reference, document.subtitle, document.issuer)))
    marks.append(Text(0, _FOOTER, _RUNNING.abridge(source, WIDTH - 80)[0], _RUNNING))
    place = f"Page {number} of {total}"
    return [*marks, Text(WIDTH - _RUNNING.width(place), _FOOTER, place, _RUNNING)]
