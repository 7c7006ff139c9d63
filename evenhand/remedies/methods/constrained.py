"""Training with a limit on selection rates, by Fairlearn's reduction (Agarwal et al. 2018)."""

from fractions import Fraction
from itertools import combinations, count
from typing import Self

import numpy as np
from fairlearn.reductions import DemographicParity, ErrorRate, ExponentiatedGradient
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin

from evenhand.ingest.source import Progress
from evenhand.remedies.bench import Bench, Decisions, NotApplicable, Scores
from evenhand.remedies.stand_in import fit

# How far a group's selection rate may lie from the overall one, as a part of today's rate.
_SLACK = 0.03
_ROUNDS = 20
_BLENDED = 4
# Above the benchmark, since a ratio tends to slip on new rows.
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
    # Fairlearn would draw one of its models by lot for each person. A blend is a single model.
    heaviest = reduction.weights_.sort_values(ascending=False, kind="stable").index
    models = (reduction.predictors_[at] for at in heaviest)
    margins = [model.margins_ for model in models if isinstance(model, StandIn)]
    if not margins:
        raise NotApplicable("Only selecting everyone or nobody meets the constraint.")
    description = (
        "The stand-in is trained to keep each group’s selection rate near the overall one. The "
        "models that this gives are blended into one, so that nobody is decided by lot."
    )
    pairs = list(combinations(margins[:_BLENDED], 2)) or [(margins[0], margins[0])]
    blends = (_best_blend(bench, *pair, description) for pair in pairs)
    return max(blends, key=lambda blend: _balance(bench, blend))


def _best_blend(bench: Bench, one: np.ndarray, other: np.ndarray, description: str) -> Decisions:
    """Two models that lean opposite ways are even in a narrow range, so the search zooms in."""

    def blend(weight: float) -> Decisions:
        return bench.decide(Scores(expit(weight * one + (1 - weight) * other)), description)

    best = 0.5
    for reach in (0.5, 0.1, 0.02):
        weights = np.unique(np.linspace(best - reach, best + reach, 11).clip(0, 1)).tolist()
        best = max(weights, key=lambda weight: _balance(bench, blend(weight)))
    return blend(best)


def _balance(bench: Bench, decisions: Decisions) -> tuple[bool, Fraction, float]:
    """On the training rows: even enough first, and then accurate."""
    selected = decisions.selected[bench.training]
    near_share = abs(selected.mean() - bench.share) < bench.share * (1 - bench.share) / 2
    ratio = min(bench.training_ratio(selected), _EVEN_ENOUGH)
    return near_share, ratio, float((selected == bench.labels).mean())
