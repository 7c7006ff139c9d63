"""What a check finds. Numbers are unrounded, and an undefined one is None with a note."""

from collections.abc import Iterable
from typing import Literal

from evenhand.guardrails.policy import Guardrail
from evenhand.record import Record
from evenhand.result import Interval

Verdict = Literal["within", "breached", "inconclusive", "not_assessable"]

_GRAVEST_FIRST: tuple[Verdict, ...] = ("breached", "inconclusive", "not_assessable", "within")


def gravest(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=_GRAVEST_FIRST.index, default="not_assessable")


class Comparison(Record):
    """One category against the best placed in its table or, for a floor or ceiling, alone."""

    # The table's title.
    table: str
    category: str
    against: str | None
    # The category's own metric, and the people that it rests on.
    measured: float
    people: int
    # What the limit applies to: a ratio, a gap, or the metric itself.
    value: float
    interval: Interval
    verdict: Verdict


class LeftOut(Record):
    table: str
    # None for the whole table.
    category: str | None
    reason: str


class Finding(Record):
    """The verdict on one guardrail."""

    name: str
    verdict: Verdict
    # The worst value of any comparison, and the interval for the worst true value.
    value: float | None
    interval: Interval | None
    # The guardrail as it stood when it was judged.
    guardrail: Guardrail
    # Gravest first: the first is the one that decides the verdict.
    comparisons: tuple[Comparison, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    note: str | None = None


class Check(Record):
    format: int = 1
    policy: str
    analysis: str
    definition: str
    people: int
    # The gravest of the guardrails' verdicts.
    verdict: Verdict
    guardrails: tuple[Finding, ...]

    @property
    def passed(self) -> bool:
        return self.verdict == "within"

    @property
    def breaches(self) -> tuple[Finding, ...]:
        return tuple(one for one in self.guardrails if one.verdict == "breached")
