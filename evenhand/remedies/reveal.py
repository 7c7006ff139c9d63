"""Measures how well features tell categories apart. Only the measure leaves this module."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from sklearn.ensemble import HistGradientBoostingClassifier

from evenhand.ingest.features import Feature
from evenhand.remedies.findings import Reveal
from evenhand.stats.intervals import Z

# A category is measured only with this many people among the held-out rows, and as many to learn.
FEWEST = 10
_MOST_BINS = 64
_PEOPLE_IN_A_BIN = 20
# Each bin starts with this many imagined people in the overall mix, so a rare value says little.
_PRIOR = 5
_TREE_LEVELS = 255
_TREE_ROWS = 40_000
_TREE_CATEGORIES = 12


@dataclass(frozen=True)
class Task:
    """Who is in which category (-1 if unknown), and which rows teach and which test."""

    groups: np.ndarray
    names: Sequence[str]
    training: np.ndarray
    held_out: np.ndarray
    measurable: Sequence[int]

    @classmethod
    def of(cls, groups: np.ndarray, names: Sequence[str], held: np.ndarray) -> "Task":
        sides = [np.flatnonzero((groups >= 0) & side) for side in (~held, held)]
        sizes = np.minimum(*(np.bincount(groups[rows], minlength=len(names)) for rows in sides))
        largest_first = np.argsort(-sizes, kind="stable")
        return cls(groups, names, *sides, [int(at) for at in largest_first if sizes[at] >= FEWEST])


def binned(feature: Feature) -> np.ndarray:
    """A number for each category, recurring value or quantile. Missing is 0."""
    values = feature.values
    most = max(2, len(values) // _PEOPLE_IN_A_BIN)
    if not feature.is_numeric:
        kinds = pl.Enum(values.unique().drop_nulls().sort())
        return (values.cast(kinds).to_physical().cast(pl.Int64) + 1).fill_null(0).to_numpy()
    numbers = values.to_numpy()
    ordered = values.drop_nulls().sort()
    edges = ordered.unique(maintain_order=True).to_numpy()
    if len(edges) > most:
        bins = min(most, _MOST_BINS)
        starts = ordered.to_numpy()[np.arange(bins) * len(ordered) // bins]
        # A value that fills a quantile, such as a common zero, gets a bin to itself.
        crowded = starts[1:][starts[1:] == starts[:-1]]
        edges = np.union1d(starts, np.nextafter(crowded, np.inf))
    return np.where(np.isnan(numbers), 0, np.searchsorted(edges, numbers, side="right"))


def alone(bins: np.ndarray, task: Task) -> Reveal:
    """Rank the bins by each category's share among the training rows, and test that ranking."""
    size = int(bins.max()) + 1
    sides = [(bins[rows], task.groups[rows]) for rows in (task.training, task.held_out)]
    everyone_learned, everyone_tested = (np.bincount(at, minlength=size) for at, _ in sides)
    found = []
    for group in task.measurable:
        learned, tested = (np.bincount(at[of == group], minlength=size) for at, of in sides)
        share = (learned + _PRIOR * learned.sum() / len(task.training)) / (
            everyone_learned + _PRIOR
        )
        found.append(_reveal(share, tested, everyone_tested - tested, task.names[group]))
    return _surest(found)


def together(
    features: Sequence[Feature], bins: Sequence[np.ndarray], task: Task, seed: int
) -> Reveal:
    """Boosted trees, which also find what features reveal only in combination."""
    rng = np.random.default_rng(seed)
    groups = task.measurable[:_TREE_CATEGORIES]
    # Small categories keep all their rows: the ranking does not depend on the mix.
    training, held_out = (
        np.concatenate([
            rng.permutation(rows[task.groups[rows] == group])[: _TREE_ROWS // len(groups)]
            for group in groups
        ])
        for rows in (task.training, task.held_out)
    )  # fmt: skip
    rows = np.concatenate([training, held_out])
    table = np.column_stack([
        column[rows] if feature.is_numeric else _commonest(column[rows])
        for feature, column in zip(features, bins, strict=True)
    ])  # fmt: skip
    model = HistGradientBoostingClassifier(
        max_iter=40,
        learning_rate=0.2,
        max_leaf_nodes=15,
        l2_regularization=1,
        categorical_features=[not feature.is_numeric for feature in features],
        early_stopping=False,
        random_state=seed,
    ).fit(table[: len(training)], task.groups[training])
    chances = model.predict_proba(table[len(training) :])
    tested = task.groups[held_out]
    # Weights restore the true mix of "the rest", so that the measure is the one `alone` gives.
    weights = (np.bincount(task.groups[task.held_out])[tested]) / np.bincount(tested)[tested]
    found = []
    for column, group in enumerate(model.classes_):
        rest = (tested != group) * weights
        rest *= (tested != group).sum() / rest.sum()
        found.append(_reveal(chances[:, column], tested == group, rest, task.names[group]))
    return _surest(found)


def _commonest(codes: np.ndarray) -> np.ndarray:
    order = np.argsort(-np.bincount(codes), kind="stable")
    return np.minimum(np.argsort(order), _TREE_LEVELS - 1)[codes]


def _reveal(scores: np.ndarray, members: np.ndarray, others: np.ndarray, name: str) -> Reveal:
    """The area under the curve from counts at each score, with DeLong's (1988) variance."""
    _, rank = np.unique(scores, return_inverse=True)
    inside, outside = (np.bincount(rank, weights=people) for people in (members, others))
    sizes = inside.sum(), outside.sum()
    inside, outside = inside / sizes[0], outside / sizes[1]
    beats = np.cumsum(outside) - outside / 2
    beaten = 1 - np.cumsum(inside) + inside / 2
    area = inside @ beats
    variance = inside @ (beats - area) ** 2 / sizes[0] + outside @ (beaten - area) ** 2 / sizes[1]
    spread = Z * np.sqrt(variance)
    low, strength, high = np.clip(2 * (area + np.array([-spread, 0, spread])) - 1, 0, 1).tolist()
    return Reveal(strength=strength, interval=(low, high), category=name)


def _surest(found: Sequence[Reveal]) -> Reveal:
    """By the interval's lower end, so that a small category does not win by luck."""
    if len(found) == 2 and abs(found[0].strength - found[1].strength) < 1e-9:
        return found[1]
    return max(found, key=lambda one: one.interval[0])
