"""Bounds that hold far out in the tails, as many comparisons or many looks require.

There a score interval is much too narrow for a small group, so rates are bounded by the likelihood
ratio. Two are combined by recovering each one's variance from its bounds (Zou and Donner 2008).
Everything works on arrays, element by element.
"""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_NEWTON_STEPS = 6


class Estimate(NamedTuple):
    point: Floats
    low: Floats
    high: Floats


def critical_z(chances: float) -> float:
    """Share the 2.5% at one end of a 95% interval among this many chances to be wrong."""
    return -NormalDist().inv_cdf(0.025 / chances)


def rate_bounds(selected: Floats, total: Floats, z: float) -> Estimate:
    """An empty group's bounds are 0 and 1."""
    return Estimate(
        selected / np.maximum(total, 1),
        1 - _highest_rate(total - selected, total, z),
        _highest_rate(selected, total, z),
    )


def least_gap(higher: Estimate, lower: Estimate) -> Floats:
    spread = np.hypot(higher.point - higher.low, lower.high - lower.point)
    return higher.point - lower.point - spread


def greatest_ratio(above: Estimate, below: Estimate) -> Floats:
    """Infinite where the divisor could be zero."""
    product = above.point * below.point
    divisor = below.low * (2 * below.point - below.low)
    spread = np.sqrt(
        np.maximum(0, product**2 - above.high * (2 * above.point - above.high) * divisor)
    )
    return np.divide(
        product + spread, divisor, out=np.full_like(product, np.inf), where=divisor > 0
    )


def _highest_rate(selected: Floats, total: Floats, z: float) -> Floats:
    """Newton's method on -log(1 - rate), in which the deviance is convex, from above."""
    full = selected == total
    selected, total = np.where(full, 0, selected), np.where(full, 1, total)
    rate, slack = selected / total, z * z / (2 * total)
    target = slack - rate * np.log(np.where(rate > 0, rate, 1)) - (1 - rate) * np.log1p(-rate)
    sure = rate + slack + np.sqrt(slack * (slack + 2 * rate))
    with np.errstate(divide="ignore"):
        hazard = np.minimum(target / (1 - rate), -np.log1p(-np.minimum(sure, 1)))
    for _ in range(_NEWTON_STEPS):
        trial = -np.expm1(-hazard)
        hazard -= ((1 - rate) * hazard - rate * np.log(trial) - target) / (1 - rate / trial)
    return np.where(full, 1, -np.expm1(-hazard))
