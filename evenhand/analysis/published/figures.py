"""Each published rate and ratio against the figures that it should follow from."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor

from evenhand.analysis.published.findings import Discrepancy, discrepancy
from evenhand.analysis.published.rows import Printed, PublishedRow
from evenhand.law.audit_rules import audit_rules
from evenhand.presentation.figures import benchmark_text, decimal, people, ratio_text, whole

Span = tuple[Fraction, Fraction]


def counted_rate(row: PublishedRow) -> Fraction | None:
    if row.selected is None or not row.applicants:
        return None
    return Fraction(row.selected, row.applicants)


def selected_range(row: PublishedRow) -> tuple[int, int] | None:
    """The numbers selected that the row allows. Empty if no number gives the printed rate."""
    if row.selected is not None:
        return row.selected, row.selected
    if row.rate is None or row.applicants is None:
        return None
    low, high = row.rate.span
    return ceil(low * row.applicants), min(row.applicants, floor(high * row.applicants))


def rate_conflicts(row: PublishedRow) -> bool:
    rate = counted_rate(row)
    return rate is not None and row.rate is not None and not _allows(row.rate, (rate, rate))


def rate_span(row: PublishedRow) -> Span | None:
    """Where counts and printed rate conflict, the rate stands, so one slip is reported once."""
    rate = counted_rate(row)
    if rate is not None and not (row.rate and rate_conflicts(row) and not _cut_off(row.rate, rate)):
        return rate, rate
    return row.rate.span if row.rate else None


def best_rate(row: PublishedRow) -> Fraction | None:
    span = rate_span(row)
    if span is None:
        return None
    return row.rate.value if row.rate and span[0] != span[1] else span[0]


def reference_of(rows: Sequence[PublishedRow]) -> PublishedRow | None:
    """The highest rate among the known categories that have a published ratio."""
    rated = [row for row in rows if row.ratio and not row.unknown and best_rate(row)]
    # Of rates that are printed alike, the higher ratio shows which was the higher.
    return max(rated, key=lambda row: (best_rate(row), row.ratio and row.ratio.value), default=None)


def check_rate(row: PublishedRow) -> Iterator[Discrepancy]:
    if row.applicants is None:
        return
    rate, allowed = counted_rate(row), selected_range(row)
    counts = f"{whole(row.selected or 0)} of {whole(row.applicants)}"
    if (row.selected or 0) > row.applicants:
        yield discrepancy("count", row, f"More were selected than applied: {counts}.")
    elif not row.applicants:
        if row.rate or row.ratio:
            yield discrepancy("rate", row, "Nobody applied, so no rate or ratio exists to print.")
    elif row.rate and rate is not None and rate_conflicts(row):
        message = f"{counts} is {_finer(rate, row.rate)}, but the rate is printed {row.rate.text}."
        yield discrepancy("rate", row, message + _cause(row.rate, rate))
    elif row.rate and allowed and allowed[0] > allowed[1]:
        message = f"No number selected from {people(row.applicants)} gives {row.rate.text}."
        yield discrepancy("rate", row, message)


def check_ratio(row: PublishedRow, reference: PublishedRow | None) -> Iterator[Discrepancy]:
    own, rate = rate_span(row), best_rate(row)
    if row.ratio is None or own is None or rate is None:
        return
    top, top_rate = (rate_span(reference), best_rate(reference)) if reference else (None, None)
    if reference is None or top is None or not top_rate:
        yield discrepancy("ratio", row, "The highest rate is zero, so no ratio exists to print.")
        return
    ratio = rate / top_rate
    span = (own[0] / top[1], own[1] / top[0] if top[0] else ratio)
    if row is reference:
        span = (ratio, ratio)
    benchmark = audit_rules().four_fifths.fraction
    exact = benchmark.as_integer_ratio()
    if not _allows(row.ratio, span):
        message = (
            f"{decimal(float(rate), 4)} divided by {decimal(float(top_rate), 4)} "
            f"({reference.category}) is {_finer(ratio, row.ratio)}, but the ratio is printed "
            f"{row.ratio.text}."
        )
        cause = _cause(row.ratio, ratio)
        if row.rate and reference.rate and reference.rate.value:
            rough = row.rate.value / reference.rate.value
            if _allows(row.ratio, (rough, rough)):
                cause = " Dividing the rounded rates gives the printed figure."
        yield discrepancy("ratio", row, message + cause)
    if span[1] < benchmark <= row.ratio.value:
        message = (
            f"The ratio is printed {row.ratio.text}, but it is {ratio_text(float(ratio), exact)}, "
            f"which is below {benchmark_text(exact)}."
        )
        yield discrepancy("benchmark", row, message)


def _allows(printed: Printed, span: Span) -> bool:
    low, high = printed.span
    return low <= span[1] and span[0] <= high


def _cut_off(printed: Printed, value: Fraction) -> bool:
    return printed.value <= value < printed.value + printed.step


def _cause(printed: Printed, value: Fraction) -> str:
    return " It may have been cut off, not rounded." if _cut_off(printed, value) else ""


def _finer(value: Fraction, printed: Printed) -> str:
    """One place more than was printed."""
    return decimal(float(value), len(str(printed.step.denominator)))
