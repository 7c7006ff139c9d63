"""One metric in one table, at many cutoffs at once: exactly, or bounded over a run of them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evenhand.guardrails.feasibility.sweep import MERITED, Ranking, Whole
from evenhand.guardrails.metrics import RATES
from evenhand.guardrails.policy import Metric, Tolerance
from evenhand.stats.bounds import Floats

Flags = NDArray[np.bool_]
# Numerators and denominators. A denominator of 0 means undefined.
Fractions = tuple[NDArray[Any], NDArray[Any]]

# Far more than the rounding in a few operations on floats.
_MARGIN = 1e-9


@dataclass(frozen=True, kw_only=True)
class Gauge:
    ranking: Ranking
    metric: Metric
    tolerance: Tolerance
    # The categories that are not excluded, and which of them may be the highest.
    categories: Whole
    eligible: Flags

    @property
    def _is_minimum(self) -> bool:
        return self.tolerance in ("ratio_at_least", "at_least")

    def values(self, selected: Whole) -> list[Fraction | None]:
        above, below = (part.tolist() for part in self._exact(selected))
        return [Fraction(a, b) if b else None for a, b in zip(above, below, strict=True)]

    def meets(self, selected: Whole, limit: Fraction) -> Flags:
        above, below = self._exact(selected)
        above, below = _roomy(
            (above, below), int(max(above.max(), below.max())) * limit.denominator
        )
        excess = above * limit.denominator - below * limit.numerator
        return (below > 0) & (excess >= 0 if self._is_minimum else excess <= 0)

    def settled(self, first: Whole, last: Whole, limit: Fraction) -> tuple[Flags, Flags]:
        """Of the runs of cutoffs from `first` to `last`: which surely pass, and which surely fail.

        Each metric moves one way with the merited who are selected and one way with the others,
        so it is at its extremes where each of those is at an extreme.
        """
        merited = np.arange(3) == MERITED
        corners = (first, last, np.where(merited, first, last), np.where(merited, last, first))
        with np.errstate(divide="ignore", invalid="ignore"):
            rates = np.array([np.divide(*self._tallies(corner)) for corner in corners])
            low, high = rates.min(axis=0), rates.max(axis=0)
            apart, close = self._rough(low, high), self._rough(high, low)
        undefined = np.isnan(rates)
        steady = (undefined.all(axis=0) == undefined.any(axis=0)).all(axis=-1)
        assessable = self._assessable(~undefined[0])
        sign = 1 if self._is_minimum else -1
        passes = assessable & (sign * (apart - float(limit)) > _MARGIN)
        fails = ~assessable | (sign * (close - float(limit)) < -_MARGIN)
        return steady & passes, steady & fails

    def _tallies(self, selected: Whole) -> Fractions:
        above, below = RATES[self.metric](self.ranking.count(selected, self.categories))
        return np.asarray(above), np.asarray(below)

    def _assessable(self, defined: Flags) -> Flags:
        if self.tolerance in ("at_least", "at_most"):
            return defined.sum(axis=-1) >= max(1, len(self.categories))
        return defined.sum(axis=-1) > 1

    def _rough(self, lows: Floats, highs: Floats) -> Floats:
        lowest = np.fmin.reduce(lows, axis=-1, initial=np.nan)
        highest = np.fmax.reduce(highs[..., self.eligible], axis=-1, initial=np.nan)
        ones = np.ones_like(lowest)
        return np.divide(*self._combined((lowest, ones), (highest, ones)))

    def _exact(self, selected: Whole) -> Fractions:
        tallies = self._tallies(selected)
        above, below = _roomy(tallies, int(tallies[1].max(initial=0)) ** 2)
        lowest = _extreme(above, below, -1)
        highest = _extreme(above[:, self.eligible], below[:, self.eligible], 1)
        value = self._combined(lowest, highest)
        return value[0], value[1] * self._assessable(tallies[1] > 0)

    def _combined(self, lowest: Fractions, highest: Fractions) -> Fractions:
        (a, b), (c, d) = lowest, highest
        match self.tolerance:
            case "ratio_at_least":
                return a * d, b * c
            case "gap_at_most":
                return c * b - a * d, b * d
            case "at_least":
                return lowest
            case "at_most":
                return highest


def _extreme(above: NDArray[Any], below: NDArray[Any], sign: int) -> Fractions:
    """The highest defined fraction of each row or, with a sign of -1, the lowest."""
    top = bottom = np.zeros(len(above), above.dtype)
    for numerator, denominator in zip(above.T, below.T, strict=True):
        beats = (bottom == 0) | (sign * (numerator * bottom - top * denominator) > 0)
        top, bottom = np.where(beats, numerator, top), np.where(beats, denominator, bottom)
    return top, bottom


def _roomy(parts: Fractions, largest_product: int) -> Fractions:
    """Change to Python's integers where NumPy's would overflow."""
    if largest_product < 2**63:
        return parts
    return parts[0].astype(object), parts[1].astype(object)
