"""How far chance could move the difference between two lowest impact ratios, on the same people."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from evenhand.result import Interval

_DRAWS = 1000
# Imagined people who are selected one way only, so that a handful of changes proves nothing.
_PRIOR = np.array([[0], [0.5], [0.5], [0]])


class Membership(NamedTuple):
    """Who is in which category of one table."""

    # For each person; -1 if the table does not measure them.
    places: np.ndarray
    # For each category, whether it may be the reference.
    may_lead: np.ndarray


def change_interval(
    tables: Sequence[Membership], before: np.ndarray, after: np.ndarray, seed: int
) -> Interval:
    """The middle 95% of a Bayesian bootstrap (Rubin 1981) of each person's two decisions."""
    if (before == after).all():
        return 0.0, 0.0
    cells = np.zeros(len(before), int)
    for table in tables:
        crossed = cells * (len(table.may_lead) + 1) + table.places + 1
        _, first, cells = np.unique(crossed, return_index=True, return_inverse=True)
    # Selected neither way, only after, only before, and both ways.
    fates = (2 * before + after) * len(first) + cells
    counts = np.bincount(fates, minlength=4 * len(first)).reshape(4, -1) + _PRIOR
    by_cell = [Membership(table.places[first], table.may_lead) for table in tables]
    rng, changes = np.random.default_rng(seed), []
    for _ in range(_DRAWS):
        neither, gained, lost, both = rng.standard_gamma(counts)
        everyone = neither + gained + lost + both
        changes.append(
            _lowest(by_cell, both + gained, everyone) - _lowest(by_cell, both + lost, everyone)
        )
    low, high = np.quantile(changes, (0.025, 0.975)).tolist()
    return low, high


def _lowest(tables: Sequence[Membership], selected: np.ndarray, everyone: np.ndarray) -> float:
    ratios = []
    for places, may_lead in tables:
        rates = np.bincount(places + 1, selected)[1:] / np.bincount(places + 1, everyone)[1:]
        ratios.append(rates.min() / rates[may_lead].max())
    return float(min(ratios))
