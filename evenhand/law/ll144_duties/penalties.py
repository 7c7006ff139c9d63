"""The range of civil penalties."""

from datetime import date

from evenhand.errors import InputError
from evenhand.law.finding import Dated
from evenhand.law.ll144_duties.rules import clause, employer_rules
from evenhand.law.provision import Standing


class PenaltyRange(Dated):
    violations: int
    least_dollars: int
    most_dollars: int
    source: str
    standing: Standing
    note: str


def penalty_range(
    *,
    days_of_use: int,
    missed_notices: int = 0,
    missed_on_first_day: int = 0,
    earlier_violation: bool = False,
    on: date,
) -> PenaltyRange:
    """Each day of unlawful use is one violation, and so is each notice not given.

    `missed_on_first_day` is the part of `missed_notices` that fell on the day of the first
    violation. After an `earlier_violation`, none is priced as a first.
    """
    if min(days_of_use, missed_notices, missed_on_first_day) < 0:
        raise InputError("Days and notices cannot be negative.")
    if missed_on_first_day > missed_notices:
        raise InputError("More notices were missed on the first day than in all. Check both.")
    violations = days_of_use + missed_notices
    same_day = min(days_of_use, 1) + missed_on_first_day
    first = 0 if earlier_violation else min(violations, max(same_day, 1))
    later = violations - first
    prices, rule = employer_rules().penalties, clause("penalties")
    return PenaltyRange(
        rules_version=employer_rules().version,
        as_of=on,
        violations=violations,
        least_dollars=later * prices.later_least,
        most_dollars=first * prices.first_day_most + later * prices.later_most,
        source=rule.source,
        standing=rule.standing,
        note=rule.requires,
    )
