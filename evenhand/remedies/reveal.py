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
# More than there are ZIP codes. Rarer values count as missing.
_MOST_KINDS = 50_000
_COARSER = (4, 8, 16, 48)
_PEOPLE_IN_A_BIN = 20
# Each bin starts with this many imagined people in the overall mix, so a rare value says little.
_PRIOR = 5
_TREE_LEVELS = 255
_TREE_ROWS = 20_000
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
        measurable = [int(at) for at in largest_first if sizes[at] >= FEWEST]
        return cls(groups, names, sides[0], sides[1], measurable)


def binned(feature: Feature) -> np.ndarray:
    """A number for each category, recurring value or quantile. Missing is 0."""
    values = feature.values
    most = min(max(2, len(values) // _PEOPLE_IN_A_BIN), _MOST_KINDS)
    if not feature.is_numeric:
        common = (
            values.drop_nulls().alias("kind").value_counts().sort("count", "kind", descending=True)
        )
        kinds = pl.Enum(common["kind"].head(_MOST_KINDS))
        codes = (values.cast(kinds, strict=False).to_physical().cast(pl.Int64) + 1).fill_null(0)
        return codes.to_numpy()
    numbers = values.to_numpy()
    ordered = np.sort(numbers)[: values.count()]
    edges = ordered[np.diff(ordered, prepend=-np.inf) > 0]
    if len(edges) > most:
        bins = min(most, _MOST_BINS)
        starts = ordered[np.arange(bins) * len(ordered) // bins]
        # A value that fills a quantile, such as a common zero, gets a bin to itself.
        crowded = starts[1:][starts[1:] == starts[:-1]]
        edges = np.union1d(starts, np.nextafter(crowded, np.inf))
    return np.where(np.isnan(numbers), 0, np.searchsorted(edges, numbers, side="right"))


def alone(bins: np.ndarray, task: Task, *, ordered: bool) -> Reveal:
    """Rank the bins by each category's share among the training rows, and test that ranking.

    Thin bins of a number are mostly noise, so `ordered` ones are merged if that predicts better.
    """
    size = int(bins.max()) + 1
    # Only measurable categories get a row of their own, so the tables stay small.
    place = np.full(len(task.names), len(task.measurable))
    place[task.measurable] = np.arange(len(task.measurable))
    height = len(task.measurable) + 1
    learning, testing = (
        np.bincount(place[task.groups[rows]] * size + bins[rows], minlength=height * size).reshape(
            height, size
        )
        for rows in (task.training, task.held_out)
    )
    everyone_learned, everyone_tested = learning.sum(axis=0), testing.sum(axis=0)
    position = (np.cumsum(everyone_learned) - everyone_learned / 2) / len(task.training)
    mergers = [np.arange(size)]
    if ordered:
        # Bin 0, for missing values, stays apart.
        mergers += [(1 + position * parts).astype(int) * (mergers[0] > 0) for parts in _COARSER]
    found = []
    for group, learned, tested in zip(task.measurable, learning, testing, strict=False):
        fits = (_shares(merger, learned, everyone_learned) for merger in mergers)
        share, _ = min(fits, key=lambda fit: fit[1])
        found.append(_reveal(share, tested, everyone_tested - tested, task.names[group]))
    return _surest(found)


def _shares(
    merger: np.ndarray, members: np.ndarray, everyone: np.ndarray
) -> tuple[np.ndarray, float]:
    """A category's share of each bin, and the squared error when each row is left out in turn."""
    inside, total = (np.bincount(merger, weights=people) for people in (members, everyone))
    padded = inside + _PRIOR * inside.sum() / total.sum()
    others = total - 1 + _PRIOR
    error = inside @ (1 - (padded - 1) / others) ** 2 + (total - inside) @ (padded / others) ** 2
    return (padded / (total + _PRIOR))[merger], float(error)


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
