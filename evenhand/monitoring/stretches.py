"""What each look tests. A sudden drop shows in one window, and a slight one over several.

So a look tests the latest window, then the latest 2, 4, 8 and so on, up to a year. The risk of a
false breach in a year is shared equally among those lengths, and within each among its looks.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import date
from math import log
from typing import NamedTuple

from evenhand.monitoring.windows import Period, Window

# Looks at overlapping stretches are nearly the same look: at most this many count in the time that
# one stretch lasts. Set by the simulation in bench/alerts.py.
_DISTINCT_LOOKS = 4
# A year may bring a false breach 5% of the time, where one end of an interval allows 2.5%.
_YEARLY_RISK_MULTIPLE = 2


class Stretch(NamedTuple):
    period: Period
    # The position of its first batch. It runs to the last.
    first: int
    # The number of independent looks to allow for.
    looks: float


def stretches(days: Sequence[date], window: Window) -> Iterator[Stretch]:
    """For batches on these rising days: each stretch that holds more than the one before."""
    last, year = days[-1], window.per_year
    # Every day with a new batch is a new look, even within a window.
    per_window = (len(set(days[bisect_left(days, window.period(last, 2).start) :])) + 1) // 2
    lengths = [*(2**power for power in range((year - 1).bit_length())), year]
    covered = len(days)
    for length in lengths:
        period = window.period(last, length)
        first = bisect_left(days, period.start)
        if first == covered:
            continue
        covered = first
        looks = year * min(per_window, _DISTINCT_LOOKS / length)
        if length == 1:
            # While a window fills, each batch changes it more than it will later.
            looks = year * min(per_window, _DISTINCT_LOOKS * (1 + log(per_window)))
        start = max(period.start, window.period(days[first]).start)
        yield Stretch(
            Period(start=start, end=period.end),
            first,
            max(1, looks * len(lengths) / _YEARLY_RISK_MULTIPLE),
        )
