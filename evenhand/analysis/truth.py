"""Decisions against true outcomes: each category's error rates, and the gaps between them."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from evenhand.analysis.counts import Count, TableCounts
from evenhand.analysis.layouts import label
from evenhand.analysis.ratios import Ratios
from evenhand.result import Confusion, Row, Table
from evenhand.stats.intervals import rate_interval
from evenhand.stats.tally import Tally


def base_rate(count: Count) -> Tally:
    return Tally(count.true_positive + count.false_negative, count.with_truth)


def true_positive_rate(count: Count) -> Tally:
    return Tally(count.true_positive, count.true_positive + count.false_negative)


def false_negative_rate(count: Count) -> Tally:
    return Tally(count.false_negative, count.true_positive + count.false_negative)


def false_positive_rate(count: Count) -> Tally:
    return Tally(count.false_positive, count.false_positive + count.true_negative)


def precision(count: Count) -> Tally:
    return Tally(count.true_positive, count.true_positive + count.false_positive)


def accuracy(count: Count) -> Tally:
    return Tally(count.true_positive + count.true_negative, count.with_truth)


_UNDEFINED = {
    true_positive_rate: "Nobody merited selection, so there is no true positive rate.",
    false_positive_rate: "Everyone merited selection, so there is no false positive rate.",
    precision: "Nobody with a true outcome was selected, so there is no precision.",
}


def with_error_rates(row: Row, count: Count) -> Row:
    if not count.total:
        return row
    notes = [note for measure, note in _UNDEFINED.items() if not measure(count).total]
    return replace(
        row,
        confusion=Confusion(
            true_positive=count.true_positive,
            false_positive=count.false_positive,
            true_negative=count.true_negative,
            false_negative=count.false_negative,
        ),
        base_rate=base_rate(count).rate,
        tpr=true_positive_rate(count).rate,
        fnr=false_negative_rate(count).rate,
        fpr=false_positive_rate(count).rate,
        precision=precision(count).rate,
        accuracy=accuracy(count).rate,
        tpr_interval=rate_interval(true_positive_rate(count)),
        fpr_interval=rate_interval(false_positive_rate(count)),
        precision_interval=rate_interval(precision(count)),
        truth_note=(" ".join(notes) or None) if count.with_truth else "No true outcome is known.",
    )


def gap(counts: TableCounts, ratios: Ratios, measure: Callable[[Count], Tally]) -> float | None:
    """Highest less lowest, among the compared categories where the measure is defined."""
    tallies = (measure(counts.known[name]) for name in ratios.compared)
    rates: list[Fraction] = [tally.exact_rate for tally in tallies if tally.total]
    return float(max(rates) - min(rates)) if len(rates) > 1 else None


def with_error_gaps(table: Table, counts: TableCounts, ratios: Ratios) -> Table:
    opportunity = gap(counts, ratios, true_positive_rate)
    false_positives = gap(counts, ratios, false_positive_rate)
    return replace(
        table,
        equal_opportunity_gap=opportunity,
        equalized_odds_gap=(
            None
            if opportunity is None or false_positives is None
            else max(opportunity, false_positives)
        ),
        precision_gap=gap(counts, ratios, precision),
        base_rate_gap=gap(counts, ratios, base_rate),
        left_out_of_gaps=tuple(
            label(name)
            for name, count in counts.known.items()
            if name in ratios.excluded
            or (count.total and not all(measure(count).total for measure in _UNDEFINED))
        ),
    )
