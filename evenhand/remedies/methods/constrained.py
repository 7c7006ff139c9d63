"""Training with a limit on selection rates, by Fairlearn's reduction (Agarwal et al. 2018)."""

from itertools import count
from typing import Self

import numpy as np
from fairlearn.reductions import DemographicParity, ErrorRate, ExponentiatedGradient
from sklearn.base import BaseEstimator, ClassifierMixin

from evenhand.ingest.source import Progress
from evenhand.remedies.bench import Bench, Decisions
from evenhand.remedies.stand_in import fit

# How far a group's selection rate may lie from the overall one, as a part of today's rate.
_SLACK = 0.03
_ROUNDS = 20


def constrained(bench: Bench, progress: Progress) -> Decisions:
    known = bench.groups >= 0
    matrix = bench.matrix[bench.training[known]]
    fits = count(1)

    class StandIn(ClassifierMixin, BaseEstimator):
        """Takes row numbers, since Fairlearn neither accepts sparse input nor reports progress."""

        def fit(self, rows: np.ndarray, labels: np.ndarray, sample_weight: np.ndarray) -> Self:
            done = next(fits)
            progress(done / (done + _ROUNDS))
            model = fit(matrix, np.asarray(labels), np.asarray(sample_weight))
            self.decisions_ = model.predict(bench.matrix)
            return self

        def predict(self, rows: np.ndarray) -> np.ndarray:
            return self.decisions_[rows[:, 0]]

    # With these costs, the best unconstrained model is the stand-in at its own cutoff.
    costs = {"fp": bench.stand_in_cutoff, "fn": 1 - bench.stand_in_cutoff}
    reduction = ExponentiatedGradient(
        StandIn(),
        DemographicParity(difference_bound=_SLACK * bench.share),
        objective=ErrorRate(costs=costs),
        eps=0.05,
        max_iter=_ROUNDS,
    )
    reduction.fit(
        bench.training[known, None],
        bench.labels[known].astype(int),
        sensitive_features=bench.groups[known],
    )
    selected = reduction.predict(np.arange(len(bench.held))[:, None], random_state=bench.seed)
    description = (
        "The stand-in is trained to keep each group’s selection rate near the overall one."
    )
    if (models := int((reduction.weights_ > 1e-6).sum())) > 1:
        description += (
            f" The result is a lottery among {models} models, so two people with the same features"
            " can get different decisions."
        )
    return Decisions(np.asarray(selected, bool), None, description)
