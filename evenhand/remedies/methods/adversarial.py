"""Trains the stand-in against an adversary that tries to recover the group from its output.

The idea is that of Zhang, Lemoine and Mitchell (2018). Here the adversary has one hidden layer of
fixed units around the cutoff, and its output layer is solved exactly at every step. With its best
reply known, training is plain minimization, which converges and gives the same result each time.
"""

from itertools import count

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, logit

from evenhand.ingest.source import Progress
from evenhand.remedies.bench import Bench, Decisions, Scores

# What it costs the model when the adversary explains all of a group, in units of its own loss.
_STRENGTH = 10.0
# Where the hidden units turn on, in log-odds from the cutoff, and how sharply.
_OFFSETS = np.array([-1.0, 0.0, 1.0])
_SHARPNESS = 2.0
_RIDGE = 1e-4
_STEPS = 300


class Contest:
    """The model's loss, plus a charge for all that the adversary learns from the model's output."""

    def __init__(
        self,
        matrix: np.ndarray | sparse.csr_matrix,
        labels: np.ndarray,
        groups: np.ndarray,
        cutoff: float,
    ) -> None:
        self.matrix, self.labels, self.known = matrix, labels, groups >= 0
        members = (groups[self.known, None] == np.unique(groups[self.known])).astype(float)
        shares = members.mean(axis=0)
        # Scaled so that a small group matters as much as a large one.
        self.targets = (members - shares) / np.sqrt(shares)
        self.thresholds = logit(cutoff) + _OFFSETS

    def loss_and_gradient(self, parameters: np.ndarray) -> tuple[float, np.ndarray]:
        weights, size = parameters[1:], len(self.labels)
        output = self.matrix @ weights + parameters[0]
        # The same penalty on the weights as the stand-in's.
        loss = (np.logaddexp(0, output).sum() - output @ self.labels + weights @ weights / 2) / size
        slope = (expit(output) - self.labels) / size
        explained, push = self._adversary(output[self.known])
        slope[self.known] += _STRENGTH * push
        gradient = np.append(slope.sum(), self.matrix.T @ slope + weights / size)
        return loss + _STRENGTH * explained, gradient

    def _adversary(self, output: np.ndarray) -> tuple[float, np.ndarray]:
        """The variance of the groups that it explains, and the slope of that in each output."""
        hidden = expit(_SHARPNESS * (output[:, None] - self.thresholds))
        centered, size = hidden - hidden.mean(axis=0), len(output)
        covariance = centered.T @ self.targets / size
        spread = centered.T @ centered / size + _RIDGE * np.eye(len(_OFFSETS))
        reply = np.linalg.solve(spread, covariance)
        pull = 2 * (self.targets @ reply.T - centered @ (reply @ reply.T)) / size
        slope = (pull * hidden * (1 - hidden)).sum(axis=1) * _SHARPNESS
        return float((reply * covariance).sum()), slope


def adversarial(bench: Bench, progress: Progress) -> Decisions:
    contest = Contest(
        bench.matrix[bench.training], bench.labels, bench.groups, bench.stand_in_cutoff
    )
    steps = count(1)
    best = minimize(
        contest.loss_and_gradient,
        np.zeros(bench.matrix.shape[1] + 1),
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": _STEPS},
        callback=lambda _: progress(next(steps) / _STEPS),
    ).x
    return bench.decide(
        Scores(expit(bench.matrix @ best[1:] + best[0])),
        "The stand-in is trained against an adversary that tries to tell the groups apart from "
        "its scores.",
    )
