"""The outline of a document: finished sentences and figures, with no markup.

Renderers draw these blocks and calculate nothing. Every string is plain text.
"""

from typing import Literal

from evenhand.record import Record


class Paragraph(Record, tag="paragraph", omit_defaults=True):
    text: str
    tone: Literal["plain", "lead", "muted", "notice", "warning"] = "plain"


class Bullets(Record, tag="bullets", omit_defaults=True):
    items: tuple[str, ...]


class Facts(Record, tag="facts", omit_defaults=True):
    """Labels with values. As `figures`, a row of a few large numbers; as `code`, hashes."""

    items: tuple[tuple[str, str], ...]
    style: Literal["list", "figures", "code"] = "list"


class Column(Record, omit_defaults=True):
    title: str
    numeric: bool = False


class Line(Record, omit_defaults=True):
    """A table row. Its first cell names it. The emphasis only repeats what the cells say."""

    cells: tuple[str, ...]
    emphasis: Literal["none", "reference", "flagged", "muted", "total"] = "none"


class Grid(Record, tag="grid", omit_defaults=True):
    caption: str
    columns: tuple[Column, ...]
    lines: tuple[Line, ...]
    notes: tuple[str, ...] = ()


class RatioPoint(Record, omit_defaults=True):
    label: str
    # As printed: "0.795", or why there is no ratio.
    text: str
    ratio: float | None = None
    low: float | None = None
    high: float | None = None
    flagged: bool = False
    reference: bool = False


class RatioChart(Record, tag="ratio_chart", omit_defaults=True):
    """Ratios with their intervals, against the benchmark."""

    title: str
    description: str
    benchmark: float
    benchmark_text: str
    points: tuple[RatioPoint, ...]


class HeatMap(Record, tag="heat_map", omit_defaults=True):
    """Ratios for two crossed attributes. A cell's label is its count of people, as printed."""

    title: str
    description: str
    benchmark: float
    row_labels: tuple[str, ...]
    column_labels: tuple[str, ...]
    cells: tuple[tuple[RatioPoint, ...], ...]


class Series(Record, omit_defaults=True):
    label: str
    points: tuple[tuple[float, float], ...]


class DistributionChart(Record, tag="distribution_chart", omit_defaults=True):
    """One histogram for each group. A point is a bin's lower edge and its share of the group."""

    title: str
    description: str
    edges: tuple[float, ...]
    series: tuple[Series, ...]
    marker: float | None = None
    marker_text: str = ""


class ReliabilityChart(Record, tag="reliability_chart", omit_defaults=True):
    """A point is a bin's mean score and the share with the favorable true outcome."""

    title: str
    description: str
    series: tuple[Series, ...]
    diagonal: bool


class CurvePoint(Record, omit_defaults=True):
    x: float
    # None breaks the line.
    y: float | None
    interval: tuple[float, float] | None = None
    flagged: bool = False
    label: str = ""


class Curve(Record, omit_defaults=True):
    label: str
    points: tuple[CurvePoint, ...]
    # Along a line, intervals make a band. As "dots", each is a whisker.
    style: Literal["line", "line_and_dots", "dots"] = "line"


class Limit(Record, omit_defaults=True):
    """A line across the chart at this height or, if upright, at this x."""

    value: float
    text: str
    upright: bool = False


class LineChart(Record, tag="line_chart", omit_defaults=True):
    """Curves or scattered points on one pair of axes."""

    title: str
    description: str
    x_title: str
    y_title: str
    series: tuple[Curve, ...]
    limits: tuple[Limit, ...] = ()
    # Ranges of x.
    shaded: tuple[tuple[float, float], ...] = ()
    # What the key calls the shading, the intervals and the flagged points.
    shaded_text: str = ""
    interval_text: str = "Interval"
    flagged_text: str = ""
    # Labels for x, such as dates, in place of round numbers.
    x_labels: tuple[tuple[float, str], ...] = ()
    y_percent: bool = False


Chart = RatioChart | HeatMap | DistributionChart | ReliabilityChart | LineChart


class Section(Record, tag="section", omit_defaults=True):
    title: str
    blocks: tuple["Block", ...]
    # Supporting detail: folded on a page, and left out of the terminal unless asked for.
    detail: bool = False


Block = Paragraph | Bullets | Facts | Grid | Chart | Section
