"""A drawing as an SVG image, with its text set in the reader's system font."""

from io import StringIO
from typing import Any

from reportlab.graphics import renderSVG
from reportlab.graphics.shapes import Drawing
from reportlab.lib.colors import Color

from evenhand.presentation.fonts import BOLD, ITALIC, REGULAR, printable

_PIXELS_PER_POINT = 1.5
_FAMILY = "system-ui, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
_SYSTEM_FONTS = {
    REGULAR: {"family": _FAMILY},
    BOLD: {"family": _FAMILY, "weight": "600"},
    ITALIC: {"family": _FAMILY, "style": "italic"},
}


class _BrowserCanvas(renderSVG.SVGCanvas):
    def drawString(  # type: ignore[override]
        self, s: str, x: float, y: float, *, text_anchor: str, **options: Any
    ) -> None:
        # ReportLab would align by the PDF font's widths, and truncates twice the baseline.
        options["text-anchor"] = text_anchor
        super().drawString(s, x, round(2 * y) / 2, **options)

    def setFillColor(self, color: Color | None) -> None:
        super().setFillColor(color)
        if color:
            # ReportLab truncates to whole percentages, which gives pale grays a cast.
            self.style["fill"] = f"#{color.hexval()[2:]}"


def svg_image(drawing: Drawing, title: str, description: str) -> str:
    canvas = _BrowserCanvas(
        (drawing.width, drawing.height),
        fontHacks=_SYSTEM_FONTS,
        svgAttrs={
            "width": str(round(drawing.width * _PIXELS_PER_POINT)),
            "height": str(round(drawing.height * _PIXELS_PER_POINT)),
            "role": "img",
            # A notebook may have a dark theme.
            "style": "background: white",
        },
    )
    for tag, text in (("title", title), ("desc", description)):
        canvas.svg.getElementsByTagName(tag)[0].firstChild.data = printable(text)
    renderSVG.draw(drawing, canvas)  # type: ignore[arg-type]
    file = StringIO()
    canvas.save(file)
    return file.getvalue()
