"""Charts with their captions. One that is too tall for a page is drawn in parts."""

from collections.abc import Iterator

from msgspec.structs import replace
from reportlab.graphics.shapes import Drawing

from evenhand.documents.pdf.marks import Figure
from evenhand.documents.pdf.prose import caption
from evenhand.documents.pdf.strips import HEIGHT, WIDTH, Strip
from evenhand.presentation.blocks import Chart, HeatMap, RatioChart
from evenhand.presentation.charts.draw import draw

# Leaves room for a heading and a caption.
_TALLEST = HEIGHT - 110


def figure(chart: Chart, label: str) -> list[Strip]:
    strips = []
    for index, drawing in enumerate(_parts(chart)):
        strips += caption(label, f"{chart.title} (continued)" if index else chart.title)
        strips.append(Strip(drawing.height + 2, [Figure(drawing)]))
    return strips


def _parts(chart: Chart) -> Iterator[Drawing]:
    drawing = draw(chart, WIDTH)
    if drawing.height <= _TALLEST:
        yield drawing
    else:
        for half in _halves(chart):
            yield from _parts(half)


def _halves(chart: Chart) -> list[Chart]:
    if isinstance(chart, RatioChart):
        return [replace(chart, points=chart.points[half]) for half in _split(len(chart.points))]
    if not isinstance(chart, HeatMap):
        return [replace(chart, series=chart.series[half]) for half in _split(len(chart.series))]
    if len(chart.row_labels) >= len(chart.column_labels):
        return [
            replace(chart, row_labels=chart.row_labels[half], cells=chart.cells[half])
            for half in _split(len(chart.row_labels))
        ]
    return [
        replace(
            chart,
            column_labels=chart.column_labels[half],
            cells=tuple(cells[half] for cells in chart.cells),
        )
        for half in _split(len(chart.column_labels))
    ]


def _split(count: int) -> tuple[slice, slice]:
    middle = (count + 1) // 2
    return slice(middle), slice(middle, None)
