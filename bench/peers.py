"""Do the core of an audit with another tool: python bench/peers.py PEER FILE.csv

Each reads only the columns it needs, computes selection rates by sex, by race/ethnicity and by
both, and prints the lowest impact ratio by race/ethnicity. None checks the file or hashes it.
"""

import sys

import pandas as pd

RACE = "race_ethnicity"
GROUPINGS = {"sex": ["sex"], RACE: [RACE], "both": ["sex", RACE]}
DECLINED = "Decline to self-identify"


def load(path: str, *more: str) -> pd.DataFrame:
    return pd.read_csv(path, usecols=["sex", RACE, "selected", *more], na_values=DECLINED)


def with_pandas(path: str) -> pd.Series:
    people = load(path)
    rates = {name: people.groupby(keys).selected.mean() for name, keys in GROUPINGS.items()}
    return rates[RACE]


def with_fairlearn(path: str) -> pd.Series:
    from fairlearn.metrics import MetricFrame, selection_rate

    people, rates = load(path), {}
    for name, keys in GROUPINGS.items():
        answered = people.dropna(subset=keys)
        rates[name] = MetricFrame(
            metrics=selection_rate,
            y_true=answered.selected,
            y_pred=answered.selected,
            sensitive_features=answered[keys],
        ).by_group
    return rates[RACE]


def with_aequitas(path: str) -> pd.Series:
    from aequitas.group import Group

    people = load(path, "qualified")
    people["both"] = people.sex.str.cat(people[RACE], sep=" / ")
    people = people.fillna(DECLINED).rename(
        columns={"selected": "score", "qualified": "label_value"}
    )
    groups = Group().get_crosstabs(people, attr_cols=list(GROUPINGS))[0]
    return groups.set_index(["attribute_name", "attribute_value"]).pprev[RACE].drop(DECLINED)


PEERS = {"pandas": with_pandas, "fairlearn": with_fairlearn, "aequitas": with_aequitas}

if __name__ == "__main__":
    rates = PEERS[sys.argv[1]](sys.argv[2])
    print(rates.min() / rates.max())
