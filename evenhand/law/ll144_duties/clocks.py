"""The law's periods. Each function gives a day that is itself inside the period."""

from calendar import SATURDAY
from datetime import date, timedelta
from functools import cache

from dateutil.relativedelta import relativedelta

from evenhand.errors import InputError
from evenhand.law.ll144_duties.rules import employer_rules

# The holiday calendar ends in 2100, and a year outside this range is a slip of the keyboard.
YEARS = range(1990, 2100)


def audit_current_through(audited_on: date) -> date:
    """The first anniversary. For February 29 that is February 28, the earlier of two readings."""
    return _plausible(audited_on) + relativedelta(years=employer_rules().periods.audit_years)


def keep_posted_through(last_use: date) -> date:
    return _plausible(last_use) + relativedelta(months=employer_rules().periods.posting_months)


def earliest_use(notice_on: date) -> date:
    """The tenth business day after the day of the notice."""
    day = _plausible(notice_on)
    for _ in range(employer_rules().periods.notice_business_days):
        day += timedelta(days=1)
        while day.weekday() >= SATURDAY or day in _holidays(day.year):
            day += timedelta(days=1)
    return day


def latest_notice(use_on: date) -> date:
    """The last day to give notice, for use on this day."""
    day = _plausible(use_on)
    while earliest_use(day) > use_on:
        day -= timedelta(days=1)
    return day


def answer_request_by(received_on: date) -> date:
    return _plausible(received_on) + timedelta(days=employer_rules().periods.request_days)


@cache
def _holidays(year: int) -> frozenset[date]:
    """A plain set: the package's calendar is slow to build, and changes itself as it is read."""
    import holidays  # slow to import, and only notices need it

    return frozenset(holidays.country_holidays("US", subdiv="NY", years=year))


def _plausible(day: date) -> date:
    if day.year not in YEARS:
        raise InputError(f"{day} is not between {YEARS[0]} and {YEARS[-1]}. Check the year.")
    return day
