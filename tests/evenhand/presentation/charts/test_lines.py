import pytest
from reportlab.graphics.shapes import Polygon, PolyLine, Rect, String

from evenhand.documents.pdf.figures import figure
from evenhand.presentation.blocks import Curve, CurvePoint, Limit, LineChart
from evenhand.presentation.charts.draw import draw, svg


def chart_of(*points, style="line", **fields):
    curve = Curve(label="<b>Observed & more</b>", points=points, style=style)
    return LineChart(
        title="T", description="D", x_title="X", y_title="Y", series=(curve,), **fields
    )


def shapes(chart, kind):
    return [shape for shape in draw(chart, 492).contents if type(shape) is kind]


def test_shading_and_limits_lie_where_the_curve_says():
    points = (CurvePoint(x=x, y=y) for x, y in ((10, 0.2), (20, 0.8), (50, 1.0)))
    chart = chart_of(*points, shaded=((20, 50),), limits=(Limit(value=0.8, text="Limit"),))

    [curve] = (line.points for line in shapes(chart, PolyLine) if len(line.points) == 6)
    limit = next(line for line in shapes(chart, PolyLine) if line.strokeDashArray)
    shade = shapes(chart, Rect)[0]
    assert (shade.x, shade.x + shade.width) == pytest.approx((curve[2], curve[4]))
    assert (curve[2] - curve[0]) / (curve[4] - curve[0]) == pytest.approx(0.25)
    assert limit.points[1] == curve[3]


def test_an_undefined_point_breaks_the_band():
    points = [CurvePoint(x=x, y=0.5, interval=(0.4, 0.6)) for x in range(5)]
    points[2] = CurvePoint(x=2, y=None)

    assert len(shapes(chart_of(*points), Polygon)) == 2


def test_labels_of_close_points_do_not_overlap():
    points = (CurvePoint(x=1, y=y, label=name) for name, y in (("a", 1), ("b", 0.99), ("c", 0)))

    heights = {one.text: one.y for one in shapes(chart_of(*points, style="dots"), String)}

    assert heights["a"] - heights["b"] >= 9


@pytest.mark.parametrize("points", [(), (CurvePoint(x=1, y=None),), (CurvePoint(x=0, y=0),)])
def test_a_chart_with_next_to_nothing_draws_on_a_page_and_in_a_pdf(points):
    assert "&lt;b&gt;Observed &amp; more" in svg(chart_of(*points))
    assert figure(chart_of(*points), "Figure 1")[-1].height > 150
