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

# These three are set by the simulation in bench/alerts.py.
# Looks at overlapping stretches are nearly the same look: at most this many count in the time that
# one stretch lasts.
_DISTINCT_LOOKS = 4
# The first batches cannot tell how many more will come.
_FEWEST_LOOKS = 12
# A year may bring a false breach 5% of the time, where one end of an interval allows 2.5%. This
# stops short of 2 to leave a margin.
_YEARLY_RISK_MULTIPLE = 1.3


class Stretch(NamedTuple):
    period: Period
    # The position of its first batch. It runs to the last.
    first: int
    # The number of independent looks to allow for.
    looks: float


def stretches(days: Sequence[date], window: Window) -> Iterator[Stretch]:
    """For batches on these rising days: each stretch that holds more than the one before."""
    last, year = days[-1], window.per_year
    per_window = _looks_per_window(days, window)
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
            max(_FEWEST_LOOKS, looks * len(lengths) / _YEARLY_RISK_MULTIPLE),
        )


def _looks_per_window(days: Sequence[date], window: Window) -> float:
    """Every day with a new batch is a new look, even within a window."""
    recent = days[bisect_left(days, window.period(days[-1], 2).start) :]
    per_day = (len(set(recent)) - 1) / max(1, (recent[-1] - recent[0]).days)
    return max(1, per_day * 364 / window.per_year)
