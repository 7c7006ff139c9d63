"""Any chart as a drawing for the PDF, or as an image for a page."""

from io import StringIO

from reportlab.graphics import renderSVG
from reportlab.graphics.shapes import Drawing

from evenhand.presentation.blocks import (
    Chart,
    DistributionChart,
    HeatMap,
    RatioChart,
    ReliabilityChart,
)
from evenhand.presentation.charts.distributions import draw_distributions
from evenhand.presentation.charts.heat_map import draw_heat_map
from evenhand.presentation.charts.ratios import draw_ratios
from evenhand.presentation.charts.reliability import draw_reliability
from evenhand.presentation.charts.sheet import Sheet
from evenhand.presentation.fonts import BOLD, ITALIC, REGULAR, printable

_IMAGE_WIDTH = 560
_PIXELS_PER_POINT = 1.5
# An image uses the reader's system font. DejaVu Sans, the widest of those, needs this much.
_SYSTEM_FONT_SLACK = 1.3
_FAMILY = "system-ui, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
_SYSTEM_FONTS = {
    REGULAR: {"family": _FAMILY},
    BOLD: {"family": _FAMILY, "weight": "600"},
    ITALIC: {"family": _FAMILY, "style": "italic"},
}


def draw(chart: Chart, width: float) -> Drawing:
    """Draw a chart without its title, which is the caption's to give."""
    return _draw_on(Sheet(width), chart)


def svg(chart: Chart) -> str:
    """Return an SVG file. Show it with <img>: the ids in two of them would collide inline."""
    drawing = _draw_on(Sheet(_IMAGE_WIDTH, text_slack=_SYSTEM_FONT_SLACK), chart)
    canvas = renderSVG.SVGCanvas(
        (drawing.width, drawing.height),
        fontHacks=_SYSTEM_FONTS,
        svgAttrs={
            "width": str(round(drawing.width * _PIXELS_PER_POINT)),
            "height": str(round(drawing.height * _PIXELS_PER_POINT)),
            "role": "img",
        },
    )
    title, description = canvas.svg.childNodes[:2]
    title.firstChild.data = printable(chart.title)
    description.firstChild.data = printable(chart.description)
    renderSVG.draw(drawing, canvas)
    file = StringIO()
    canvas.save(file)
    return file.getvalue()


def _draw_on(sheet: Sheet, chart: Chart) -> Drawing:
    match chart:
        case RatioChart():
            return draw_ratios(chart, sheet)
        case HeatMap():
            return draw_heat_map(chart, sheet)
        case DistributionChart():
            return draw_distributions(chart, sheet)
        case ReliabilityChart():
            return draw_reliability(chart, sheet)
