"""Ratios with their intervals, against the benchmark."""

import math
from dataclasses import replace

from reportlab.graphics.shapes import Drawing

from evenhand.presentation.blocks import RatioChart, RatioPoint
from evenhand.presentation.charts.scale import Scale, round_up
from evenhand.presentation.charts.sheet import LABEL, LEADING, SMALL, Sheet
from evenhand.presentation.charts.symbols import draw_symbol, draw_symbol_key
from evenhand.presentation.fonts import BOLD, ITALIC
from evenhand.presentation.typesetting import ACCENT, FAINT, FLAG, INK, LINE, MUTED, WASH, Style

_TOP = 16
# A small group's interval can be vast. Past this it ends in an arrow, so the rest stay readable.
_WIDEST_INTERVAL = 1.4
_FLAGGED = replace(LABEL, font=BOLD, color=FLAG)


def draw_ratios(chart: RatioChart, sheet: Sheet) -> Drawing:
    points = chart.points
    longest = max((sheet.measure(point.label, LABEL) for point in points), default=0)
    label_width = min(longest, sheet.width * 0.42)
    values = [sheet.measure(point.text, _FLAGGED) for point in points if point.ratio is not None]
    value_width = min(max(values, default=0), sheet.width * 0.2)
    axis = Scale(0, _axis_end(chart), label_width + 14, sheet.width - value_width - 16)
    labels = [sheet.fit(point.label, LABEL, label_width, most=3) for point in points]
    heights = [len(lines) * LEADING + (10 if len(points) <= 4 else 6) for lines in labels]
    bottom = _TOP + sum(heights) + 4

    _draw_axis(chart, sheet, axis, bottom)
    top = _TOP + 2.0
    for point, lines, height in zip(points, labels, heights, strict=True):
        y = top + height / 2
        if point.ratio is None:
            sheet.lines_of_text(0, y, lines, replace(LABEL, color=MUTED))
            reason = Style(8, ITALIC, MUTED)
            room = sheet.width - axis.start - 6
            sheet.text(axis.start + 6, y, sheet.fit(point.text, reason, room)[0], reason)
        else:
            sheet.lines_of_text(0, y, lines, LABEL)
            _draw_interval(point, sheet, axis, y)
            draw_symbol(point, sheet, axis(point.ratio), y)
            value = _FLAGGED if point.flagged else LABEL
            sheet.text(sheet.width, y, sheet.fit(point.text, value, value_width)[0], value, "end")
        top += height
    _draw_key(chart, sheet, bottom + 25)
    return sheet.finish(bottom + 32)


def _axis_end(chart: RatioChart) -> float:
    ratios = [p.ratio for p in chart.points if p.ratio is not None and math.isfinite(p.ratio)]
    highs = [min(p.high, _WIDEST_INTERVAL) for p in chart.points if p.high is not None]
    return round_up(max(1.0, chart.benchmark, *ratios, *highs), 8)


def _draw_axis(chart: RatioChart, sheet: Sheet, axis: Scale, bottom: float) -> None:
    benchmark = axis(chart.benchmark)
    sheet.box(axis.start, _TOP, benchmark - axis.start, bottom - _TOP, WASH)
    for value, label in axis.ticks(8):
        sheet.line((axis(value), _TOP), (axis(value), bottom + 2), LINE, 0.4)
        sheet.text(axis(value), bottom + 9, label, SMALL, "middle")
    sheet.line((axis(1), _TOP), (axis(1), bottom), FAINT)
    sheet.line((axis.start, bottom), (axis.end, bottom), FAINT)
    sheet.line((benchmark, _TOP - 3), (benchmark, bottom), INK, 0.8, dashed=True)
    sheet.text(benchmark, 6, f"Benchmark {chart.benchmark_text}", Style(7.5, BOLD), "middle")


def _draw_interval(point: RatioPoint, sheet: Sheet, axis: Scale, y: float) -> None:
    if point.low is None and point.high is None:
        return
    color = FLAG if point.flagged else ACCENT
    low, high = axis(point.low or 0), axis(math.inf if point.high is None else point.high)
    runs_on = point.high is None or point.high > axis.high
    sheet.line((low, y), (high, y), color, 1.1)
    sheet.line((low, y - 2.2), (low, y + 2.2), color, 0.9)
    if runs_on:
        sheet.symbol(high + 4.5, y, "arrow_right", color)
    else:
        sheet.line((high, y - 2.2), (high, y + 2.2), color, 0.9)


def _draw_key(chart: RatioChart, sheet: Sheet, y: float) -> None:
    drawn = [point for point in chart.points if point.ratio is not None]
    x = draw_symbol_key(drawn, sheet, y)
    if any(point.low is not None or point.high is not None for point in drawn):
        sample = RatioPoint(label="", text="", low=0, high=1)
        _draw_interval(sample, sheet, Scale(0, 1, x + 1, x + 17), y)
        runs_on = any(
            point.low is not None and (point.high is None or point.high > _axis_end(chart))
            for point in drawn
        )
        meaning = "Interval" + (" (an arrow means it runs on)" if runs_on else "")
        sheet.text(x + 22, y, meaning, SMALL)
