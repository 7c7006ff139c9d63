"""The symbols that tell ratios apart by shape as well as color."""

from collections.abc import Sequence

from evenhand.presentation.blocks import RatioPoint
from evenhand.presentation.charts.sheet import SMALL, Sheet
from evenhand.presentation.typesetting import ACCENT, FLAG, INK


def draw_symbol(point: RatioPoint, sheet: Sheet, x: float, y: float) -> None:
    if point.flagged:
        sheet.symbol(x, y, "diamond", FLAG, 2.9)
    elif point.reference:
        sheet.symbol(x, y, "square", INK, 2.5, hollow=True)
    else:
        sheet.symbol(x, y, "dot", ACCENT, 2.9)


def draw_symbol_key(points: Sequence[RatioPoint], sheet: Sheet, y: float) -> float:
    """Explain the symbols that these points use. Return where the key may carry on."""
    examples = {
        "Reference group": [p for p in points if p.reference and not p.flagged],
        "Impact ratio": [p for p in points if not p.reference and not p.flagged],
        "Below the benchmark": [p for p in points if p.flagged],
    }
    x = 0.0
    for meaning, matching in examples.items():
        if matching:
            draw_symbol(matching[0], sheet, x + 5, y)
            sheet.text(x + 13, y, meaning, SMALL)
            x += sheet.measure(meaning, SMALL) + 25
    return x
