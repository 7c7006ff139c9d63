"""Policies, counts and the reference case for the tests of guardrails."""

import numpy as np
import polars as pl

from evenhand.guardrails.counts import CategoryCounts, Counts, TableCounts
from evenhand.guardrails.policy_file import policy_from

CONFLICTING = """
guardrails:
  - {name: approval, metric: selection_rate, ratio_at_least: 0.95}
  - {name: precision, metric: precision, gap_at_most: 0.03}
  - {name: recall, metric: recall, gap_at_most: 0.03}
"""


def policy_of(metric="selection_rate", **keys):
    return policy_from({"guardrails": [{"name": "it", "metric": metric, **keys}]})


def tallied(**tallies):
    """Counts for one table: `tallied(A=(3, 4), B=(1, 4))`."""
    categories = tuple(
        CategoryCounts(category=name, selected=int(selected), people=int(people))
        for name, (selected, people) in tallies.items()
    )
    return Counts(
        analysis="Selection rates",
        definition="",
        people=sum(one.people for one in categories),
        selected=sum(one.selected for one in categories),
        tables=(TableCounts(name="group", title="group", unknown=0, categories=categories),),
    )


def unequal_base_rates(n=400_000):
    """Calibrated scores for two groups whose base rates are 2/7 and 1/2."""
    rng = np.random.default_rng(0)
    group = rng.integers(0, 2, n)
    score = np.where(group == 0, rng.beta(2, 5, n), rng.beta(3, 3, n))
    return pl.DataFrame({"group": group, "score": score, "truth": (rng.random(n) < score) * 1})
