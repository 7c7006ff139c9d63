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

_UNSETTLED = "Whether this ratio is below the benchmark depends on how ties at the cut are broken."


def with_tie_ranges(
    rows: dict[Category, Row], ratios: Ratios, strata: Iterable[TableCounts], k: int
) -> dict[Category, Row]:
    fewest, most = _selected_range(strata, k)
    if fewest == most:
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
            could_be_below = low is not None and low < ratios.rules.benchmark
            could_be_clear = high is None or high >= ratios.rules.benchmark
            if row.below_threshold and could_be_clear:
                row = replace(row, note=_UNSETTLED)
            elif could_be_below and not row.below_threshold:
                signal = row.signal if row.signal == "significant_not_below" else "not_assessable"
                row = replace(row, note=_UNSETTLED, below_threshold=None, signal=signal)
        ties = TieRange(selected=(fewest[name], most[name]), impact_ratio=span)
        ranged[name] = replace(row, ties=ties)
    return ranged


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
