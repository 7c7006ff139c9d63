"""Dated counts, and the stretches of time that they are added over."""

from calendar import monthrange
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal

from evenhand.errors import InputError
from evenhand.guardrails.counts import Counts, add_counts
from evenhand.record import Record

_DAY = timedelta(days=1)


class Batch(Record):
    """Each person is in one batch only. All of a batch counts toward its one day."""

    day: date
    counts: Counts


class Period(Record):
    """Both days are included."""

    start: date
    end: date

    def holds(self, day: date) -> bool:
        return self.start <= day <= self.end


class Window(Record):
    """Weeks run from Monday to Sunday. `days` is the length of a rolling window."""

    kind: Literal["weekly", "monthly", "rolling"] = "weekly"
    days: int = 90

    def __post_init__(self) -> None:
        if not 7 <= self.days <= 365:
            raise InputError("A rolling window must be from 7 to 365 days long.")

    @property
    def per_year(self) -> int:
        return {"weekly": 52, "monthly": 12, "rolling": 365 // self.days}[self.kind]

    def period(self, day: date, windows: int = 1) -> Period:
        """The window that holds this day, or ends on it if rolling, with those just before it."""
        if self.kind == "monthly":
            year, month = divmod(day.year * 12 + day.month - windows, 12)
            last = monthrange(day.year, day.month)[1]
            return Period(start=date(year, month + 1, 1), end=day.replace(day=last))
        end, length = day, self.days
        if self.kind == "weekly":
            end, length = day + (6 - day.weekday()) * _DAY, 7
        return Period(start=end - (length * windows - 1) * _DAY, end=end)

    def is_overdue(self, last_batch: date | None, on: date) -> bool:
        """True once a whole window has gone by with no data."""
        allowed = self.period(on, 1 if self.kind == "rolling" else 2)
        return last_batch is None or last_batch < allowed.start


def counts_in(batches: Iterable[Batch], period: Period) -> Counts | None:
    inside = sorted((one for one in batches if period.holds(one.day)), key=lambda one: one.day)
    return add_counts([batch.counts for batch in inside]) if inside else None
