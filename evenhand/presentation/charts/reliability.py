"""How often each group had the favorable true outcome, at each level of score."""

from reportlab.graphics.shapes import Drawing

from evenhand.presentation.blocks import ReliabilityChart
from evenhand.presentation.charts.panels import draw_panels
from evenhand.presentation.charts.sheet import SMALL, Sheet
from evenhand.presentation.typesetting import ACCENT, INK, LINE

# Beyond this, the other groups' curves are a tangle that helps no comparison.
_MOST_COMPARED = 4


def draw_reliability(chart: ReliabilityChart, sheet: Sheet) -> Drawing:
    scores = [score for series in chart.series for score, _ in series.points]
    if chart.diagonal or not scores:
        scores += [0, 1]
    panels, bottom = draw_panels(
        sheet,
        [series.label for series in chart.series],
        x_range=(min(scores), max(scores)),
        highest_share=1,
        height=110 if len(chart.series) <= 2 else 74,
    )
    compared = chart.series if 1 < len(chart.series) <= _MOST_COMPARED else ()
    for series, panel in zip(chart.series, panels, strict=True):
        for other in compared:
            if other is not series and len(other.points) > 1:
                sheet.curve(((panel.x(a), panel.y(b)) for a, b in other.points), LINE, 0.8)
        if chart.diagonal:
            sheet.line((panel.x(0), panel.y(0)), (panel.x(1), panel.y(1)), INK, 0.6, dashed=True)
        places = [(panel.x(score), panel.y(share)) for score, share in series.points]
        if len(places) > 1:
            sheet.curve(places, ACCENT, 1.2)
        for place in places:
            sheet.symbol(*place, "dot", ACCENT, 1.9)

    x, y = 0.0, bottom + 3
    key = [("Share with the favorable true outcome, by score", ACCENT, 1.2)]
    if compared:
        key.append(("Other groups", LINE, 0.8))
    if chart.diagonal:
        key.append(("Perfect calibration", INK, 0.6))
    sheet.symbol(6.5, y, "dot", ACCENT, 1.9)
    for meaning, color, weight in key:
        sheet.line((x, y), (x + 13, y), color, weight, dashed=color is INK)
        sheet.text(x + 18, y, meaning, SMALL)
        x += sheet.measure(meaning, SMALL) + 32
    return sheet.finish(y + 7)
