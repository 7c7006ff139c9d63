"""A histogram of scores for each group."""

from bisect import bisect_right

from reportlab.graphics.shapes import Drawing
from reportlab.lib.colors import HexColor

from evenhand.presentation.blocks import DistributionChart
from evenhand.presentation.charts.panels import draw_panels
from evenhand.presentation.charts.scale import round_up
from evenhand.presentation.charts.sheet import SMALL, Sheet
from evenhand.presentation.typesetting import INK

# Light enough for the dashed marker to show against it.
_BAR = HexColor("#74a7ab")
_LONE_BAR_WIDTH = 16


def draw_distributions(chart: DistributionChart, sheet: Sheet) -> Drawing:
    edges = chart.edges or (0.0,)
    shares = [share for series in chart.series for _, share in series.points]
    extent = (*edges, *(() if chart.marker is None else (chart.marker,)))
    panels, bottom = draw_panels(
        sheet,
        [series.label for series in chart.series],
        x_range=(min(extent), max(extent)),
        highest_share=2 * round_up(max([0.02, *shares]) / 2, 5),
        height=64 if len(chart.series) <= 2 else 46,
    )
    for series, panel in zip(chart.series, panels, strict=True):
        for edge, share in series.points:
            if not share:
                continue
            upper = edges[min(bisect_right(edges, edge), len(edges) - 1)]
            left, width = panel.x(edge), panel.x(upper) - panel.x(edge)
            if width <= 0:
                left, width = left - _LONE_BAR_WIDTH / 2, _LONE_BAR_WIDTH
            gap = min(0.8, width / 5)
            top = panel.y(share)
            sheet.box(left + gap / 2, top, width - gap, panel.y.start - top, _BAR)
        if chart.marker is not None:
            x = panel.x(chart.marker)
            sheet.line((x, panel.y.end - 2), (x, panel.y.start), INK, 0.8, dashed=True)

    y = bottom + 3
    key = "Share of each group, by score"
    sheet.box(1, y - 3.5, 7, 7, _BAR)
    sheet.text(13, y, key, SMALL)
    if chart.marker is not None:
        x = sheet.measure(key, SMALL) + 27
        sheet.line((x, y), (x + 13, y), INK, 0.8, dashed=True)
        sheet.text(x + 18, y, sheet.fit(chart.marker_text, SMALL, sheet.width - x - 18)[0], SMALL)
    return sheet.finish(y + 7)
