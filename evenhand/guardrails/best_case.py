"""The best that each category's value could plausibly be. If even that fails, it is a breach.

Categories lie along the last axis, so a simulation can judge many samples in one call.
"""

import numpy as np
from numpy.typing import NDArray

from evenhand.guardrails.policy import LOWER_IS_BETTER, Guardrail
from evenhand.stats.bounds import Estimate, Floats, greatest_ratio, least_gap, rate_bounds

# Trying only the few most surely ahead keeps the work in step with the number of categories.
_RIVALS = 3


def comparisons_among(categories: int, guardrail: Guardrail) -> int:
    return categories * (categories - 1) // 2 if guardrail.compares_groups else categories


def best_case_of_rates(
    guardrail: Guardrail, selected: Floats, total: Floats, eligible: NDArray[np.bool_], z: float
) -> Floats:
    """`eligible` marks the categories that another may be compared with."""
    best = best_case(guardrail, own := rate_bounds(selected, total, z), eligible)
    if not guardrail.compares_groups:
        return best
    # The others together are never ahead of the best of them, and are measured more precisely.
    others = (
        np.sum(part * eligible, axis=-1, keepdims=True) - part * eligible
        for part in (selected, total)
    )
    pooled = _against(guardrail, own, rate_bounds(next(others), next(others), z))
    return np.minimum(best, pooled) if guardrail.is_minimum else np.maximum(best, pooled)


def best_case(guardrail: Guardrail, own: Estimate, eligible: NDArray[np.bool_]) -> Floats:
    if not guardrail.compares_groups:
        return own.high if guardrail.is_minimum else own.low
    candidates = Estimate(*(part[..., eligible] for part in own))
    behind = candidates.high if guardrail.metric in LOWER_IS_BETTER else -candidates.low
    ahead = np.argsort(behind, axis=-1)[..., :_RIVALS]
    rivals = Estimate(*(np.take_along_axis(part, ahead, -1)[..., None, :] for part in candidates))
    bounds = _against(guardrail, Estimate(*(part[..., None] for part in own)), rivals)
    return bounds.min(axis=-1) if guardrail.is_minimum else bounds.max(axis=-1)


def _against(guardrail: Guardrail, own: Estimate, rival: Estimate) -> Floats:
    lower, higher = (rival, own) if guardrail.metric in LOWER_IS_BETTER else (own, rival)
    return greatest_ratio(lower, higher) if guardrail.is_minimum else least_gap(higher, lower)
