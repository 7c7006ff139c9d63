"""Training with a limit on selection rates, by Fairlearn's reduction (Agarwal et al. 2018)."""

from fractions import Fraction
from itertools import count
from typing import Self

import numpy as np
from fairlearn.reductions import DemographicParity, ErrorRate, ExponentiatedGradient
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin

from evenhand.ingest.source import Progress
from evenhand.remedies.bench import Bench, Decisions, Scores
from evenhand.remedies.stand_in import fit

# How far a group's selection rate may lie from the overall one, as a part of today's rate.
_SLACK = 0.03
_ROUNDS = 20
_EVEN_ENOUGH = Fraction(9, 10)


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
            self.margins_ = model.decision_function(bench.matrix)
            return self

        def predict(self, rows: np.ndarray) -> np.ndarray:
            return (self.margins_[rows[:, 0]] > 0).astype(int)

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
    # Fairlearn would draw one of its models by lot for each person. Their mean is a single model.
    mean, models = np.zeros(len(bench.held)), []
    for at, model in reduction.predictors_.items():
        if isinstance(model, StandIn):
            mean += reduction.weights_[at] * model.margins_
            models.append(model.margins_)
    description = (
        "The stand-in is trained to keep each group’s selection rate near the overall one. Of the "
        "models that this gives, the one with the best balance of even rates and accuracy is kept."
    )
    options = (bench.decide(Scores(expit(margins)), description) for margins in (mean, *models))
    return max(options, key=lambda option: _balance(bench, option.selected[bench.training]))


def _balance(bench: Bench, selected: np.ndarray) -> tuple[bool, Fraction, float]:
    """On the training rows: even enough first, and then accurate."""
    near_share = abs(selected.mean() - bench.share) < bench.share * (1 - bench.share) / 2
    ratio = min(bench.training_ratio(selected), _EVEN_ENOUGH)
    return near_share, ratio, float((selected == bench.labels).mean())
