"""The categories and thresholds that an audit uses."""

from fractions import Fraction
from functools import cache

from evenhand.law.provision import Provision, load_law
from evenhand.record import Record


class Threshold(Provision):
    value: str

    @property
    def fraction(self) -> Fraction:
        return Fraction(self.value)


class Categories(Provision):
    sex: tuple[str, ...]
    race_ethnicity: tuple[str, ...]


class AuditRules(Record):
    version: str
    four_fifths: Threshold
    small_category: Threshold
    categories: Categories


@cache
def audit_rules() -> AuditRules:
    return load_law("audit_rules", AuditRules)
