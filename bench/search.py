"""Times the search for cutoffs, after reading, in processor seconds over all threads.

python -m bench.search
"""

from time import process_time

import numpy as np
import polars as pl

from evenhand.guardrails.feasibility.findings import Hold
from evenhand.guardrails.feasibility.search import search
from evenhand.guardrails.policy_file import parse_policy
from evenhand.ingest.reduce import read_sample
from evenhand.law.audit_rules import audit_rules
from evenhand.spec import Spec
from tests.support.guardrails import CONFLICTING, unequal_base_rates

SCORED = {"score": "score", "truth": "truth", "truth_favorable": ("1",)}


def measure(name, frame, spec, hold=None):
    sample, policy, seconds = read_sample(frame, spec), parse_policy(CONFLICTING), []
    for _ in range(3):
        start = process_time()
        found = search(sample, spec, policy, hold=hold)
        seconds.append(process_time() - start)
    print(
        f"| {name} | {frame.height:,} | {found.searched:,} | {sorted(seconds)[1]:.2f} |", flush=True
    )


if __name__ == "__main__":
    two = Spec(groups=("group",), **SCORED)
    print("| Case | Rows | Cutoffs | Processor seconds |\n|---|--:|--:|--:|")
    measure("Two groups, one held", unequal_base_rates(), two, Hold(category="1", cutoff=0.5))
    large = unequal_base_rates(10_000_000)
    measure("Two groups", large, two)
    sexes, races = audit_rules().categories.sex, audit_rules().categories.race_ethnicity
    large = large.with_columns(
        sex=pl.Series(sexes).gather(large["group"]),
        race=pl.Series(races).gather(np.random.default_rng(1).integers(0, 7, large.height)),
    )
    measure("Sex, race and their intersection", large, Spec(sex="sex", race="race", **SCORED))
