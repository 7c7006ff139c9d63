"""Refuses incomplete or contradictory settings before any row is read."""

import math
from collections.abc import Iterator
from fractions import Fraction

from evenhand.errors import InputError
from evenhand.spec import Spec


def check_spec(spec: Spec, *, joined: bool = False) -> None:
    problems = [message for failed, message in _checks(spec, joined) if failed]
    if problems:
        raise InputError("\n".join(problems))


def _checks(spec: Spec, joined: bool) -> Iterator[tuple[object, str]]:
    yield (
        not (spec.sex or spec.race or spec.hispanic or spec.groups),
        "Name at least one column to compare people by: sex, race or another group.",
    )
    yield (
        not (spec.outcome or spec.score or spec.class_column or spec.stage),
        "Name the column that holds the tool's output: an outcome, a score, a class or a stage.",
    )
    yield (
        spec.outcome and not spec.favorable,
        f"Say which value of “{spec.outcome}” is the favorable outcome. It is never guessed.",
    )
    yield (
        spec.truth and not spec.truth_favorable,
        f"Say which value of “{spec.truth}” merits the favorable decision. It is never guessed.",
    )
    yield (
        spec.stage and len(spec.stages) < 2,
        f"List the stages of “{spec.stage}” in order, from first to last (at least two).",
    )
    for setting, name, column, column_name in _dependencies(spec, joined):
        yield setting and not column, f"Name {column_name} too, or leave out {name}."
    yield (
        spec.hispanic and not spec.race,
        "Name the race column too: the Hispanic question alone cannot fill the race table.",
    )
    yield (
        spec.count and spec.repeats != "all",
        "A table of counts has no individual applications, so it takes no rule for repeats.",
    )
    yield (
        spec.repeats == "best" and not (spec.outcome or spec.score or spec.stage or spec.tiers),
        "Keeping the best application needs an outcome, a score, stages or tiers to rank by.",
    )
    yield (
        spec.since and spec.until and spec.since > spec.until,
        f"The period starts ({spec.since}) after it ends ({spec.until}).",
    )
    yield not all(map(math.isfinite, spec.cutoffs)), "A cutoff must be a finite number."
    yield spec.top_k is not None and spec.top_k < 1, "Top-k must be 1 or more."
    yield (
        spec.exclude_small is not None and not spec.exclude_small.strip(),
        "Give the justification for excluding small categories: the rule has it published.",
    )
    yield (
        spec.benchmark is not None and not _is_proportion(spec.benchmark),
        f"The benchmark “{spec.benchmark}” must be above 0 and at most 1, such as 0.8 or 4/5.",
    )
    for column, edges in spec.bands.items():
        yield (
            not edges or not all(map(math.isfinite, edges)) or sorted(set(edges)) != list(edges),
            f"The band edges of “{column}” must be rising numbers, such as 40, 55.",
        )


def _dependencies(spec: Spec, joined: bool) -> list[tuple[object, str, object, str]]:
    """Settings that would be ignored without their column."""
    named_outcomes = spec.favorable or spec.unfavorable
    return [
        (named_outcomes, "the outcome values", spec.outcome, "the outcome column"),
        (spec.cutoffs, "the cutoff", spec.score, "the score column"),
        (spec.top_k, "top-k", spec.score, "the score column"),
        (spec.lower_is_better, "lower-is-better", spec.score, "the score column"),
        (spec.tiers, "the tiers", spec.class_column, "the class column"),
        (spec.stages, "the stages", spec.stage, "the stage column"),
        (spec.truth_favorable, "the true outcome's values", spec.truth, "the truth column"),
        (spec.by_period, "the periods", spec.by, "the date column to split by"),
        (spec.since or spec.until, "the period", spec.date_column, "the date column"),
        (joined, "the second file", spec.id, "the id column"),
        (spec.repeats != "all", "the rule for repeats", spec.id, "the id column"),
        (spec.repeats_within, "the scope of repeats", spec.id, "the id column"),
    ]


def _is_proportion(text: str) -> bool:
    # Fraction("1e999999999") would spend minutes building the number.
    if len(text) > 12 or "e" in text.lower():
        return False
    try:
        return 0 < Fraction(text) <= 1
    except (ValueError, ZeroDivisionError):
        return False
