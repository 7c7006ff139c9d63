"""Small multiples: one panel for each group, all on the same axes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from evenhand.presentation.charts.scale import Scale
from evenhand.presentation.charts.sheet import LEADING, SMALL, Sheet
from evenhand.presentation.fonts import BOLD
from evenhand.presentation.typesetting import FAINT, LINE, Style

_TITLE = Style(8, BOLD)
_AXIS_ROOM = 30
_GUTTER = 14


@dataclass(frozen=True)
class Panel:
    x: Scale
    y: Scale


def draw_panels(
    sheet: Sheet,
    titles: Sequence[str],
    *,
    x_range: tuple[float, float],
    highest_share: float,
    height: float,
) -> tuple[list[Panel], float]:
    """Draw titled, empty axes. Return them with the height that they take together."""
    across = 2 if len(titles) in (1, 2, 4) else 3
    pitch = (sheet.width + _GUTTER / 2) / across
    panels = []
    top = 2.0
    for row in range(math.ceil(len(titles) / across)):
        names = titles[row * across : (row + 1) * across]
        fitted = [sheet.fit(name, _TITLE, pitch - _GUTTER, most=2) for name in names]
        top += max(map(len, fitted)) * LEADING + 8
        for index, lines in enumerate(fitted):
            left = index * pitch
            sheet.lines_of_text(left, top - 7 - len(lines) * LEADING / 2, lines, _TITLE)
            panel = Panel(
                x=Scale(*x_range, left + _AXIS_ROOM, left + pitch - _GUTTER - 4),
                y=Scale(0, highest_share, top + height, top),
            )
            _draw_axes(sheet, panel)
            panels.append(panel)
        top += height + 22
    return panels, top


def _draw_axes(sheet: Sheet, panel: Panel) -> None:
    x, y = panel.x, panel.y
    for share in (0, y.high / 2, y.high):
        sheet.line((x.start, y(share)), (x.end, y(share)), LINE if share else FAINT, 0.4)
        sheet.text(x.start - 4, y(share), f"{share * 100:.3g}%", SMALL, "end")
    free_from = -math.inf
    for value, label in x.ticks(5):
        sheet.line((x(value), y.start), (x(value), y.start + 2.5), FAINT, 0.4)
        half = sheet.measure(label, SMALL) / 2
        if x(value) - half >= free_from and x(value) + half <= x.end + _GUTTER / 2 + 4:
            sheet.text(x(value), y.start + 9, label, SMALL, "middle")
            free_from = x(value) + half + 4
