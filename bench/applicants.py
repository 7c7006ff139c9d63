"""Write a made-up applicant export: python bench/applicants.py ROWS FILE.csv"""

import sys
from datetime import date
from pathlib import Path

import numpy as np
import polars as pl

DECLINED = "Decline to self-identify"
# Each answer's share of applicants, and the points that the made-up tool adds to their scores.
SEXES = {"Female": (0.46, -1.0), "Male": (0.49, 0.0), DECLINED: (0.05, 0.0)}
RACES = {
    "White": (0.42, 0.0),
    "Hispanic or Latino": (0.19, -2.5),
    "Black or African American": (0.15, -4.5),
    "Asian": (0.11, 0.5),
    "Two or More Races": (0.04, -1.0),
    "American Indian or Alaska Native": (0.012, -3.5),
    "Native Hawaiian or Other Pacific Islander": (0.008, -1.5),
    DECLINED: (0.07, 0.0),
}
JOBS = [f"Requisition {number}" for number in range(100, 140)]
CHANNELS = ["Job board", "Career fair", "Referral, staff", "Website", "Recruiter"]
ROWS_AT_ONCE = 500_000


def applicants(first: int, rows: int) -> pl.DataFrame:
    random = np.random.default_rng(first)

    def answers(table: dict[str, tuple[float, float]]) -> tuple[pl.Series, np.ndarray]:
        shares, points = np.array(list(table.values())).T
        drawn = random.choice(len(table), rows, p=shares)
        return pl.Series(list(table))[drawn], points[drawn]

    (sex, sex_points), (race, race_points) = answers(SEXES), answers(RACES)
    merit = 100 * random.beta(6, 5, rows)
    score = np.clip(merit + sex_points + race_points, 0, 100).round(1)
    days = pl.date_range(date(2026, 1, 1), date(2026, 12, 31), eager=True)
    return pl.DataFrame(
        {
            "applicant_id": np.arange(rows) + first + 1,
            "applied_on": days[random.integers(len(days), size=rows)],
            "job": pl.Series(JOBS)[random.integers(len(JOBS), size=rows)],
            "source": pl.Series(CHANNELS)[random.integers(len(CHANNELS), size=rows)],
            "zip_code": random.integers(10_001, 11_698, rows),
            "years_experience": random.geometric(0.15, rows),
            "age": random.integers(18, 70, rows),
            "sex": sex,
            "race_ethnicity": race,
            "score": score,
            "selected": (score >= 60).astype(np.int8),
            "qualified": random.binomial(1, merit / 100),
        }
    )


def write(rows: int, path: Path) -> None:
    draft = path.with_suffix(".part")
    with draft.open("wb") as out:
        for first in range(0, rows, ROWS_AT_ONCE):
            part = applicants(first, min(ROWS_AT_ONCE, rows - first))
            part.write_csv(out, include_header=not first, quote_style="non_numeric")
    draft.replace(path)


if __name__ == "__main__":
    write(int(sys.argv[1]), Path(sys.argv[2]))
