"""Axes: from values to positions, with round numbers to mark them."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        """Place a value. One beyond the axis goes at its end, and a lone value in the middle."""
        if self.high <= self.low:
            return (self.start + self.end) / 2
        share = (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)
        return self.start + share * (self.end - self.start)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """Return round values on the axis, each with its label."""
        if self.high <= self.low:
            return [(self.low, f"{self.low:,g}")]
        step = round_step(self.high - self.low, most)
        decimals = max(0, -math.floor(math.log10(step)))
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        values = [index * step for index in range(first, last + 1)]
        plain = decimals <= 6 and step < 1e9
        return [(value, f"{value:,.{decimals}f}" if plain else f"{value:g}") for value in values]


def round_step(span: float, most: int) -> float:
    """Return the least 1, 2 or 5 times a power of ten that covers a span in `most` steps."""
    power = 10.0 ** math.floor(math.log10(span / most))
    return next(m * power for m in (1, 2, 5, 10) if m * power * most >= span * (1 - 1e-9))


def round_up(value: float, most: int) -> float:
    step = round_step(value, most)
    return math.ceil(value / step - 1e-9) * step
