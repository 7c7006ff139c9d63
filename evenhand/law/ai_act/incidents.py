"""The outer limits for reporting a serious incident (Article 73)."""

from collections.abc import Collection
from datetime import date, timedelta
from functools import cache

from evenhand.errors import InputError
from evenhand.law.ai_act.act import act
from evenhand.law.finding import Dated, require_known
from evenhand.law.provision import Standing, load_law
from evenhand.record import Record


class IncidentKind(Record):
    title: str
    days: int
    source: str


class IncidentRules(Record):
    kinds: dict[str, IncidentKind]
    standing: Standing
    note: str


class IncidentClock(Dated):
    """`as_of` is the day on which the provider or deployer became aware."""

    kind: str
    days: int
    report_by: date
    source: str
    standing: Standing
    note: str


@cache
def incident_rules() -> IncidentRules:
    return load_law("ai_act/incidents", IncidentRules)


def incident_clock(kinds: Collection[str], *, aware_on: date) -> IncidentClock:
    """An incident of several kinds takes the shortest limit."""
    rules = incident_rules()
    if not kinds:
        raise InputError("Say what kind of serious incident it is, since that sets the limit.")
    for kind in kinds:
        require_known(kind, rules.kinds, "kind of incident")
    days, kind = min((rules.kinds[kind].days, kind) for kind in kinds)
    return IncidentClock(
        rules_version=act().version,
        as_of=aware_on,
        kind=kind,
        days=days,
        report_by=aware_on + timedelta(days=days),
        source=rules.kinds[kind].source,
        standing=rules.standing,
        note=rules.note,
    )
