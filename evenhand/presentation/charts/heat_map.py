"""Ratios for two crossed attributes. The lower the ratio, the darker its cell."""

import math
from dataclasses import replace

from reportlab.graphics.shapes import Drawing
from reportlab.lib.colors import Color, HexColor, linearlyInterpolatedColor

from evenhand.presentation.blocks import HeatMap, RatioPoint
from evenhand.presentation.charts.sheet import LABEL, LEADING, SMALL, Sheet
from evenhand.presentation.charts.symbols import draw_symbol, draw_symbol_key
from evenhand.presentation.fonts import BOLD, ITALIC
from evenhand.presentation.typesetting import FLAG_TINT, INK, LINE, MUTED, WASH, Style

_NARROWEST_CELL = 72
_WIDEST_CELL = 190
_GAP = 2
_HEADING = Style(8, BOLD, MUTED)
_DEEP_FLAG = HexColor("#e3a25f")
_DEEP_PLAIN = HexColor("#b4bec7")


def draw_heat_map(chart: HeatMap, sheet: Sheet) -> Drawing:
    longest = max((sheet.measure(label, LABEL) for label in chart.row_labels), default=0)
    count = max(1, len(chart.column_labels))
    left = min(longest, sheet.width * (0.42 if count <= 3 else 0.22)) + 12
    bands = math.ceil(count / ((sheet.width - left) // _NARROWEST_CELL))
    across = math.ceil(count / bands)
    pitch = min((sheet.width - left) / across, _WIDEST_CELL)
    row_labels = [sheet.fit(label, LABEL, left - 12, most=3) for label in chart.row_labels]

    y = 0.0
    # Columns that do not fit side by side carry on below.
    for first in range(0, count, across):
        band = slice(first, first + across)
        titles = [
            sheet.fit(each, _HEADING, pitch - 6, most=4) for each in chart.column_labels[band]
        ]
        y += max(map(len, titles), default=0) * LEADING + 4
        for index, lines in enumerate(titles):
            middle = left + (index + 0.5) * pitch
            sheet.lines_of_text(middle, y - 3 - len(lines) * LEADING / 2, lines, _HEADING, "middle")
        for lines, cells in zip(row_labels, chart.cells, strict=True):
            height = max(27, len(lines) * LEADING + 4)
            sheet.lines_of_text(0, y + height / 2, lines, LABEL)
            for index, cell in enumerate(cells[band]):
                x = left + index * pitch + _GAP / 2
                _draw_cell(cell, chart.benchmark, sheet, (x, y, pitch - _GAP, height))
            y += height + _GAP
        y += 8
    marked = [cell for cells in chart.cells for cell in cells if cell.flagged or cell.reference]
    x = draw_symbol_key(marked, sheet, y + 2)
    sheet.text(x, y + 2, "The darker the cell, the lower its ratio.", SMALL)
    return sheet.finish(y + 9)


def _draw_cell(
    cell: RatioPoint, benchmark: float, sheet: Sheet, area: tuple[float, float, float, float]
) -> None:
    x, y, width, height = area
    if cell.ratio is None:
        sheet.box(*area, None, LINE)
        value, count = Style(7.5, ITALIC, MUTED), SMALL
    else:
        sheet.box(*area, _shade(cell.ratio, benchmark, flagged=cell.flagged))
        value, count = Style(9.5, BOLD), replace(SMALL, color=INK)
    center, middle = x + width / 2, y + height / 2
    if cell.label:
        sheet.text(center, middle + 6, sheet.fit(cell.label, count, width - 4)[0], count, "middle")
        middle -= 4.5
    sheet.text(center, middle, sheet.fit(cell.text, value, width - 4)[0], value, "middle")
    if cell.flagged or cell.reference:
        draw_symbol(cell, sheet, x + 7, y + 7)


def _shade(ratio: float, benchmark: float, *, flagged: bool) -> Color:
    if flagged:
        depth = max(0.0, benchmark - ratio) / benchmark
        return linearlyInterpolatedColor(FLAG_TINT, _DEEP_FLAG, 0, 1, min(1, 0.2 + depth))
    return linearlyInterpolatedColor(WASH, _DEEP_PLAIN, 0, 1, max(0.0, 1 - ratio))
