"""How far scores that claim to be probabilities are from what happened."""

from collections.abc import Sequence
from math import fsum, pi, sqrt

from evenhand.stats.tally import Tally

# For one bin of scores: how many merited the favorable decision, and how many were expected to.
Bin = tuple[Tally, float]


def calibration_error(bins: Sequence[Bin]) -> float:
    """The mean distance between the expected rate and the observed one, weighted by people."""
    return fsum(abs(seen.selected - expected) for seen, expected in bins) / _people(bins)


def calibration_bounds(bins: Sequence[Bin], z: float) -> tuple[float, float]:
    """On average chance adds to the error, so the lower end allows for the most it adds."""
    people = _people(bins)
    # Drawn toward a half (Agresti and Coull 1998), so that a small bin never looks certain.
    rates = [(seen.total, (seen.selected + z * z / 2) / (seen.total + z * z)) for seen, _ in bins]
    variances = [total * rate * (1 - rate) for total, rate in rates]
    noise = sqrt(2 / pi) * fsum(map(sqrt, variances)) / people
    error, spread = calibration_error(bins), z * sqrt(fsum(variances)) / people
    return max(0.0, error - noise - spread), min(1.0, error + spread)


def _people(bins: Sequence[Bin]) -> int:
    return sum(seen.total for seen, _ in bins)
