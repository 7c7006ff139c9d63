"""What every method works on, and what it hands back."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
import polars as pl

from evenhand.errors import InputError
from evenhand.remedies.lesson import Lesson
from evenhand.remedies.settings import Plan
from evenhand.remedies.split import hold_out
from evenhand.remedies.stand_in import Encoder, feature_table, fit
from evenhand.sample import SCORE
from evenhand.spec import Spec
from evenhand.stats.tally import Tally


class NotApplicable(Exception):
    """A method does not suit this data. The message says why."""


@dataclass(frozen=True)
class Scores:
    """One for each person, as written, so that a cutoff can be stated in the user's own units."""

    values: np.ndarray
    lower_is_better: bool = False

    @property
    def sign(self) -> int:
        return -1 if self.lower_is_better else 1

    @property
    def merit(self) -> np.ndarray:
        return self.values * self.sign


@dataclass(frozen=True)
class Decisions:
    """For every person. Only the held-out rows are ever measured."""

    selected: np.ndarray
    scores: Scores | None
    description: str


def cutoff_for(merit: np.ndarray, share: float) -> float:
    """The score that selects nearest to this share. Equal scores always go together."""
    values, counts = np.unique(merit, return_counts=True)
    selected = np.cumsum(counts[::-1])[::-1] / len(merit)
    return float(values[np.abs(selected - share).argmin()])


class Bench:
    def __init__(self, lesson: Lesson, spec: Spec, plan: Plan, seed: int) -> None:
        self.lesson, self.spec, self.plan, self.seed = lesson, spec, plan, seed
        self.held = hold_out(lesson.strata, lesson.people.ids, seed)
        if any(len(set(lesson.labels[side])) < 2 for side in (self.held, ~self.held)):
            raise InputError(
                "The rows cannot be split so that both parts have both outcomes, because rows that "
                "share an id stay together. Check that the id column names one person."
            )
        self.training = np.flatnonzero(~self.held)
        # Of the training rows only, so that no method can see what it is measured on.
        self.labels = lesson.labels[self.training]
        self.groups = lesson.groups[self.training]
        self.table = feature_table(lesson.people.features)
        self.encoder = Encoder(self.table.iloc[self.training])
        self.matrix = self.encoder(self.table)
        selected = lesson.people.selected
        self.recorded = None
        # A score with its cutoff is today's policy itself, and needs no stand-in.
        if selected is not None and (lesson.label_is_truth or lesson.label == spec.score):
            self.recorded = selected.to_numpy()
        # A ratio moves with the share selected, so alternatives are held to today's share.
        today = lesson.labels if self.recorded is None else self.recorded
        self.share = float(today[self.training].mean())
        if self.share in (0, 1):
            raise InputError(
                f"Today’s policy selects {'everyone' if self.share else 'nobody'}, so there is no "
                "gap to narrow. Check the favorable value or the cutoff."
            )

    def decide(self, scores: Scores, description: str) -> Decisions:
        cutoff = cutoff_for(scores.merit[self.training], self.share)
        return Decisions(scores.merit >= cutoff, scores, description)

    def training_ratio(self, selected: np.ndarray) -> Fraction:
        """The lowest rate over the highest, among the training rows of the groups to even out."""
        known = self.groups >= 0
        sizes = np.bincount(self.groups[known]).tolist()
        counts = np.bincount(self.groups[known & selected], minlength=len(sizes)).tolist()
        rates = [Tally(*pair).exact_rate for pair in zip(counts, sizes, strict=True) if pair[1]]
        return min(rates) / (max(rates) or 1)

    @cached_property
    def stand_in(self) -> Decisions:
        chances = fit(self.matrix[self.training], self.labels).predict_proba(self.matrix)[:, 1]
        return self.decide(Scores(chances), "The stand-in model, with no remedy.")

    @cached_property
    def stand_in_cutoff(self) -> float:
        """As a chance of the favorable outcome, kept clear of 0 and 1."""
        assert self.stand_in.scores
        cutoff = cutoff_for(self.stand_in.scores.values[self.training], self.share)
        return float(np.clip(cutoff, 0.01, 0.99))

    @cached_property
    def today(self) -> Decisions:
        if self.recorded is None:
            return self.stand_in
        scores = self.lesson.people.sample.cells.get_column(SCORE, default=None)
        return Decisions(self.recorded, self._complete(scores), self.lesson.people.definition or "")

    @property
    def scored(self) -> tuple[Decisions, Scores, str]:
        """What remedies after training adjust: the tool's own scores, if everyone has one."""
        if self.recorded is not None and self.today.scores:
            return self.today, self.today.scores, f"“{self.spec.score}”"
        assert self.stand_in.scores
        return self.stand_in, self.stand_in.scores, "the stand-in’s score"

    def _complete(self, scores: pl.Series | None) -> Scores | None:
        if scores is None or scores.has_nulls():
            return None
        return Scores(scores.to_numpy(), self.spec.lower_is_better)
