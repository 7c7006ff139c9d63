"""Scores counted in bins that start at multiples of their width, so that any two can be added."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import gcd, lcm

from evenhand.record import Record


class Histogram(Record):
    # An exact fraction, such as "1/10".
    width: str
    # Each bin with anyone in it: its lower edge in widths, and its people.
    bins: tuple[tuple[int, int], ...]

    def widened(self, width: Fraction) -> Counter[int]:
        """Recount in bins whose width is a multiple of this one's."""
        factor = width // Fraction(self.width)
        counted: Counter[int] = Counter()
        for index, people in self.bins:
            counted[index // factor] += people
        return counted


def histogram_of(edges: Sequence[float], people: Sequence[int]) -> Histogram | None:
    """From an audit's bins, which are evenly spaced at round numbers."""
    if not any(people) or edges[0] == edges[1]:
        return None
    low = Fraction(repr(edges[0]))
    width = Fraction(repr(edges[1])) - low
    bins = enumerate(people, start=round(low / width))
    return Histogram(width=str(width), bins=tuple(one for one in bins if one[1]))


def common_width(histograms: Sequence[Histogram]) -> Fraction:
    widths = [Fraction(width) for width in {histogram.width for histogram in histograms}]
    return Fraction(
        lcm(*(width.numerator for width in widths)), gcd(*(width.denominator for width in widths))
    )


def add_histograms(histograms: Sequence[Histogram]) -> Histogram | None:
    if not histograms:
        return None
    width = common_width(histograms)
    total: Counter[int] = Counter()
    for histogram in histograms:
        total.update(histogram.widened(width))
    return Histogram(width=str(width), bins=tuple(sorted(total.items())))
