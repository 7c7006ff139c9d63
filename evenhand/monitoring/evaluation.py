"""What a monitor finds on one day. Store these: trends are drawn from them."""

from datetime import date
from typing import Literal

from evenhand.guardrails.verdicts import Finding, Verdict
from evenhand.monitoring.windows import Period
from evenhand.record import Record

Status = Literal["within", "breached", "inconclusive", "not_assessable", "overdue"]


class Standing(Record):
    """One guardrail. Alert on `verdict`, which weighs the latest window and longer stretches."""

    name: str
    verdict: Verdict
    # The latest window alone.
    latest: Finding
    # The stretch that the verdict rests on, and what it shows.
    evidence_period: Period
    evidence_people: int
    evidence: Finding


class Evaluation(Record):
    format: int = 1
    on: date
    # A breach stands until data clears it. Otherwise, a monitor that lacks data is overdue.
    status: Status
    overdue: bool
    # The latest window that has anyone in it. With no data at all, None and no guardrails.
    period: Period | None
    last_batch: date | None
    people: int
    guardrails: tuple[Standing, ...]

    @property
    def breaches(self) -> tuple[Standing, ...]:
        return tuple(one for one in self.guardrails if one.verdict == "breached")
