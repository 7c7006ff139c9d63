"""Tests and practical measures of the gap between two groups."""

from collections.abc import Sequence
from math import erfc, exp, fsum, lgamma, log, sqrt

from evenhand.stats.tally import Tally

LEVEL = 0.05
# A rate among fewer people than this is too unsteady for a test to rest on.
FEW_PEOPLE = 30


def z_statistic(group: Tally, other: Tally) -> float | None:
    """The two-standard-deviation test. Undefined if everyone had the same outcome."""
    selected, total = group.selected + other.selected, group.total + other.total
    spread = selected * (total - selected) * group.total * other.total
    if not spread:
        return None
    return (group.selected * other.total - other.selected * group.total) / sqrt(spread / total)


def normal_p(z: float) -> float:
    """Two-sided."""
    return erfc(abs(z) / sqrt(2))


def chi_square_p(statistic: float, degrees: int) -> float:
    """The upper tail, which for whole degrees of freedom is a finite sum."""
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, degrees % 2
    powers = (step + odd / 2 for step in range(degrees // 2))
    terms = fsum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, terms + odd * erfc(sqrt(half)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust for the number of comparisons (Holm 1979), keeping the order given."""
    adjusted = [0.0] * len(p_values)
    highest = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, p_values[index] * (len(p_values) - rank))
        adjusted[index] = min(1.0, highest)
    return adjusted


def shortfall(group: Tally, standard: Tally) -> float:
    """How many more of the group would be selected at the standard's rate. Negative if fewer."""
    return (group.total * standard.selected - group.selected * standard.total) / standard.total


def one_selection_reverses(group: Tally, other: Tally) -> bool:
    """The flip-one rule: would moving one selection from the other put the group ahead?"""
    return Tally(other.selected - 1, other.total).trails(Tally(group.selected + 1, group.total))


def ratio_change_p(before: tuple[Tally, Tally], after: tuple[Tally, Tally]) -> float:
    """Test whether one group's rate over another's differs between two independent samples."""
    tallies = (*before, *after)
    # Half a person in each cell keeps the logarithms and the variance usable.
    half = 0.5 if any(0 in (tally.selected, tally.rejected) for tally in tallies) else 0.0
    counts = [(tally.selected + half, tally.total + 2 * half) for tally in tallies]
    logs = [log(selected / total) for selected, total in counts]
    variance = fsum(1 / selected - 1 / total for selected, total in counts)
    return normal_p((logs[2] - logs[3] - logs[0] + logs[1]) / sqrt(variance))
