"""What New York City's Local Law 144 and its rule ask of a bias audit."""

from datetime import date
from functools import cache

from evenhand.law.provision import Provision, load_law
from evenhand.record import Record


class Clause(Provision):
    # In our words, not the law's.
    requires: str


class Condition(Provision):
    # In the first person, for the auditor to declare.
    declaration: str


class LocalLaw144(Record):
    # The day the law was last checked, and the day of the codified text that was read.
    checked: date
    codified: date
    # Keyed by the fields of `documents.facts.Independence`.
    independence: dict[str, Condition]
    clauses: dict[str, Clause]


@cache
def ll144() -> LocalLaw144:
    return load_law("ll144", LocalLaw144)
