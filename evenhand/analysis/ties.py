"""The results that are possible when a top-k cut has too few places for everyone tied on it."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from heapq import nlargest

from msgspec.structs import replace

from evenhand.analysis.counts import TableCounts
from evenhand.analysis.layouts import Category
from evenhand.analysis.ratios import Ratios
from evenhand.result import Row, TieRange

# Keyed by whether breaking the ties could leave a ratio below the benchmark, and could clear it.
_DOUBTS = {
    (True, True): "Whether the ratio is below the benchmark depends on how ties are broken.",
    (True, False): "The ratio falls below the benchmark once ties are broken, in whatever way.",
    (False, True): "The ratio is below the benchmark only while everyone tied counts as selected.",
}


def with_tie_ranges(
    rows: dict[Category, Row], ratios: Ratios, strata: Iterable[TableCounts], k: int
) -> dict[Category, Row]:
    fewest, most = _selected_range(strata, k)
    if all(fewest[name] == row.selected for name, row in rows.items()):
        return rows
    floors, ceilings = _two_highest(fewest, ratios), _two_highest(most, ratios)
    ranged = {}
    for name, row in rows.items():
        span = None
        if name in ratios.values:
            eligible = name in ratios.eligible
            low = _ratio(Fraction(fewest[name], row.count), name, ceilings, eligible)
            high = _ratio(Fraction(most[name], row.count), name, floors, eligible)
            span = None if low is None or high is None else (float(low), float(high))
            benchmark = ratios.rules.benchmark
            could = (low is not None and low < benchmark, high is None or high >= benchmark)
            if could != (row.below_threshold, not row.below_threshold):
                row = _in_doubt(row, _DOUBTS[could])
        ties = TieRange(selected=(fewest[name], most[name]), impact_ratio=span)
        ranged[name] = replace(row, ties=ties)
    return ranged


def _in_doubt(row: Row, note: str) -> Row:
    """A flag stands, but a ratio that a tie could put below the benchmark is not cleared."""
    row = replace(row, note=note)
    if row.below_threshold:
        return row
    signal = row.signal if row.signal == "significant_not_below" else "not_assessable"
    return replace(row, below_threshold=None, signal=signal)


def _selected_range(
    strata: Iterable[TableCounts], k: int
) -> tuple[Counter[Category], Counter[Category]]:
    fewest: Counter[Category] = Counter()
    most: Counter[Category] = Counter()
    for counts in strata:
        everyone = counts.everyone
        too_many = everyone.selected - k if everyone.tied else 0
        for name, count in counts.known.items():
            fewest[name] += count.selected - min(count.tied, too_many)
            most[name] += count.selected - max(0, too_many - (everyone.tied - count.tied))
    return fewest, most


def _two_highest(selected: Counter[Category], ratios: Ratios) -> list[tuple[Fraction, Category]]:
    rates = ((Fraction(selected[name], one.total), name) for name, one in ratios.eligible.items())
    return nlargest(2, rates)


def _ratio(
    rate: Fraction, name: Category, highest: list[tuple[Fraction, Category]], eligible: bool
) -> Fraction | None:
    top = max([other for other, rival in highest if rival != name] + [rate * eligible])
    return rate / top if top else None
