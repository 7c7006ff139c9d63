"""Made-up blocks and documents for the chart and PDF tests."""

from datetime import date

from evenhand.documents.document import Document, SignatureSlot
from evenhand.presentation.blocks import (
    Column,
    DistributionChart,
    Grid,
    HeatMap,
    Line,
    RatioChart,
    RatioPoint,
    ReliabilityChart,
    Section,
    Series,
)

SLOTS = (
    SignatureSlot(role="auditor", title="Independent auditor", statement="I attest to this."),
    SignatureSlot(role="legal", title="Legal reviewer", statement="I have reviewed this."),
)


def document(*blocks, **fields):
    defaults = {
        "title": "Bias audit",
        "subtitle": "Résumé screener",
        "issuer": "Example Assurance",
        "reference": "Report 7, version 2",
        "dated": date(2026, 3, 14),
        "first_page": (),
        "sections": (Section(title="Results", blocks=blocks),),
    }
    return Document(**defaults | fields)


def grid(rows, titles=("Category", "Applicants"), caption="Rates"):
    return Grid(
        caption=caption,
        columns=tuple(Column(title=title, numeric=i > 0) for i, title in enumerate(titles)),
        lines=tuple(Line(cells=tuple(cells)) for cells in rows),
    )


def point(label, ratio, **fields):
    text = "No applicants" if ratio is None else f"{ratio:.3f}"
    return RatioPoint(label=label, text=text, ratio=ratio, **fields)


def ratio_chart(*points):
    return RatioChart(
        title="Impact ratios",
        description="Each ratio with its interval.",
        benchmark=0.8,
        benchmark_text="0.80",
        points=points,
    )


def heat_map(rows, columns):
    def cell(row, column):
        ratio = None if (row + column) % 7 == 5 else 1 - (row * 13 + column * 29) % 70 / 100
        flagged = ratio is not None and ratio < 0.8
        return point("1,204", ratio, flagged=flagged, reference=row == column == 0)

    return HeatMap(
        title="Crossed ratios",
        description="Ratios for two attributes.",
        benchmark=0.8,
        row_labels=tuple(rows),
        column_labels=tuple(columns),
        cells=tuple(tuple(cell(r, c) for c in range(len(columns))) for r in range(len(rows))),
    )


def distribution_chart(labels, edges=(0, 25, 50, 75, 100), shares=(0.1, 0.4, 0.3, 0.2), marker=50):
    points = tuple(zip(edges, shares, strict=False))
    return DistributionChart(
        title="Scores",
        description="Scores by group.",
        edges=edges,
        series=tuple(Series(label=label, points=points) for label in labels),
        marker=marker,
        marker_text="Median",
    )


def reliability_chart(labels, points=((0.1, 0.15), (0.5, 0.4), (0.9, 0.8)), diagonal=True):
    return ReliabilityChart(
        title="Calibration",
        description="True outcomes by score.",
        series=tuple(Series(label=label, points=points) for label in labels),
        diagonal=diagonal,
    )


def every_chart(labels):
    return (
        ratio_chart(*(point(label, 0.9, low=0.7, high=1.1) for label in labels)),
        heat_map(labels, labels[:2]),
        distribution_chart(labels),
        reliability_chart(labels),
    )
