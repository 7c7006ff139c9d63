"""Each category of one table, with its value, its interval and its verdict.

To be within, every comparison must clear the limit, which needs no allowance for their number. A
breach takes only one, so the end of the interval that could show a breach makes that allowance.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from heapq import nlargest
from math import inf

import numpy as np

from evenhand.guardrails.best_case import best_case, best_case_of_rates
from evenhand.guardrails.policy import LOWER_IS_BETTER, Guardrail
from evenhand.guardrails.readings import Reading, Readings
from evenhand.guardrails.verdicts import Comparison, Verdict
from evenhand.stats.bounds import Estimate, critical_z, least_gap
from evenhand.stats.calibration import calibration_bounds
from evenhand.stats.intervals import ratio_interval

# The worst case comes from a rival that is ahead or could be. This many of each are tried.
_RIVALS = 7


def compare(guardrail: Guardrail, readings: Readings, chances: float) -> list[Comparison]:
    """`chances` counts the comparisons, in every table and look, that could show a breach."""
    found = readings.found
    sign, end = (-1, 0) if guardrail.metric in LOWER_IS_BETTER else (1, 1)
    eligible = [one for one in found if one.eligible]
    ahead = nlargest(_RIVALS, eligible, key=lambda one: (sign * one.value, one.tally.total))
    could_lead = nlargest(_RIVALS, eligible, key=lambda one: sign * one.interval[end])
    rivals = list({one.category: one for one in (*ahead, *could_lead)}.values())
    cautious = _best_cases(guardrail, found, critical_z(chances)) if chances > 1 else None
    worse: Callable[..., float] = min if guardrail.is_minimum else max
    better: Callable[..., float] = max if guardrail.is_minimum else min

    comparisons = []
    for index, one in enumerate(found):
        value = float(_value(guardrail, one, ahead[0]))
        worsts, bests = zip(*_ends(guardrail, one, rivals), strict=True)
        best = worse(bests) if cautious is None else cautious[index]
        # No group can do better than level with the best placed.
        best = better(value, worse(best, 1.0 if guardrail.is_minimum else 0.0))
        worst = worse(value, *worsts)
        leads = one is ahead[0] or not guardrail.compares_groups
        comparisons.append(
            Comparison(
                table=readings.table,
                category=one.category,
                against=None if leads else ahead[0].category,
                measured=float(one.value),
                people=one.tally.total,
                value=value,
                interval=(min(worst, best), max(worst, best)),
                verdict=_verdict(guardrail, worst, best),
            )
        )
    return comparisons


def _verdict(guardrail: Guardrail, worst: float, best: float) -> Verdict:
    if guardrail.allows(worst):
        return "within"
    return "inconclusive" if guardrail.allows(best) else "breached"


def _lower_first(guardrail: Guardrail, own: Reading, rival: Reading) -> tuple[Reading, Reading]:
    return (rival, own) if guardrail.metric in LOWER_IS_BETTER else (own, rival)


def _value(guardrail: Guardrail, own: Reading, leader: Reading) -> Fraction:
    if not guardrail.compares_groups:
        return own.value
    lower, higher = _lower_first(guardrail, own, leader)
    if guardrail.tolerance == "gap_at_most":
        return higher.value - lower.value
    return lower.value / higher.value if higher.value else Fraction(1)


def _ends(
    guardrail: Guardrail, own: Reading, rivals: Sequence[Reading]
) -> list[tuple[float, float]]:
    """The worst and the best end of the 95% interval against each rival."""
    if not guardrail.compares_groups:
        low, high = own.interval
        return [(low, high) if guardrail.is_minimum else (high, low)]
    pairs = [_lower_first(guardrail, own, rival) for rival in rivals if rival is not own]
    if not pairs:
        # The only category that may be the reference.
        return [(1.0, 1.0)]
    if guardrail.tolerance == "ratio_at_least":
        intervals = (ratio_interval(lower.tally, higher.tally) for lower, higher in pairs)
        return [(low, inf if high is None else high) for low, high in intervals]
    lower, higher = (
        _estimate(side, [one.interval for one in side]) for side in zip(*pairs, strict=True)
    )
    return list(
        zip((-least_gap(lower, higher)).tolist(), least_gap(higher, lower).tolist(), strict=True)
    )


def _estimate(found: Sequence[Reading], bounds: Sequence[tuple[float, float]]) -> Estimate:
    return Estimate(np.array([float(one.value) for one in found]), *np.array(bounds).T)


def _best_cases(guardrail: Guardrail, found: Sequence[Reading], z: float) -> list[float]:
    eligible = np.array([one.eligible for one in found])
    if guardrail.metric == "calibration_error":
        bounds = [calibration_bounds(one.bins, z) for one in found]
        return best_case(guardrail, _estimate(found, bounds), eligible).tolist()
    selected, total = np.array([one.tally for one in found], dtype=float).T
    return best_case_of_rates(guardrail, selected, total, eligible, z).tolist()
