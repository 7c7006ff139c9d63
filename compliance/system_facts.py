"""The facts that describe a system: which are valid, and which changes are material."""

from collections.abc import Mapping
from datetime import date
from typing import Any, Required, TypedDict

from django.utils import timezone
from django.utils.text import normalize_newlines

from compliance.models import AISystem, Lifecycle
from compliance.models.system import FACT_LABELS
from evenhand.errors import InputError
from evenhand.law.ai_act.questions import questionnaire
from evenhand.law.finding import require_known
from evenhand.law.ll144_duties.clocks import YEARS

# What the system is, and then how it is used. Each bears on what the law asks of it.
_IDENTITY = ("vendor", "version")
_USE = ("purpose", "roles", "jobs", "places")


class SystemFacts(TypedDict, total=False):
    name: Required[str]
    purpose: Required[str]
    vendor: str
    version: str
    owner: str
    roles: list[str]
    jobs: str
    places: str
    protected_groups: str
    lifecycle: str
    first_used_on: date | None
    last_used_on: date | None


# By fact, its value "from" and "to".
Changes = dict[str, dict[str, Any]]


def apply_facts(system: AISystem, facts: Mapping[str, Any]) -> Changes:
    """Set and check the facts, without saving."""
    changes = {}
    for name, given in facts.items():
        value = normalize_newlines(given).strip() if isinstance(given, str) else given
        if name == "roles":
            for role in value:
                require_known(role, questionnaire().roles, "role")
            value = [role for role in questionnaire().roles if role in value]
        if value != getattr(system, name):
            changes[name] = {"from": getattr(system, name), "to": value}
            setattr(system, name, value)
    _check_text(system)
    _check_dates(system)
    return changes


def material(changes: Changes) -> Changes:
    """As text. Respacing, recapitalizing or first naming the vendor or version is not material."""
    texts = {
        name: {end: fact_text(value) for end, value in change.items()}
        for name, change in changes.items()
        if name in _USE or (name in _IDENTITY and change["from"])
    }
    return {
        name: text
        for name, text in texts.items()
        if text["from"].casefold().split() != text["to"].casefold().split()
    }


def fact_text(value: str | list[str] | date | None) -> str:
    return ", ".join(value).replace("_", " ") if isinstance(value, list) else str(value or "")


def _check_text(system: AISystem) -> None:
    require_known(system.lifecycle, Lifecycle.values, "lifecycle")
    for name, label in FACT_LABELS.items():
        field: Any = AISystem._meta.get_field(name)
        value = getattr(system, name)
        if not (value or field.blank):
            raise InputError(f"{label} is missing.")
        if isinstance(value, str) and len(value) > field.max_length:
            raise InputError(f"{label} is longer than {field.max_length:,} characters.")
        if isinstance(value, str) and "\0" in value:
            raise InputError(f"{label} holds a character that is not text.")


def _check_dates(system: AISystem) -> None:
    first, last = system.first_used_on, system.last_used_on
    for day in filter(None, (first, last)):
        if day.year not in YEARS[1:]:  # the notice period reaches back before first use
            raise InputError(f"{day} is not between {YEARS[1]} and {YEARS[-1]}. Check the year.")
    if first and last and last < first:
        raise InputError("The last-use date is before the first-use date.")
    is_past = last is not None and last <= timezone.localdate()
    if system.lifecycle == Lifecycle.RETIRED and not is_past:
        raise InputError(
            "A retired system needs a last-use date, today or earlier: its audit summary must stay "
            "posted for a time after it."
        )
    if system.lifecycle != Lifecycle.RETIRED and last and last < timezone.localdate():
        raise InputError("The last-use date has passed. Clear it, or mark the system as retired.")
