"""Made-up applicants, spelled as an applicant system would export them."""

import csv
import io
import random
from collections.abc import Mapping
from datetime import date, timedelta

from evenhand.spec import Spec

CUTOFF = 60
SEXES = {"Male": 49, "Female": 45, "Non-binary": 1, "Decline to self-identify": 5}
RACES = {
    "White (Not Hispanic or Latino)": 38,
    "Hispanic or Latino": 20,
    "Black or African American (Not Hispanic or Latino)": 16,
    "Asian (Not Hispanic or Latino)": 13,
    "Two or More Races (Not Hispanic or Latino)": 4.5,
    "American Indian or Alaska Native (Not Hispanic or Latino)": 1.2,
    "Native Hawaiian or Other Pacific Islander (Not Hispanic or Latino)": 0.8,
    "Decline to self-identify": 6.5,
}
JOBS = {"Customer support": 5, "Warehouse associate": 3, "Store manager": 2}
HEADER = ("Application ID", "Applied on", "Job", "Gender", "Race/Ethnicity", "Score", "Result")

SELECTION = Spec(
    sex="Gender",
    race="Race/Ethnicity",
    outcome="Result",
    favorable=("Advanced",),
    unfavorable=("Not advanced",),
    not_assessed=("Withdrew",),
    date_column="Applied on",
)


def applicants_csv(
    count: int, *, first_day: date, last_day: date, seed: int, shifts: Mapping[str, float]
) -> bytes:
    """`shifts` adds points to the scores of everyone whose label starts with its key."""
    chance = random.Random(seed)

    def pick(weights: Mapping[str, float]) -> str:
        return chance.choices(list(weights), list(weights.values()))[0]

    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(HEADER)
    for number in range(count):
        sex, race = pick(SEXES), pick(RACES)
        shift = sum(points for start, points in shifts.items() if start in (sex, race.split()[0]))
        score = min(100, max(0, round(chance.gauss(60 + shift, 14), 1)))
        result = "Advanced" if score >= CUTOFF else "Not advanced"
        day = first_day + timedelta(chance.randint(0, (last_day - first_day).days))
        decision = ("", "Withdrew") if chance.random() < 0.015 else (score, result)
        writer.writerow((f"A{seed:03}-{number:05}", day, pick(JOBS), sex, race, *decision))
    return out.getvalue().encode()
