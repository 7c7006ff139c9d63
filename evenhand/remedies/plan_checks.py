"""Refuses a plan that cannot be run, before any row is read."""

import math
from collections.abc import Collection

from msgspec.structs import replace

from evenhand.errors import InputError
from evenhand.remedies.permission import require_permission
from evenhand.remedies.settings import WRITABLE, Method, Plan
from evenhand.spec import Spec
from evenhand.spec_checks import check_spec

MAX_RETRAINED = 10


def writable_method(methods: Collection[str]) -> Method:
    found = [method for method in WRITABLE if method in methods]
    if len(found) != 1:
        raise InputError(f"To write rows, name exactly one of: {', '.join(WRITABLE)}.")
    return found[0]


def check_plan(plan: Plan, spec: Spec, *, joined: bool, scores_file: bool) -> None:
    require_permission(plan)
    has_output = spec.outcome or spec.score or spec.class_column or spec.stage
    # True outcomes alone are enough to train on.
    only_truth = spec.truth and not has_output
    check_spec(replace(spec, class_column="any") if only_truth else spec, joined=joined)
    checks = [
        (not (plan.methods or plan.retrained), "Name a method, or a retrained model's scores."),
        (len(plan.retrained) > MAX_RETRAINED, f"Compare at most {MAX_RETRAINED} retrained models."),
        (scores_file and not plan.retrained, "Name the column of scores in the file of scores."),
        (scores_file and not spec.id, "Name the id column, to match the file of scores."),
        (
            plan.drop and "drop_proxies" not in plan.methods,
            "Add the method drop_proxies, or leave out the features to drop.",
        ),
        (
            plan.new_cutoff is not None and "cutoff" not in plan.methods,
            "Add the method cutoff, or leave out the new cutoff.",
        ),
        (not math.isfinite(plan.new_cutoff or 0), "The new cutoff must be a finite number."),
    ]
    if problems := [message for failed, message in checks if failed]:
        raise InputError("\n".join(problems))
