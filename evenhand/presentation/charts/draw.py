"""Any chart as a drawing for the PDF, or as an image for a page."""

from reportlab.graphics.shapes import Drawing

from evenhand.presentation.blocks import (
    Chart,
    DistributionChart,
    HeatMap,
    LineChart,
    RatioChart,
    ReliabilityChart,
)
from evenhand.presentation.charts.distributions import draw_distributions
from evenhand.presentation.charts.heat_map import draw_heat_map
from evenhand.presentation.charts.image import svg_image
from evenhand.presentation.charts.lines import draw_lines
from evenhand.presentation.charts.ratios import draw_ratios
from evenhand.presentation.charts.reliability import draw_reliability
from evenhand.presentation.charts.sheet import Sheet

_IMAGE_WIDTH, _PHONE_WIDTH = 560, 240


def draw(chart: Chart, width: float) -> Drawing:
    """Draw a chart without its title, which is the caption's to give."""
    return _draw_on(Sheet(width), chart)


def svg(chart: Chart, *, for_phone: bool = False) -> str:
    """Return an SVG file. Show it with <img>: the ids in two of them would collide inline."""
    sheet = Sheet(_PHONE_WIDTH if for_phone else _IMAGE_WIDTH, for_browser=True)
    return svg_image(_draw_on(sheet, chart), chart.title, chart.description)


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
        case LineChart():
            return draw_lines(chart, sheet)
