"""The questions, periods and penalties. Clauses about the audit itself are in `law.ll144`."""

from functools import cache

from evenhand.law.ll144 import Clause, ll144
from evenhand.law.provision import Standing, load_law
from evenhand.record import Record


class ScopeQuestion(Record):
    id: str
    text: str
    help: str = ""
    source: str
    standing: Standing


class ScopeTest(Record):
    """Met by a yes to any one of its questions."""

    id: str
    title: str
    met: str
    unmet: str
    questions: tuple[ScopeQuestion, ...]


class Periods(Record):
    audit_years: int
    posting_months: int
    notice_business_days: int
    request_days: int


class Penalties(Record):
    first_day_most: int
    later_least: int
    later_most: int


class EmployerRules(Record):
    version: str
    tests: tuple[ScopeTest, ...]
    periods: Periods
    penalties: Penalties
    clauses: dict[str, Clause]


@cache
def employer_rules() -> EmployerRules:
    return load_law("ll144_duties", EmployerRules)


@cache
def clause(name: str) -> Clause:
    return (ll144().clauses | employer_rules().clauses)[name]
