"""A surface to draw a chart on, measured in points from its top left corner."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from reportlab.graphics.shapes import Circle, Drawing, Polygon, PolyLine, Rect, Shape, String
from reportlab.lib.colors import Color

from evenhand.presentation.fonts import printable, runs
from evenhand.presentation.typesetting import MUTED, WHITE, Style

Anchor = Literal["start", "middle", "end"]
Symbol = Literal["dot", "square", "diamond", "arrow_right"]

LABEL = Style(8.5)
SMALL = Style(7.5, color=MUTED)
LEADING = 10
# A browser uses its system font. DejaVu Sans, the widest of those, is this much wider than ours.
_SYSTEM_FONT_SLACK = 1.3

_OUTLINES: dict[Symbol, Sequence[tuple[float, float]]] = {
    "square": ((-1, -1), (1, -1), (1, 1), (-1, 1)),
    "diamond": ((0, -1.4), (1.4, 0), (0, 1.4), (-1.4, 0)),
    "arrow_right": ((0, 0), (-1.6, 0.9), (-1.6, -0.9)),
}


class Sheet:
    def __init__(self, width: float, *, for_browser: bool = False) -> None:
        self.width = width
        self._for_browser = for_browser
        self._shapes: list[Shape] = []

    def measure(self, text: str, style: Style) -> float:
        return self._widened(style).width(printable(text))

    def fit(self, text: str, style: Style, width: float, most: int = 1) -> list[str]:
        return self._widened(style).abridge(text, width + 0.01, most)

    def text(self, x: float, y: float, text: str, style: Style, anchor: Anchor = "start") -> None:
        """Write one line, centered vertically on y."""
        line = printable(text)
        pieces = [(style.font, line)] if self._for_browser else list(runs(line, style.font))
        if len(pieces) > 1:
            x -= style.width(line) * {"start": 0, "middle": 0.5, "end": 1}[anchor]
            anchor = "start"
        for font, piece in pieces:
            self._shapes.append(
                String(
                    x,
                    -y - style.size * 0.33,
                    piece,
                    fontName=font,
                    fontSize=style.size,
                    fillColor=style.color,
                    textAnchor=anchor,
                )
            )
            x += style.width(piece)

    def lines_of_text(
        self, x: float, y: float, lines: Sequence[str], style: Style, anchor: Anchor = "start"
    ) -> None:
        """Write several lines, centered vertically on y."""
        for index, line in enumerate(lines):
            self.text(x, y + (index - (len(lines) - 1) / 2) * LEADING, line, style, anchor)

    def line(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        color: Color,
        weight: float = 0.5,
        *,
        dashed: bool = False,
    ) -> None:
        # A Line becomes a closed path in SVG, whose way back fills the gaps between dashes.
        self.curve((start, end), color, weight, dashed=dashed)

    def curve(
        self,
        points: Iterable[tuple[float, float]],
        color: Color,
        weight: float,
        *,
        dashed: bool = False,
    ) -> None:
        flat = [value for x, y in points for value in (x, -y)]
        dashes = [3, 2] if dashed else []
        self._shapes.append(
            PolyLine(flat, strokeColor=color, strokeWidth=weight, strokeDashArray=dashes)
        )

    def area(self, outline: Iterable[tuple[float, float]], fill: Color) -> None:
        shape = Polygon([value for x, y in outline for value in (x, -y)])
        shape.fillColor, shape.strokeColor = fill, None
        self._shapes.append(shape)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: Color | None,
        outline: Color | None = None,
    ) -> None:
        box = Rect(x, -y - height, width, height)
        box.fillColor, box.strokeColor, box.strokeWidth = fill, outline, 0.5
        self._shapes.append(box)

    def symbol(
        self,
        x: float,
        y: float,
        kind: Symbol,
        color: Color,
        size: float = 3,
        *,
        hollow: bool = False,
    ) -> None:
        shape: Circle | Polygon
        if kind == "dot":
            shape = Circle(x, -y, size)
        else:
            corners = _OUTLINES[kind]
            shape = Polygon([value for a, b in corners for value in (x + a * size, b * size - y)])
        shape.fillColor = WHITE if hollow else color
        shape.strokeColor = color if hollow else None
        shape.strokeWidth = 1.1
        self._shapes.append(shape)

    def finish(self, height: float) -> Drawing:
        drawing = Drawing(self.width, round(height), *self._shapes)
        drawing.translate(0, round(height))
        return drawing

    def _widened(self, style: Style) -> Style:
        return replace(style, size=style.size * _SYSTEM_FONT_SLACK) if self._for_browser else style
