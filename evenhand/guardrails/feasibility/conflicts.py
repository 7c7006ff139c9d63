"""Which sets of guardrails can be met together. A set is a number with one bit for each."""

from collections.abc import Sequence

import numpy as np

from evenhand.guardrails.feasibility.gauge import Flags

# Every set is tried, and each further guardrail doubles their number.
MAX_SEARCHED_GUARDRAILS = 24


def met_together(met: Sequence[Flags]) -> tuple[list[list[int]], list[list[int]]]:
    """Return the smallest sets that no step meets and the largest that some step does.

    Each is a list of positions in `met`. Conflicts come smallest first, the others largest first.
    """
    patterns = np.zeros(len(met[0]), np.uint32)
    for bit, flags in enumerate(met):
        patterns |= flags.astype(np.uint32) << bit
    possible = np.zeros(1 << len(met), bool)
    possible[patterns] = True
    for bit in range(len(met)):
        without, including = _halves(possible, bit)
        without |= including

    smallest, largest = ~possible, possible.copy()
    for bit in range(len(met)):
        without, including = _halves(possible, bit)
        _halves(smallest, bit)[1][...] &= without
        _halves(largest, bit)[0][...] &= ~including
    return _members(smallest), _members(largest)[::-1]


def _halves(sets: Flags, bit: int) -> tuple[Flags, Flags]:
    paired = sets.reshape(-1, 2, 1 << bit)
    return paired[:, 0], paired[:, 1]


def _members(sets: Flags) -> list[list[int]]:
    numbers = np.flatnonzero(sets).tolist()
    found = [[bit for bit in range(one.bit_length()) if one >> bit & 1] for one in numbers]
    return sorted(found, key=lambda members: (len(members), members))
