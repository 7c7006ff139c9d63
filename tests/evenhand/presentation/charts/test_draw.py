import math
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.graphics.shapes import Circle, Polygon, PolyLine, Rect, String

from evenhand.presentation.charts.draw import draw, svg
from tests.support.outlines import (
    distribution_chart,
    every_chart,
    heat_map,
    point,
    ratio_chart,
    reliability_chart,
)

WIDTH = 492


def shapes(chart, kind):
    return [shape for shape in draw(chart, WIDTH).contents if type(shape) is kind]


def texts(chart):
    return {shape.text: shape for shape in shapes(chart, String)}


def assert_inside(chart):
    drawing = draw(chart, WIDTH)
    left, bottom, right, top = drawing.getBounds()
    assert left >= -1
    assert bottom >= -1
    assert right <= WIDTH + 1
    assert top <= drawing.height + 1


def test_a_ratio_its_interval_and_the_benchmark_lie_where_the_axis_says():
    chart = ratio_chart(point("Women", 0.9, low=0.6, high=0.95))
    zero, one = texts(chart)["0.0"].x, texts(chart)["1.0"].x

    def value(x):
        return round((x - zero) / (one - zero), 6)

    dot = shapes(chart, Circle)[0]
    lines = shapes(chart, PolyLine)
    (interval,) = (line for line in lines if line.points[1::2] == [dot.cy, dot.cy])
    (benchmark,) = (line for line in lines if line.strokeDashArray)
    assert value(dot.cx) == 0.9
    assert [value(x) for x in interval.points[::2]] == [0.6, 0.95]
    assert value(benchmark.points[0]) == 0.8


def test_a_flagged_ratio_differs_in_shape_and_the_key_says_why():
    chart = ratio_chart(point("Women", 0.5, flagged=True))

    assert not shapes(chart, Circle)
    assert len(shapes(chart, Polygon)) == 2
    assert "Below the benchmark" in texts(chart)


def test_an_undefined_ratio_gives_its_reason_and_is_not_plotted_at_zero():
    chart = ratio_chart(point("Women", None))

    assert "No applicants" in texts(chart)
    assert not shapes(chart, Circle) + shapes(chart, Polygon)


def test_the_axis_reaches_a_ratio_above_one():
    chart = ratio_chart(point("Men", 2.6))

    assert texts(chart)["2.5"].x < shapes(chart, Circle)[0].cx < texts(chart)["3.0"].x


@pytest.mark.parametrize("high", [None, 40, math.inf])
def test_an_open_or_vast_interval_ends_in_an_arrow(high):
    chart = ratio_chart(point("Women", 0.9, low=0.2, high=high))

    assert len(shapes(chart, Polygon)) == 1
    assert "Interval (an arrow means it runs on)" in texts(chart)


def test_a_lower_ratio_has_a_darker_cell_in_grayscale():
    chart = heat_map(list("abcde"), list("xyz"))
    cells = [cell for row in chart.cells for cell in row]
    grays = sorted(
        (
            cell.ratio,
            sum(w * c for w, c in zip((0.3, 0.59, 0.11), box.fillColor.rgb(), strict=True)),
        )
        for cell, box in zip(cells, shapes(chart, Rect), strict=True)
        if cell.ratio is not None
    )

    assert [gray for _, gray in grays] == sorted(gray for _, gray in grays)


def test_a_wide_heat_map_shows_every_column():
    columns = [f"Site {number}" for number in range(20)]

    assert set(columns) <= set(texts(heat_map(["Women", "Men"], columns)))


def test_bars_are_in_proportion_to_their_shares():
    *bars, _key = shapes(distribution_chart(["Women"], shares=(0.1, 0.4, 0.3, 0.2)), Rect)

    assert [bar.height / bars[0].height for bar in bars] == pytest.approx([1, 4, 3, 2])


@pytest.mark.parametrize("edges", [(5,), (5, 5), (5, 6)])
def test_a_single_bin_is_a_visible_bar(edges):
    bar, _key = shapes(distribution_chart(["Women"], edges, (1,), marker=5), Rect)

    assert min(bar.width, bar.height) > 10


def test_a_calibrated_group_lies_on_the_diagonal():
    chart = reliability_chart(["Women"], points=((0.25, 0.25),))
    x0, y0, x1, y1 = next(line for line in shapes(chart, PolyLine) if line.strokeDashArray).points
    dot = shapes(chart, Circle)[0]

    assert (dot.cx, dot.cy) == pytest.approx((x0 + (x1 - x0) / 4, y0 + (y1 - y0) / 4))


@pytest.mark.parametrize("count", [0, 1, 2, 7, 40])
@pytest.mark.parametrize("label", ["A", "A very long name " * 20, "W" * 200])
def test_every_chart_stays_inside_its_frame(count, label):
    for chart in every_chart([label] * count):
        assert_inside(chart)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.floats(-1e15, 1e15, width=64), min_size=2, max_size=5).map(sorted))
def test_scores_of_any_size_stay_inside_the_frame(scores):
    assert_inside(distribution_chart(list("abc"), tuple(scores), (1,), marker=scores[0]))
    assert_inside(reliability_chart(list("abc"), tuple((s, 0.5) for s in scores), diagonal=False))


@pytest.mark.parametrize("chart", every_chart(["<b>R&D</b>", "田中\x00\ufffe"]))
def test_an_image_keeps_labels_as_text_in_any_script(chart):
    image = ElementTree.fromstring(svg(chart))
    labels = [element.text for element in image.iterfind(".//{*}text")]

    assert "<b>R&D</b>" in labels
    assert any(label.startswith("田中") for label in labels)
    assert image.findtext("{*}title") == chart.title
    assert image.findtext("{*}desc") == chart.description
