"""Comparing guardrails by what they demand, since a name can be changed at will."""

from collections.abc import Iterable
from itertools import product

from audits.guardrails.models import Judgment
from evenhand.guardrails.policy import Guardrail, Policy


def gates(guardrail: Guardrail) -> bool:
    return guardrail.mandatory or guardrail.action == "block"


def covers(one: Guardrail, other: Guardrail) -> bool:
    """Whether whatever meets `one` also meets `other`."""
    as_wide = not one.groups or (bool(other.groups) and set(other.groups) <= set(one.groups))
    return as_wide and _as_strict(one, other)


def keeps(policy: Policy, old: Guardrail) -> bool:
    """Whether the policy still guards releases at least as firmly as `old` did."""
    return any(
        covers(one, old) and gates(one) and one.mandatory >= old.mandatory
        for one in policy.guardrails
    )


def eased(before: Policy, after: Policy) -> list[Guardrail]:
    """The blocking and mandatory guardrails that a change loosens or removes."""
    return [old for old in before.guardrails if gates(old) and not keeps(after, old)]


def standing_breaches(
    oldest_first: Iterable[Judgment], *, new_data_only: bool = False
) -> dict[Guardrail, Judgment]:
    """Each breach that stands, and where it was last seen.

    It stands until later data shows each group behind it within a limit at least as strict. Data
    that leaves the group out lifts nothing. With `new_data_only`, neither does a run that has no
    dates, or that ends no later than the data behind the breach.
    """
    groups: dict[Guardrail, set[tuple[str, str]]] = {}
    last_seen: dict[Guardrail, Judgment] = {}
    for judgment in oldest_first:
        for outcome, (old, behind) in product(judgment.outcomes, groups.items()):
            doubtful = new_data_only and not _is_newer(judgment, last_seen[old])
            void = judgment.withdrawn or _dilutes(judgment, last_seen[old])
            if _as_strict(outcome.guardrail, old) and not (void or doubtful):
                behind -= outcome.within
        for outcome in judgment.outcomes:
            if outcome.breached:
                groups.setdefault(outcome.guardrail, set()).update(outcome.breached)
                last_seen[outcome.guardrail] = judgment
    return {guardrail: last_seen[guardrail] for guardrail, behind in groups.items() if behind}


def _dilutes(judgment: Judgment, breach: Judgment) -> bool:
    """A run on a whole year can be within although its last month is not."""
    if judgment.run_id and judgment.first_date and breach.first_date:
        return judgment.first_date < breach.first_date
    return False


def _is_newer(judgment: Judgment, breach: Judgment) -> bool:
    """A monitor's batches are dated and counted once. A run can ask about any file again."""
    is_later = judgment.first_date is not None and judgment.observed_at > breach.observed_at
    return judgment.run_id is None or is_later


def _as_strict(one: Guardrail, other: Guardrail) -> bool:
    same_measure = (one.metric, one.tolerance) == (other.metric, other.tolerance)
    return same_measure and other.allows(one.limit)
