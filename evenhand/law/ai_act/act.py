"""The version of the Act's rules, and the days on which its parts start."""

from datetime import date
from functools import cache

from evenhand.law.finding import Reason
from evenhand.law.provision import Provision, load_law
from evenhand.record import Record


class Act(Record):
    id: str
    title: str
    version: str
    checked: date
    starts: dict[str, Provision]
    # Conclusions that no single answer states.
    reasons: tuple[Reason, ...]

    def reason(self, id: str) -> Reason:
        return next(reason for reason in self.reasons if reason.id == id)


@cache
def act() -> Act:
    return load_law("ai_act/act", Act)
