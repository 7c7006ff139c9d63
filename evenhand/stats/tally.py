"""The pair of counts that every statistic starts from."""

from fractions import Fraction
from typing import NamedTuple


class Tally(NamedTuple):
    selected: int
    total: int

    @property
    def rejected(self) -> int:
        return self.total - self.selected

    @property
    def rate(self) -> float | None:
        return self.selected / self.total if self.total else None

    @property
    def exact_rate(self) -> Fraction:
        return Fraction(self.selected, self.total)

    def trails(self, other: "Tally") -> bool:
        return self.selected * other.total < other.selected * self.total

    def ratio_to(self, other: "Tally") -> Fraction:
        return Fraction(self.selected * other.total, self.total * other.selected)
