"""Two groups compared across strata. In each, a and b are the group's selected and not selected,
and c and d the other's."""

from collections.abc import Sequence
from math import exp, fsum, sqrt
from typing import NamedTuple

from evenhand.stats.intervals import Z
from evenhand.stats.significance import chi_square_p
from evenhand.stats.tally import Tally

Pair = tuple[Tally, Tally]


class ChiSquare(NamedTuple):
    statistic: float
    p: float


def informative(pairs: Sequence[Pair]) -> list[Pair]:
    """Drop the strata with a zero margin, which say nothing about the odds ratio."""
    return [
        (group, other)
        for group, other in pairs
        if group.total
        and other.total
        and 0 < group.selected + other.selected < group.total + other.total
    ]


def common_odds_ratio(pairs: Sequence[Pair]) -> tuple[float | None, tuple[float, float] | None]:
    """Mantel and Haenszel's estimate, None if infinite, and the Robins-Breslow-Greenland limits."""
    ad = bc = ad_weighted = crossed = bc_weighted = 0.0
    for (a, n1), (c, n2) in pairs:
        b, d, total = n1 - a, n2 - c, n1 + n2
        ad += a * d / total
        bc += b * c / total
        ad_weighted += (a + d) * a * d / total**2
        crossed += ((a + d) * b * c + (b + c) * a * d) / total**2
        bc_weighted += (b + c) * b * c / total**2
    if not bc:
        return None, None
    if not ad:
        return 0.0, None
    spread = exp(Z * sqrt((ad_weighted / ad**2 + crossed / (ad * bc) + bc_weighted / bc**2) / 2))
    return ad / bc, (ad / bc / spread, ad / bc * spread)


def common_rate_ratio(pairs: Sequence[Pair]) -> float | None:
    """The Mantel-Haenszel ratio of rates. None if the other group has no selection to divide by."""
    ours = fsum(a * n2 / (n1 + n2) for (a, n1), (_, n2) in pairs)
    theirs = fsum(c * n1 / (n1 + n2) for (_, n1), (c, n2) in pairs)
    return ours / theirs if theirs else None


def mantel_haenszel(pairs: Sequence[Pair]) -> tuple[ChiSquare, ChiSquare]:
    """Test informative strata for a common gap: with the continuity correction, then without."""
    excess = abs(fsum((a * n2 - c * n1) / (n1 + n2) for (a, n1), (c, n2) in pairs))
    variance = fsum(
        n1 * n2 * (a + c) * (n1 + n2 - a - c) / ((n1 + n2) ** 2 * (n1 + n2 - 1))
        for (a, n1), (c, n2) in pairs
    )
    corrected, plain = max(0.0, excess - 0.5) ** 2 / variance, excess**2 / variance
    return (
        ChiSquare(corrected, chi_square_p(corrected, 1)),
        ChiSquare(plain, chi_square_p(plain, 1)),
    )


def breslow_day(pairs: Sequence[Pair], odds_ratio: float | None) -> ChiSquare | None:
    """Test whether informative strata share one odds ratio."""
    if len(pairs) < 2 or not odds_ratio:
        return None
    statistic = 0.0
    for group, other in pairs:
        a, b, c, d = group.selected, group.rejected, other.selected, other.rejected
        # Solve (a - m)(d - m) = odds_ratio (b + m)(c + m), in a form that holds at 1 too.
        linear = a + d + odds_ratio * (b + c)
        constant = a * d - odds_ratio * b * c
        moved = 2 * constant / (linear + sqrt(linear**2 - 4 * (1 - odds_ratio) * constant))
        statistic += moved**2 * sum(
            1 / fitted for fitted in (a - moved, b + moved, c + moved, d - moved)
        )
    return ChiSquare(statistic, chi_square_p(statistic, len(pairs) - 1))
