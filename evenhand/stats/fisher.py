"""Fisher's exact test, in a time that does not grow with the counts."""

from bisect import bisect_left
from collections.abc import Callable
from math import exp, lgamma, log, log1p, pi, sqrt

from evenhand.stats.tally import Tally

# Tables whose log probabilities are this close count as equally probable.
_TIE = 1e-10
# A tail is integrated, not summed, if it is this wide and falls this slowly: hundreds of terms.
_WIDE_VARIANCE = 400
_SLOW_FALL = 0.9
# The integral stops where the log probability has fallen this far.
_DEPTH = 25
# The 16-point Gauss-Legendre rule: its positive nodes, with their weights.
_HALF_RULE = (
    (0.0950125098376374, 0.1894506104550685),
    (0.2816035507792589, 0.1826034150449236),
    (0.4580167776572274, 0.1691565193950025),
    (0.6178762444026438, 0.1495959888165767),
    (0.7554044083550030, 0.1246289712555339),
    (0.8656312023878318, 0.0951585116824928),
    (0.9445750230732326, 0.0622535239386479),
    (0.9894009349916499, 0.0271524594117541),
)
_RULE = tuple(
    ((1 + side * node) / 2, weight / 2) for node, weight in _HALF_RULE for side in (-1, 1)
)


def fisher_p(group: Tally, other: Tally) -> float:
    """Two-sided: the probability of every table with these margins that is no more probable."""
    if group.trails(other):
        group, other = other, group
    a, b, c, d = group.selected, group.rejected, other.selected, other.rejected
    # Moving a selection toward the trailing group leads to the likeliest table, and then past it.
    to_mode = a - (a + b + 1) * (a + c + 1) // (a + b + c + d + 2)
    if to_mode <= 0 or not a * d:
        return 1.0
    log_probability = _log_probability_after_moving(a, b, c, d)
    observed = log_probability(0)
    moved = _first_where(
        lambda moves: log_probability(moves) <= observed + _TIE,
        among=range(to_mode, min(a, d) + 1),
        near=2 * to_mode,
    )
    if moved == to_mode:
        return 1.0
    p = exp(observed) * _tail(a, b, c, d)
    if moved <= min(a, d):
        p += exp(log_probability(moved)) * _tail(b + moved, a - moved, d - moved, c + moved)
    return min(1.0, p)


def _first_where(holds: Callable[[int], bool], *, among: range, near: int) -> int:
    """Bisect, within two steps of the guess if the answer lies there. `among.stop` if none."""
    low, high = near - 2, near + 2
    if low in among and high in among and not holds(low) and holds(high):
        among = range(low + 1, high)
    return among.start + bisect_left(among, True, key=holds)


def _log_probability_after_moving(a: int, b: int, c: int, d: int) -> Callable[[int], float]:
    """Write the hypergeometric law as a quotient of Poisson laws, so that no large terms cancel."""
    total = a + b + c + d
    margins = (a + b, c + d, a + c, b + d)
    ea, eb, ec, ed = (row * column / total for row in margins[:2] for column in margins[2:])
    scale = _log_poisson(total, total) - sum(_log_poisson(margin, margin) for margin in margins)
    return lambda moves: (
        scale
        + _log_poisson(a - moves, ea)
        + _log_poisson(b + moves, eb)
        + _log_poisson(c + moves, ec)
        + _log_poisson(d - moves, ed)
    )


def _log_poisson(count: int, mean: float) -> float:
    if count < 100:
        return count * log(mean) - mean - lgamma(count + 1)
    excess = count - mean
    stirling = log(2 * pi * count) / 2 + (1 - 1 / (30 * count * count)) / (12 * count)
    return excess - count * log1p(excess / mean) - stirling


def _tail(a: float, b: float, c: float, d: float) -> float:
    """Add up this table and all with a larger `a`, in units of this table's probability."""
    a, b, c, d = float(a), float(b), float(c), float(d)
    if b * c > _SLOW_FALL * (a + 1) * (d + 1):
        variance = 1 / (1 / (a + 1) + 1 / b + 1 / c + 1 / (d + 1))
        if variance > _WIDE_VARIANCE:
            return _integrated_tail(a, b, c, d, variance)
    total = term = 1.0
    while term > 1e-13:
        a += 1.0
        d += 1.0
        term *= b * c / (a * d)
        total += term
        b -= 1.0
        c -= 1.0
    return total


def _integrated_tail(a: float, b: float, c: float, d: float, variance: float) -> float:
    """The Euler-Maclaurin formula: the area under the terms from -1/2, and an end correction."""
    slope = log(a * d / (b * c))
    stirling = 1 / a + 1 / b + 1 / c + 1 / d

    def term(t: float) -> float:
        at, bt, ct, dt = a + t, b - t, c - t, d + t
        return exp(
            (stirling - 1 / at - 1 / bt - 1 / ct - 1 / dt) / 12
            - t * slope
            - (at + 0.5) * log1p(t / a)
            - (bt + 0.5) * log1p(-t / b)
            - (ct + 0.5) * log1p(-t / c)
            - (dt + 0.5) * log1p(t / d)
        )

    length = variance * (sqrt(slope * slope + 2 * _DEPTH / variance) - slope)
    area = length * sum([weight * term(node * length - 0.5) for node, weight in _RULE])
    first_difference = 1 - term(-1)
    third_difference = term(1) - 3 * first_difference - term(-2)
    return area + first_difference / 24 - 17 * third_difference / 5760
