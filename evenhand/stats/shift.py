"""How far one sample's shares are from another's, and whether chance could explain it."""

from collections.abc import Sequence
from math import fsum, log

from evenhand.stats.significance import chi_square_p

_LEAST_EXPECTED = 5

Pair = tuple[int, int]


def share_shift(classes: Sequence[Pair]) -> tuple[float, float]:
    """From each class's two counts: the population stability index, and Pearson's p-value."""
    sizes = [sum(side) for side in zip(*classes, strict=True)]
    total = sum(sizes)
    merged = _without_thin(classes, _LEAST_EXPECTED * total / min(sizes))
    if len(merged) < 2:
        return 0.0, 1.0
    # Half a person stands in for an empty class, whose logarithm would be infinite.
    shares = [((before or 0.5) / sizes[0], (after or 0.5) / sizes[1]) for before, after in merged]
    index = fsum((after - before) * log(after / before) for before, after in shares)
    statistic = fsum(
        (before * sizes[1] - after * sizes[0]) ** 2 / (before + after) for before, after in merged
    ) / (sizes[0] * sizes[1])
    return index, chi_square_p(statistic, len(merged) - 1)


def _without_thin(classes: Sequence[Pair], least: float) -> list[Pair]:
    """Join the smallest classes until each has enough people for the test to hold."""
    merged: list[Pair] = []
    for before, after in sorted(classes, key=lambda pair: (sum(pair), pair)):
        if merged and sum(merged[-1]) < least:
            merged[-1] = (merged[-1][0] + before, merged[-1][1] + after)
        else:
            merged.append((before, after))
    if len(merged) > 1 and sum(merged[-1]) < least:
        before, after = merged.pop()
        merged[-1] = (merged[-1][0] + before, merged[-1][1] + after)
    return merged
