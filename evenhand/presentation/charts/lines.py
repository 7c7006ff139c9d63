"""Curves or scattered points, with intervals, limits and shaded ranges."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, groupby

from reportlab.graphics.shapes import Drawing
from reportlab.lib.colors import Color, HexColor, linearlyInterpolatedColor

from evenhand.presentation.blocks import Curve, CurvePoint, Limit, LineChart
from evenhand.presentation.charts.panels import Panel
from evenhand.presentation.charts.scale import Scale, round_step
from evenhand.presentation.charts.sheet import SMALL, Sheet
from evenhand.presentation.fonts import BOLD
from evenhand.presentation.typesetting import ACCENT, FAINT, FLAG, INK, LINE, MUTED, WHITE, Style

_TOP, _BOTTOM, _LEFT, _RIGHT = 20, 150, 34, 10
_COLORS = (ACCENT, HexColor("#6b4c9a"), MUTED, HexColor("#2f6db3"))
_SHADE = HexColor("#dde6f3")
_POINT_LABEL = Style(7.5)
_AXIS_TITLE = Style(7.5, BOLD, MUTED)

Sample = Callable[[float, float], None]


def draw_lines(chart: LineChart, sheet: Sheet) -> Drawing:
    panel = _panel(chart, sheet)
    for low, high in chart.shaded:
        left = panel.x(low)
        sheet.box(left, _TOP, max(1, panel.x(high) - left), _BOTTOM - _TOP, _SHADE)
    colored = list(zip(chart.series, cycle(_COLORS)))
    for curve, color in colored:
        _draw_intervals(curve, color, sheet, panel)
    _draw_axes(chart, sheet, panel)
    for limit in chart.limits:
        _draw_limit(limit, sheet, panel)
    for curve, color in colored:
        _draw_curve(curve, color, sheet, panel)
    _draw_labels([point for curve in chart.series for point in _defined(curve)], sheet, panel)

    x, y = 0.0, _BOTTOM + 37.0
    for text, sample in _key(chart, colored, sheet):
        [line] = sheet.fit(text, SMALL, sheet.width - 18) or [""]
        width = sheet.measure(line, SMALL) + 18
        if x and x + width > sheet.width:
            x, y = 0, y + 12
        sample(x, y)
        sheet.text(x + 18, y, line, SMALL)
        x += width + 12
    return sheet.finish(y + 7)


def _defined(curve: Curve) -> list[CurvePoint]:
    return [point for point in curve.points if point.y is not None]


def _place(point: CurvePoint, panel: Panel) -> tuple[float, float]:
    return panel.x(point.x), panel.y(point.y or 0)


def _panel(chart: LineChart, sheet: Sheet) -> Panel:
    points = [point for curve in chart.series for point in curve.points]
    across = [point.x for point in points] + [one.value for one in chart.limits if one.upright]
    heights = [point.y for point in points if point.y is not None]
    heights += [end for point in points for end in point.interval or ()]
    heights += [one.value for one in chart.limits if not one.upright]
    left, right = min(across, default=0), max(across, default=1)
    if any(curve.style != "line" for curve in chart.series):
        left, right = left - (right - left) / 25, right + (right - left) / 25
    low, high = min(heights, default=0), max(heights, default=1)
    step = round_step(high - low or abs(high) or 1, 6)
    low, high = math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step
    return Panel(
        x=Scale(left, right, _LEFT, sheet.width - _RIGHT),
        y=Scale(low, max(high, low + step), _BOTTOM, _TOP),
    )


def _draw_axes(chart: LineChart, sheet: Sheet, panel: Panel) -> None:
    x, y = panel.x, panel.y
    for value, label in y.ticks(7):
        sheet.line((x.start, y(value)), (x.end, y(value)), LINE, 0.4)
        shown = f"{value * 100:.4g}%" if chart.y_percent else label
        sheet.text(x.start - 4, y(value), shown, SMALL, "end")
    sheet.line((x.start, _BOTTOM), (x.end, _BOTTOM), FAINT)
    free_from = 0.0
    for value, label in chart.x_labels or x.ticks(10):
        half = sheet.measure(label, SMALL) / 2
        if x(value) - half >= free_from and x(value) + half <= sheet.width:
            sheet.line((x(value), _BOTTOM), (x(value), _BOTTOM + 2.5), FAINT, 0.4)
            sheet.text(x(value), _BOTTOM + 9, label, SMALL, "middle")
            free_from = x(value) + half + 8
    y_title, x_title = (
        sheet.fit(title, _AXIS_TITLE, x.end - x.start) for title in (chart.y_title, chart.x_title)
    )
    sheet.lines_of_text(0, 6, y_title, _AXIS_TITLE)
    sheet.lines_of_text((x.start + x.end) / 2, _BOTTOM + 21, x_title, _AXIS_TITLE, "middle")


def _draw_limit(limit: Limit, sheet: Sheet, panel: Panel) -> None:
    x, y = panel.x(limit.value), panel.y(limit.value)
    if limit.upright:
        sheet.line((x, _TOP), (x, _BOTTOM), MUTED, 0.8)
    else:
        sheet.line((panel.x.start, y), (panel.x.end, y), INK, 0.8, dashed=True)


def _pale(color: Color) -> Color:
    return linearlyInterpolatedColor(WHITE, color, 0, 1, 0.16)


def _unbroken(curve: Curve, has: Callable[[CurvePoint], bool]) -> list[list[CurvePoint]]:
    if curve.style == "dots":
        return [[point] for point in curve.points if has(point)]
    return [list(run) for kept, run in groupby(curve.points, has) if kept]


def _draw_intervals(curve: Curve, color: Color, sheet: Sheet, panel: Panel) -> None:
    for run in _unbroken(curve, lambda point: point.interval is not None):
        lows, highs = (
            [(panel.x(one.x), panel.y(one.interval[end])) for one in run if one.interval]
            for end in (0, 1)
        )
        if len(run) > 1:
            sheet.area([*lows, *reversed(highs)], _pale(color))
        else:
            sheet.line(lows[0], highs[0], _pale(color), 4)


def _draw_curve(curve: Curve, color: Color, sheet: Sheet, panel: Panel) -> None:
    for run in _unbroken(curve, lambda point: point.y is not None):
        if len(run) > 1:
            sheet.curve((_place(point, panel) for point in run), color, 1.2)
        for point in run:
            if point.flagged:
                sheet.symbol(*_place(point, panel), "diamond", FLAG, 2.6)
            elif curve.style != "line" or len(run) == 1:
                sheet.symbol(*_place(point, panel), "dot", color, 2.6 if len(run) == 1 else 1.7)


def _draw_labels(points: Sequence[CurvePoint], sheet: Sheet, panel: Panel) -> None:
    """From the top down, each label moves below any that it would cover."""
    taken: list[tuple[float, float, float]] = []
    for point in sorted((one for one in points if one.label), key=lambda one: -(one.y or 0)):
        x, y = _place(point, panel)
        lines = sheet.fit(point.label, _POINT_LABEL, sheet.width / 3)
        width = sheet.measure("".join(lines), _POINT_LABEL)
        rightward = x + 6 + width <= sheet.width
        left = x + 6 if rightward else x - 6 - width
        for other_left, other_right, other_y in sorted(taken, key=lambda one: one[2]):
            if left < other_right and other_left < left + width and abs(y - other_y) < 9:
                y = other_y + 9
        taken.append((left, left + width, y))
        if rightward:
            sheet.lines_of_text(x + 6, y, lines, _POINT_LABEL)
        else:
            sheet.lines_of_text(x - 6, y, lines, _POINT_LABEL, "end")


def _key(
    chart: LineChart, colored: list[tuple[Curve, Color]], sheet: Sheet
) -> Iterator[tuple[str, Sample]]:
    def stroke(x: float, y: float, *, color: Color, weight: float, dashed: bool = False) -> None:
        sheet.line((x, y), (x + 13, y), color, weight, dashed=dashed)

    def dot(x: float, y: float, *, color: Color) -> None:
        sheet.symbol(x + 6.5, y, "dot", color, 2.6)

    for curve, color in colored:
        line = partial(stroke, color=color, weight=1.2)
        yield curve.label, partial(dot, color=color) if curve.style == "dots" else line
    points = [point for curve in chart.series for point in curve.points]
    if any(point.interval for point in points):
        yield chart.interval_text, lambda x, y: sheet.box(x, y - 3.5, 13, 7, _pale(ACCENT))
    if any(point.flagged for point in points):
        yield chart.flagged_text, lambda x, y: sheet.symbol(x + 6.5, y, "diamond", FLAG, 2.6)
    for limit in chart.limits:
        if limit.upright:
            yield limit.text, lambda x, y: sheet.line((x + 9, y - 4), (x + 9, y + 4), MUTED, 0.8)
        else:
            yield limit.text, partial(stroke, color=INK, weight=0.8, dashed=True)
    if chart.shaded:
        yield chart.shaded_text, lambda x, y: sheet.box(x, y - 3.5, 13, 7, _SHADE)
