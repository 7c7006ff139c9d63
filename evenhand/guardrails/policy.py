"""A policy: the limits that a team set beforehand, and what follows from a breach."""

import re
from fractions import Fraction
from typing import Literal, get_args

from evenhand.errors import InputError
from evenhand.record import Record

Metric = Literal[
    "selection_rate", "recall", "false_positive_rate", "precision", "accuracy", "calibration_error"
]
Tolerance = Literal["ratio_at_least", "gap_at_most", "at_least", "at_most"]
Action = Literal["notify", "investigate", "block"]

TOLERANCES: tuple[Tolerance, ...] = get_args(Tolerance)
LOWER_IS_BETTER: tuple[Metric, ...] = ("false_positive_rate", "calibration_error")
MAX_GUARDRAILS = 100
MAX_NAME = 100

TOLERANCES_FOR: dict[Metric, tuple[Tolerance, ...]] = {
    "selection_rate": TOLERANCES,
    "recall": ("ratio_at_least", "gap_at_most", "at_least"),
    "false_positive_rate": ("ratio_at_least", "gap_at_most", "at_most"),
    "precision": ("ratio_at_least", "gap_at_most", "at_least"),
    "accuracy": ("ratio_at_least", "gap_at_most", "at_least"),
    # A ratio of two errors near zero is noise.
    "calibration_error": ("gap_at_most", "at_most"),
}
_NUMBER = re.compile(r"[01](\.[0-9]{0,12})?|\.[0-9]{1,12}|[0-9]{1,9}/[1-9][0-9]{0,8}")


class Guardrail(Record, omit_defaults=True):
    """Exactly one tolerance is set, as a decimal or fraction in text so that it stays exact.

    Building one that makes no sense raises InputError.
    """

    name: str
    metric: Metric
    # The lowest group's value over the highest's.
    ratio_at_least: str | None = None
    # The highest group's value less the lowest's.
    gap_at_most: str | None = None
    # A floor or a ceiling for every group.
    at_least: str | None = None
    at_most: str | None = None
    # Table names, such as "sex" or "intersectional". None named means all of them.
    groups: tuple[str, ...] = ()
    reason: str = ""
    mandatory: bool = False
    action: Action = "notify"

    def __post_init__(self) -> None:
        if not self.name.strip() or len(self.name) > MAX_NAME:
            raise InputError(f"Each guardrail needs a “name” of 1 to {MAX_NAME} characters.")
        if problem := self._problem():
            raise InputError(f"Guardrail “{self.name}”: {problem}")

    @property
    def tolerance(self) -> Tolerance:
        return next(key for key in TOLERANCES if getattr(self, key) is not None)

    @property
    def limit(self) -> Fraction:
        return Fraction(getattr(self, self.tolerance))

    @property
    def is_minimum(self) -> bool:
        return self.tolerance in ("ratio_at_least", "at_least")

    @property
    def compares_groups(self) -> bool:
        return self.tolerance in ("ratio_at_least", "gap_at_most")

    def allows(self, value: Fraction | float) -> bool:
        """A value exactly on the limit meets it."""
        limit = self.limit if isinstance(value, Fraction) else float(self.limit)
        return value >= limit if self.is_minimum else value <= limit

    def _problem(self) -> str | None:
        allowed = ", ".join(TOLERANCES_FOR[self.metric])
        given = [key for key in TOLERANCES if getattr(self, key) is not None]
        if len(given) != 1:
            found = f"it has {' and '.join(given)}" if given else "it has no tolerance"
            return f"{found}. Give exactly one of: {allowed}."
        key, text = self.tolerance, getattr(self, self.tolerance)
        if key not in TOLERANCES_FOR[self.metric]:
            return f"“{key}” does not suit {self.metric}. Use one of: {allowed}."
        if not _NUMBER.fullmatch(text) or self.limit > 1:
            return f"“{key}” must be a number from 0 to 1, such as 0.8 or 4/5, not “{text[:40]}”."
        if self.limit == (0 if self.is_minimum else 1):
            return f"“{key}” of {text} could never be breached. Set a real limit."
        return None


class Policy(Record, omit_defaults=True):
    guardrails: tuple[Guardrail, ...]
    name: str = ""
    description: str = ""
    format: Literal[1] = 1

    def __post_init__(self) -> None:
        if not self.guardrails:
            raise InputError("The policy has no guardrails, so it would check nothing. Add one.")
        if len(self.guardrails) > MAX_GUARDRAILS:
            raise InputError(f"A policy may have at most {MAX_GUARDRAILS} guardrails.")
        names = [guardrail.name.strip().casefold() for guardrail in self.guardrails]
        for guardrail, name in zip(self.guardrails, names, strict=True):
            if names.count(name) > 1:
                raise InputError(f"Two guardrails are named “{guardrail.name}”. Rename one.")
