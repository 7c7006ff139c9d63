"""What is painted on a page. Positions are in points from the top left of the mark's strip."""

from dataclasses import dataclass
from io import BytesIO

from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Drawing
from reportlab.lib.colors import Color
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from evenhand.presentation.fonts import runs
from evenhand.presentation.typesetting import Style


@dataclass(frozen=True)
class Text:
    x: float
    baseline: float
    line: str
    style: Style

    def paint(self, canvas: Canvas, left: float, top: float) -> None:
        text = canvas.beginText(left + self.x, top - self.baseline)
        text.setFillColor(self.style.color)
        for font, piece in runs(self.line, self.style.font):
            text.setFont(font, self.style.size)
            text.textOut(piece)
        canvas.drawText(text)


@dataclass(frozen=True)
class Box:
    """A filled rectangle. A thin one is a rule."""

    x: float
    y: float
    width: float
    height: float
    color: Color

    def paint(self, canvas: Canvas, left: float, top: float) -> None:
        canvas.setFillColor(self.color)
        canvas.rect(left + self.x, top - self.y, self.width, -self.height, stroke=0, fill=1)


@dataclass(frozen=True)
class Figure:
    drawing: Drawing

    def paint(self, canvas: Canvas, left: float, top: float) -> None:
        renderPDF.draw(self.drawing, canvas, left, top - self.drawing.height)


@dataclass(frozen=True)
class Picture:
    """A PNG, as large as fits its area, against the area's right side."""

    x: float
    width: float
    height: float
    png: bytes

    def paint(self, canvas: Canvas, left: float, top: float) -> None:
        canvas.drawImage(
            ImageReader(BytesIO(self.png)),
            left + self.x,
            top - self.height,
            self.width,
            self.height,
            preserveAspectRatio=True,
            anchor="e",
        )


@dataclass(frozen=True)
class Link:
    """An area that leads to a section."""

    width: float
    height: float
    number: str

    def paint(self, canvas: Canvas, left: float, top: float) -> None:
        area = (left, top - self.height, left + self.width, top)
        # PDF/A wants every annotation marked as printable.
        canvas.linkAbsolute("", self.number, area, Border="[0 0 0]", F=4)


@dataclass(frozen=True)
class Bookmark:
    """The place where a section begins."""

    number: str
    title: str

    @property
    def heading(self) -> str:
        return f"{self.number} {self.title}"

    @property
    def depth(self) -> int:
        return self.number.count(".")

    def paint(self, canvas: Canvas, left: float, top: float) -> None:
        canvas.bookmarkHorizontalAbsolute(self.number, top + 12)
        canvas.addOutlineEntry(self.heading, self.number, self.depth, closed=True)


Mark = Text | Box | Figure | Picture | Link | Bookmark
