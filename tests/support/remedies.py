"""Made-up applicants with a planted cause of bias."""

import numpy as np
import polars as pl

HIRED = {"sex": "sex", "outcome": "hired", "favorable": "yes"}
MERITED = {"truth": "merited", "truth_favorable": "yes"}
FEATURES = ["skill", "club", "years", "noise"]


def planted(size=4000, seed=0):
    """Men and women are equally skilled, but past hiring favored men.

    `club` matches sex for 90% of people and `years` is half a deviation higher for men. The tool's
    `score` adds a bonus for the men's club, and `merited` depends on skill alone.
    """
    rng = np.random.default_rng(seed)
    male = rng.random(size) < 0.5
    skill = rng.normal(size=size)
    rugby = male ^ (rng.random(size) < 0.1)
    return pl.DataFrame(
        {
            "id": [f"A{number}" for number in range(size)],
            "sex": np.where(male, "Male", "Female"),
            "skill": skill.round(4),
            "club": np.where(rugby, "Rugby", "Netball"),
            "years": (rng.normal(size=size) + 0.5 * male + 8).round(2),
            "noise": rng.normal(size=size).round(4),
            "score": (50 + 10 * skill + 10 * rugby).round(2),
            "hired": np.where(skill + 1.2 * male + rng.normal(0, 0.5, size) > 1, "yes", "no"),
            "merited": np.where(skill + rng.normal(0, 0.3, size) > 0.3, "yes", "no"),
        }
    )
