"""Refuses a search that cannot be done, before any row is read."""

from collections.abc import Mapping
from math import isfinite
from numbers import Real
from typing import Any

from evenhand.errors import InputError
from evenhand.guardrails.feasibility.conflicts import MAX_SEARCHED_GUARDRAILS
from evenhand.guardrails.feasibility.findings import Hold
from evenhand.guardrails.policy import Policy
from evenhand.spec import Spec


def hold_from(given: Mapping[Any, Any]) -> Hold:
    try:
        [(category, cutoff)] = given.items()
        return Hold(category=str(category), cutoff=float(cutoff))
    except (AttributeError, TypeError, ValueError):
        raise InputError("Hold one category at one cutoff, such as Male=0.5.") from None


def check_request(spec: Spec, policy: Policy, hold: Hold | None, at: float | None) -> None:
    if not spec.score:
        raise InputError(
            "Name the score column: the search tries each of its values as the cutoff."
        )
    if len(policy.guardrails) > MAX_SEARCHED_GUARDRAILS:
        raise InputError(f"A search takes at most {MAX_SEARCHED_GUARDRAILS} guardrails.")
    if not all(isinstance(x, Real) and isfinite(x) for x in (at or 0, hold.cutoff if hold else 0)):
        raise InputError("A cutoff must be a finite number.")
    for guardrail in policy.guardrails:
        if guardrail.metric != "selection_rate" and not spec.truth:
            raise InputError(
                f"Guardrail “{guardrail.name}” needs true outcomes. Name the truth column, or take "
                "the guardrail out of the policy."
            )
