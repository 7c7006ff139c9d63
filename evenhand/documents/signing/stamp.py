"""What a signature field shows, before and after it is signed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from io import BytesIO

from pyhanko.pdf_utils.content import ResourceType
from pyhanko.pdf_utils.generic import IndirectObject, pdf_name
from pyhanko.pdf_utils.layout import BoxConstraints
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.pdf_utils.writer import BasePdfFileWriter
from pyhanko.stamp import BaseStamp, BaseStampStyle
from reportlab.pdfgen.canvas import Canvas

from evenhand.documents.pdf.marks import Box, Text
from evenhand.documents.signing.certificates import Person
from evenhand.documents.signing.declaration import Declaration
from evenhand.presentation.figures import long_date
from evenhand.presentation.fonts import BOLD, ITALIC, REGULAR, require_glyphs, typeface
from evenhand.presentation.typesetting import ACCENT, ACCENT_TINT, FLAG, FLAG_TINT, MUTED, Style

_LEFT, _RIGHT = 12, 8
_SMALL = Style(7.5, color=MUTED)


@dataclass(frozen=True, kw_only=True)
class StampStyle(BaseStampStyle):
    person: Person
    declaration: Declaration
    signed_at: datetime
    border_width: int = 0

    def create_stamp(
        self, writer: BasePdfFileWriter, box: BoxConstraints, text_params: dict
    ) -> BaseStamp:
        return _Stamp(writer, self, box)


def require_stampable(person: Person, declaration: Declaration) -> None:
    for text in (person.name, person.organization, declaration.conditions):
        require_glyphs(text)


class _Stamp(BaseStamp):
    def _render_inner_content(self) -> list[bytes]:
        require_stampable(self.style.person, self.style.declaration)
        width, height = self.box.width, self.box.height
        drawing = _drawn(self._ensure_writer, _marks(self.style, width, height), width, height)
        self.set_resource(ResourceType.XOBJECT, pdf_name("/Stamp"), drawing)
        return [b"/Stamp Do"]


def not_signed(writer: BasePdfFileWriter, width: float, height: float) -> IndirectObject:
    """Signing replaces this. Words on the page itself would stay in its text, under the stamp."""
    words = Text(15, height / 2 + 3, "Not signed", Style(10, ITALIC, MUTED))
    return _drawn(writer, [words], width, height)


def _drawn(
    writer: BasePdfFileWriter, marks: Iterable[Box | Text], width: float, height: float
) -> IndirectObject:
    """Draw with ReportLab, which has the report's own type and embeds it as PDF/A asks."""
    font = typeface(REGULAR).fontName
    canvas = Canvas("", pagesize=(width, height), invariant=True, initialFontName=font)  # type: ignore[arg-type]
    for mark in marks:
        mark.paint(canvas, 0, height)
    return writer.import_page_as_xobject(PdfFileReader(BytesIO(canvas.getpdfdata())))


def _marks(stamp: StampStyle, width: float, height: float) -> Iterator[Box | Text]:
    person, conditions = stamp.person, stamp.declaration.conditions
    color, tint = (FLAG, FLAG_TINT) if conditions else (ACCENT, ACCENT_TINT)
    room = width - _LEFT - _RIGHT
    yield Box(0, 0, width, height, tint)
    yield Box(0, 0, 3, height, color)

    yield Text(_LEFT, 13, stamp.declaration.sentence.partition(":")[0], Style(8.5, BOLD, color))
    moment = stamp.signed_at.astimezone(UTC)
    when = f"{long_date(moment.date())}, {moment:%H:%M} UTC"
    yield Text(width - _RIGHT - _SMALL.width(when), 13, when, _SMALL)

    if conditions:
        signer = ", ".join(filter(None, (person.name, person.organization)))
        yield from _lines(signer, Style(10, BOLD), 25, room)
        yield from _conditions(conditions, room)
    else:
        yield from _lines(person.name, Style(13, BOLD), 29.5, room)
        yield from _lines(person.organization, Style(8.5), 41, room)
        yield from _lines("Signed digitally. Only the PDF file can be verified.", _SMALL, 53, room)


def _conditions(conditions: str, room: float) -> Iterator[Text]:
    style = Style(7.5)
    if len(style.abridge(conditions, room, 4)) <= 3:
        yield from _lines(conditions, style, 36, room, most=3)
    else:
        yield from _lines(conditions, style, 36, room, most=2)
        yield from _lines("The signature’s details hold the full conditions.", _SMALL, 54, room)


def _lines(text: str, style: Style, baseline: float, room: float, most: int = 1) -> Iterator[Text]:
    for number, line in enumerate(style.abridge(text, room, most)):
        yield Text(_LEFT, baseline + number * style.size * 1.2, line, style)
