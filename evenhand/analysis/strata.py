"""Each category against the comparator across strata, and what pooling them does to the gap."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import inf, log
from typing import NamedTuple

from evenhand.analysis.counts import TableCounts
from evenhand.analysis.layouts import Category
from evenhand.analysis.ratios import Ratios
from evenhand.result import Pooling, StratifiedTest
from evenhand.stats.fisher import fisher_p
from evenhand.stats.significance import LEVEL
from evenhand.stats.stratified import (
    Pair,
    breslow_day,
    common_odds_ratio,
    common_rate_ratio,
    informative,
    mantel_haenszel,
)


class _Gap(NamedTuple):
    # The log of a ratio of rates, so that a gap has the same size in either direction.
    size: float
    significant: bool


def stratified_tests(
    strata: Iterable[TableCounts], pooled: Ratios, comparator: Category
) -> dict[Category, StratifiedTest]:
    pairs: defaultdict[Category, list[Pair]] = defaultdict(list)
    for counts in strata:
        if (other := counts.known.get(comparator)) and other.total:
            for name, count in counts.known.items():
                if count.total:
                    pairs[name].append((count.tally, other.tally))
    return {
        name: _test(pairs[name], (tally, pooled.tallies[comparator]), pooled.rules.benchmark)
        for name, tally in pooled.compared.items()
        if name != comparator
    }


def _test(pairs: list[Pair], pooled: Pair, benchmark: Fraction) -> StratifiedTest:
    used = informative(pairs)
    if not used:
        why = "No stratum holds both categories and both outcomes."
        return StratifiedTest(odds_ratio=None, p=None, strata_used=0, note=why)
    odds_ratio, interval = common_odds_ratio(used)
    corrected, uncorrected = mantel_haenszel(used)
    alike = breslow_day(used, odds_ratio)
    differ = alike is not None and alike.p < LEVEL
    adjusted = common_rate_ratio(pairs)
    pooling = _pooling_effect(
        _Gap(_size(common_rate_ratio([pooled])), fisher_p(*pooled) < LEVEL),
        _Gap(_size(adjusted), corrected.p < LEVEL),
        limit=abs(_size(float(benchmark))),
    )
    note = None
    if odds_ratio is None:
        note = "The odds ratio is infinite, in this category’s favor."
    elif differ and pooling:
        note = "The gap also differs between strata."
    return StratifiedTest(
        odds_ratio=odds_ratio,
        interval=interval,
        reverse_odds_ratio=1 / odds_ratio if odds_ratio else None,
        adjusted_ratio=adjusted,
        chi_square=corrected.statistic,
        p=corrected.p,
        p_uncorrected=uncorrected.p,
        strata_used=len(used),
        breslow_day=alike.statistic if alike else None,
        breslow_day_p=alike.p if alike else None,
        pooling=pooling or ("strata_differ" if differ else None),
        note=note,
    )


def _size(ratio: float | None) -> float:
    """Rounded, so that the error in a sum over strata cannot carry a ratio across a limit."""
    if ratio is None:
        return inf
    return round(log(ratio), 12) if ratio else -inf


def _pooling_effect(pooled: _Gap, within: _Gap, *, limit: float) -> Pooling | None:
    if _shows_alone(within, pooled, limit):
        return "hides_gap"
    if _shows_alone(pooled, within, limit):
        return "creates_gap"
    if abs(within.size) > limit >= abs(pooled.size):
        return "narrows_gap"
    return "widens_gap" if abs(pooled.size) > limit >= abs(within.size) else None


def _shows_alone(one: _Gap, other: _Gap, limit: float) -> bool:
    """Whether `one` shows a gap that `other` does not.

    A figure that merely slips past 0.05 or the benchmark is no such case: half of the gap must go.
    """
    size = abs(one.size)
    left = other.size if one.size > 0 else -other.size
    gone = left <= 0 or (left < size / 2 and not other.significant and left <= limit)
    return gone and (size > limit or (one.significant and size > 0))
