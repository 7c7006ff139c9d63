"""Decisions against true outcomes: error rates and calibration by group."""

from collections.abc import Iterator

from evenhand.presentation.blocks import (
    Block,
    Grid,
    Line,
    Paragraph,
    ReliabilityChart,
    Section,
    Series,
)
from evenhand.presentation.figures import (
    decimal,
    listed,
    people,
    percent,
    points,
    rate_range,
    whole,
)
from evenhand.presentation.tables import columns
from evenhand.result import Analysis, Row, Table

# More curves than this cannot be told apart.
MOST_CURVES = 8
# A rate among fewer people than this would only make the curve zigzag.
FEWEST_IN_POINT = 10

_TERMS = (
    "Positive means favorable. The base rate is the share who merited the favorable decision. The "
    "true positive rate is the share of those who received it, and the false negative rate the "
    "share who were denied it; the false positive rate is the share of the others who received it "
    "too. Precision is the share of favorable decisions that were merited. True outcomes can "
    "carry a bias of their own."
)


def error_rate_section(analysis: Analysis) -> Iterator[Section]:
    tables = [table for table in analysis.tables if any(row.confusion for row in table.rows)]
    if not tables:
        return
    blocks: list[Block] = [Paragraph(text=_TERMS)]
    if analysis.without_truth:
        left_out = f"Left out here for want of a true outcome: {people(analysis.without_truth)}."
        blocks.append(Paragraph(text=left_out, tone="muted"))
    blocks += [_gap_grid(tables), *map(_rate_grid, tables)]
    blocks.append(
        Section(
            title="Counts and intervals", blocks=tuple(map(_confusion_grid, tables)), detail=True
        )
    )
    yield Section(title="Error rates", blocks=tuple(blocks))


def _gap_grid(tables: list[Table]) -> Grid:
    return Grid(
        caption="Largest gap between categories",
        columns=columns(
            "Table",
            "Demographic parity",
            "Equal opportunity",
            "Equalized odds",
            "Precision",
            "Base rate",
        ),
        lines=tuple(
            Line(
                cells=(
                    table.title,
                    points(table.demographic_parity_gap),
                    points(table.equal_opportunity_gap),
                    points(table.equalized_odds_gap),
                    points(table.precision_gap),
                    points(table.base_rate_gap),
                )
            )
            for table in tables
        ),
        notes=(
            "Gaps are in percentage points. Demographic parity compares selection rates; equal "
            "opportunity compares true positive rates; equalized odds is the larger of the true "
            "and false positive gaps.",
            *(
                f"{table.title}: one or more gaps leave out {listed(table.left_out_of_gaps)}."
                for table in tables
                if table.left_out_of_gaps
            ),
        ),
    )


def _rate_grid(table: Table) -> Grid:
    rows = [row for row in table.rows if row.count]
    ranked = any(row.auc is not None for row in rows)
    return Grid(
        caption=f"Error rates: {table.title}",
        columns=columns(
            "Category",
            "Base rate",
            "True positive rate",
            "False negative rate",
            "False positive rate",
            "Precision",
            "Accuracy",
            *(["AUC"] if ranked else []),
        ),
        lines=tuple(
            Line(
                cells=(
                    row.category,
                    *map(percent, (row.base_rate, row.tpr, row.fnr)),
                    *map(percent, (row.fpr, row.precision, row.accuracy)),
                    *([decimal(row.auc)] if ranked else []),
                )
            )
            for row in rows
        ),
        notes=tuple(f"{row.category}: {row.truth_note}" for row in rows if row.truth_note),
    )


def _confusion_grid(table: Table) -> Grid:
    return Grid(
        caption=f"Counts: {table.title}",
        columns=columns(
            "Category",
            "True pos.",
            "False pos.",
            "True neg.",
            "False neg.",
            "True positive rate, 95%",
            "False positive rate, 95%",
            "Precision, 95%",
        ),
        lines=tuple(
            Line(
                cells=(
                    row.category,
                    whole(counts.true_positive),
                    whole(counts.false_positive),
                    whole(counts.true_negative),
                    whole(counts.false_negative),
                    *map(rate_range, (row.tpr_interval, row.fpr_interval, row.precision_interval)),
                )
            )
            for row in table.rows
            if row.count and (counts := row.confusion)
        ),
    )


def calibration_section(analysis: Analysis, *, lower_is_better: bool) -> Iterator[Section]:
    blocks = [block for table in analysis.tables for block in _calibration(table, lower_is_better)]
    if blocks:
        intro = Paragraph(
            text="A score is calibrated across groups when the same score means the same chance "
            "of a favorable true outcome in each. Curves that lie apart show that it does not."
        )
        yield Section(title="Calibration", blocks=(intro, *blocks), detail=True)


def _calibration(table: Table, lower_is_better: bool) -> Iterator[Block]:
    rows = [row for row in table.rows if row.calibration]
    if not rows:
        return
    probabilities = any(row.calibration_error is not None for row in rows)
    if len(table.attributes) == 1:
        largest = sorted(rows, key=lambda row: -row.count)[:MOST_CURVES]
        curves = tuple(curve for curve in map(_curve, largest) if curve.points)
        scope = "" if len(curves) == len(rows) else ", the larger categories"
        if curves:
            yield ReliabilityChart(
                title=f"Reliability: {table.title}{scope}",
                description="The share with a favorable true outcome at each score, where a "
                f"category has at least {FEWEST_IN_POINT} people. The table has every figure.",
                series=curves,
                diagonal=probabilities and not lower_is_better,
            )
        yield _bin_grid(table, rows)
    if probabilities:
        yield Grid(
            caption=f"{table.title}: calibration error",
            columns=columns("Category", "Average distance of score from outcome rate"),
            lines=tuple(Line(cells=(row.category, decimal(row.calibration_error))) for row in rows),
        )


def _curve(row: Row) -> Series:
    parts = (part for part in row.calibration if part.count >= FEWEST_IN_POINT)
    return Series(label=row.category, points=tuple((part.mean_score, part.rate) for part in parts))


def _bin_grid(table: Table, rows: list[Row]) -> Grid:
    return Grid(
        caption=f"{table.title}: true outcomes at each score",
        columns=columns("Category", "Mean score", "People", "Merited", "Rate", "95% interval"),
        lines=tuple(
            Line(
                cells=(
                    row.category,
                    decimal(part.mean_score),
                    whole(part.count),
                    whole(part.merited),
                    percent(part.rate),
                    rate_range(part.rate_interval),
                )
            )
            for row in rows
            for part in row.calibration
        ),
    )
