"""Remedies that change the rows or the features, and then train the stand-in again."""

import numpy as np
import pandas as pd

from evenhand.errors import InputError
from evenhand.ingest.matching import fold, listed, quoted
from evenhand.ingest.source import Progress
from evenhand.presentation import figures
from evenhand.remedies.bench import Bench, Decisions, NotApplicable, Scores
from evenhand.remedies.methods import balancing
from evenhand.remedies.reveal import Task, alone, binned
from evenhand.remedies.split import hold_out
from evenhand.remedies.stand_in import Encoder, fit

# An area under the curve of 0.65.
STRONG_PROXY = 0.3
_AIM = "so that the favorable outcome is equally common in every group"


def reweight(bench: Bench, progress: Progress) -> Decisions:
    weights = balancing.weights(bench.groups, bench.labels)
    model = fit(bench.matrix[bench.training], bench.labels, weights)
    span = (
        f"{figures.decimal(float(weights.min()), 2)} to {figures.decimal(float(weights.max()), 2)}"
    )
    scores = Scores(model.predict_proba(bench.matrix)[:, 1])
    return bench.decide(scores, f"Training rows are weighted, from {span}, {_AIM}.")


def oversample(bench: Bench, progress: Progress) -> Decisions:
    return _resample(bench, "repeated", grow=True)


def undersample(bench: Bench, progress: Progress) -> Decisions:
    return _resample(bench, "left out", grow=False)


def smote(bench: Bench, progress: Progress) -> Decisions:
    real = bench.table.iloc[bench.training]
    new, labels = balancing.synthesized(real, bench.groups, bench.labels, bench.seed)
    progress(0.7)
    model = fit(bench.encoder(pd.concat([real, new])), np.concatenate([bench.labels, labels]))
    scores = Scores(model.predict_proba(bench.matrix)[:, 1])
    return bench.decide(scores, f"{figures.whole(len(new))} synthetic rows are added, {_AIM}.")


def drop_proxies(bench: Bench, progress: Progress) -> Decisions:
    dropped = _named(bench) if bench.plan.drop else _strongest(bench)
    table = bench.table.drop(columns=dropped)
    if table.columns.empty:
        raise NotApplicable("Dropping the proxies would leave no feature.")
    matrix = Encoder(table.iloc[bench.training])(table)
    scores = Scores(fit(matrix[bench.training], bench.labels).predict_proba(matrix)[:, 1])
    names = figures.listed([f"“{name}”" for name in dropped], most=len(dropped))
    return bench.decide(scores, f"The stand-in is trained without {names}.")


def _resample(bench: Bench, fate: str, *, grow: bool) -> Decisions:
    rows = balancing.resampled(bench.groups, bench.labels, bench.seed, grow=grow)
    model = fit(bench.matrix[bench.training[rows]], bench.labels[rows])
    changed = figures.whole(abs(len(rows) - len(bench.labels)))
    scores = Scores(model.predict_proba(bench.matrix)[:, 1])
    return bench.decide(scores, f"{changed} training rows are {fate}, {_AIM}.")


def _named(bench: Bench) -> list[str]:
    names = {fold(name): name for name in bench.table.columns}
    for name in bench.plan.drop:
        if fold(name) not in names:
            raise InputError(
                f"Cannot drop {quoted(name)}: the features in use are {listed(names.values())}."
            )
    return list(dict.fromkeys(names[fold(name)] for name in bench.plan.drop))


def _strongest(bench: Bench) -> list[str]:
    """The strong proxies, or else the strongest. One feature always stays."""
    people = bench.lesson.people
    held = hold_out(bench.groups, people.ids.gather(bench.training), bench.seed)
    task = Task.of(bench.groups, bench.lesson.group_names, held)
    if len(task.measurable) < 2:
        raise NotApplicable("The groups are too small to find proxies. Name the features to drop.")
    found = {
        one.name: alone(binned(one)[bench.training], task, ordered=one.is_numeric)
        for one in people.features
    }
    ranked = sorted(found, key=lambda name: -found[name].interval[0])
    if not found[ranked[0]].interval[0]:
        raise NotApplicable("No feature reveals the groups beyond chance.")
    strong = [name for name in ranked[:-1] if found[name].interval[0] >= STRONG_PROXY]
    return strong or ranked[:1]
