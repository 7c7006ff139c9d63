"""95% score intervals for a rate (Wilson 1927) and for a ratio of rates (Koopman 1984)."""

from fractions import Fraction
from math import ceil, sqrt

from evenhand.stats.tally import Tally

Z = 1.959963984540054
_CRITICAL = Z * Z


def rate_interval(tally: Tally) -> tuple[float, float] | None:
    selected, total = tally
    if not total:
        return None
    center = selected + _CRITICAL / 2
    spread = Z * sqrt(selected * (total - selected) / total + _CRITICAL / 4)
    return (
        (center - spread) / (total + _CRITICAL) if selected else 0.0,
        (center + spread) / (total + _CRITICAL) if selected < total else 1.0,
    )


def ratio_interval(group: Tally, other: Tally) -> tuple[float, float | None]:
    """Bound the group's rate over the other's. No upper end exists if the other's rate is 0."""
    inverse = _lowest_ratio(other, group)
    return _lowest_ratio(group, other), 1 / inverse if inverse else None


def applicants_to_settle(group: Tally, other: Tally, benchmark: Fraction) -> int | None:
    """Count the further people, at the same rates and mix, for the interval to clear `benchmark`.

    None if it already does, or if the ratio equals the benchmark and so never will.
    """
    if group.ratio_to(other) == benchmark:
        return None
    # The statistic grows in proportion to the sample.
    statistic = _score_statistic(group, other, float(benchmark))
    if not 0 < statistic <= _CRITICAL:
        return None
    return max(1, ceil((group.total + other.total) * (_CRITICAL / statistic - 1)))


def _score_statistic(group: Tally, other: Tally, ratio: float) -> float:
    """Pearson's chi-square against the likeliest two rates that have this ratio."""
    selected = group.selected + other.selected
    linear = ratio * (group.total + other.selected) + group.selected + other.total
    discriminant = linear * linear - 4 * ratio * (group.total + other.total) * selected
    fitted = 2 * selected / (linear + sqrt(max(0.0, discriminant)))
    return sum(
        (tally.selected - tally.total * rate) ** 2 / (tally.total * rate * (1 - rate))
        for tally, rate in ((group, ratio * fitted), (other, fitted))
        if 0 < rate < 1
    )


def _lowest_ratio(group: Tally, other: Tally) -> float:
    """Find the ratio below the observed one at which the score statistic is critical.

    The likeliest rates under any lower ratio are (k1 - m) / (n1 - m) and (k2 + m) / (n2 + m) for
    some shift m. The statistic is convex in m, so Newton's method descends on it from above.
    """
    (k1, n1), (k2, n2) = group, other
    if not k1:
        return 0.0
    miss1, miss2 = (n1 - k1) / n1, (n2 - k2) / n2
    if not miss1 and (spent := k1 * k1 * miss2 / (k2 + k1)) <= _CRITICAL:
        # Everyone in the group was selected, and its fitted rate leaves 1 only at the last shift.
        return n1 / (n1 + _CRITICAL - spent) * (n2 + k1) / (k2 + k1)

    # Each group's term, alone, would be critical at these shifts.
    shift = 2 * k1 / (1 + sqrt(1 + 4 * miss1 * k1 / _CRITICAL))
    if miss2:
        shift = min(shift, _CRITICAL * (1 + sqrt(1 + 4 * miss2 * k2 / _CRITICAL)) / (2 * miss2))
    step = shift
    while step > shift * 1e-9:
        down, up = shift / (k1 - shift) if miss1 else 0.0, shift / (k2 + shift)
        excess = shift * (miss1 * down + miss2 * up) - _CRITICAL
        step = excess / (miss1 * down * (2 + down) + miss2 * up * (2 - up))
        shift -= step
    return ((k1 - shift) / (n1 - shift) if miss1 else 1.0) * (n2 + shift) / (k2 + shift)
