"""Training rows in which the favorable outcome is as common in one group as in another.

Rows of group -1, and groups that lack one of the two outcomes, are left as they are.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE, SMOTENC, RandomOverSampler
from imblearn.under_sampling import RandomUnderSampler
from sklearn.preprocessing import StandardScaler

from evenhand.remedies.bench import NotApplicable
from evenhand.remedies.stand_in import numeric_columns

_NEIGHBORS = 5
# The search for neighbors grows with the square of the rows that it is given.
_MOST_PARENTS = 10_000
_MOST_SMOTE_LEVELS = 100
_MOST_SMOTE_CELLS = 40_000_000
_MOST_GROWTH = 10


def weights(groups: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Kamiran and Calders (2012): each cell's size if group and outcome were independent."""
    rate, cells = labels[groups >= 0].mean(), _cells(groups, labels)
    found = np.ones(len(labels))
    for group, sizes in _mixed(groups, labels):
        for label, share in enumerate((1 - rate, rate)):
            found[cells == 2 * group + label] = share * sum(sizes) / sizes[label]
    return found


def resampled(groups: np.ndarray, labels: np.ndarray, seed: int, *, grow: bool) -> np.ndarray:
    """The rows to train on, by position."""
    sampler = (RandomOverSampler if grow else RandomUnderSampler)(
        sampling_strategy=_targets(groups, labels, grow=grow), random_state=seed
    )
    rows, _ = sampler.fit_resample(np.arange(len(labels))[:, None], _cells(groups, labels))
    return np.sort(rows[:, 0])


def synthesized(
    table: pd.DataFrame, groups: np.ndarray, labels: np.ndarray, seed: int
) -> tuple[pd.DataFrame, np.ndarray]:
    """New rows and their labels. Each lies between two people of one group and outcome."""
    numeric = numeric_columns(table)
    if not numeric:
        raise NotApplicable("SMOTE needs at least one numeric feature. Try oversampling.")
    cells, rng = _cells(groups, labels), np.random.default_rng(seed)
    filled = table[numeric].fillna(table[numeric].median()).fillna(0)
    scaler = StandardScaler().fit(filled.to_numpy())
    others = [name for name in table.columns if name not in numeric]
    codes = [_common_codes(table[name]) for name in others]
    matrix = np.column_stack([scaler.transform(filled.to_numpy()), *codes])
    parts, outcomes = [matrix[:0]], [labels[:0]]
    for cell, target in _targets(groups, labels, grow=True).items():
        rows = np.flatnonzero(cells == cell)
        if extra := target - len(rows):
            parents = matrix[rng.permutation(rows)[:_MOST_PARENTS]]
            parts.append(_smote(parents, len(numeric), extra, seed))
            outcomes.append(np.full(extra, bool(cell % 2)))
    made = np.concatenate(parts)
    amounts = made[:, : len(numeric)] * scaler.scale_ + scaler.mean_
    new = pd.DataFrame(amounts, columns=numeric)
    for name, column in zip(others, made[:, len(numeric) :].T, strict=True):
        new[name] = pd.Categorical.from_codes(column.astype(int), table[name].cat.categories)
    return new[table.columns], np.concatenate(outcomes)


def _smote(parents: np.ndarray, numeric: int, extra: int, seed: int) -> np.ndarray:
    if not np.ptp(parents[:, :numeric], axis=0).any():
        # With no two numbers to lie between, the only new row is a copy.
        return np.random.default_rng(seed).choice(parents, extra)
    width = numeric + sum(len(np.unique(column)) for column in parents[:, numeric:].T)
    if (len(parents) + extra) * width > _MOST_SMOTE_CELLS:
        raise NotApplicable("There are too many rows and categories for SMOTE. Try oversampling.")
    settings = {
        "sampling_strategy": {1: len(parents) + extra},
        "k_neighbors": min(_NEIGHBORS, len(parents) - 1),
        "random_state": seed,
    }
    categorical = list(range(numeric, parents.shape[1]))
    sampler = SMOTENC(categorical, **settings) if categorical else SMOTE(**settings)
    # The samplers insist on a second class. It must be the larger, and is never drawn from.
    rows = np.concatenate([parents, parents, parents[:1]])
    made, _ = sampler.fit_resample(rows, (np.arange(len(rows)) < len(parents)).astype(int))
    return made[len(rows) :]


def _common_codes(column: pd.Series) -> np.ndarray:
    """SMOTE holds a cell for each row and category, so the rarest categories share one."""
    codes = column.cat.codes.to_numpy()
    common = np.argsort(-np.bincount(codes), kind="stable")[:_MOST_SMOTE_LEVELS]
    return np.where(np.isin(codes, common), codes, common[-1])


def _cells(groups: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return 2 * groups + labels


def _mixed(groups: np.ndarray, labels: np.ndarray) -> Iterator[tuple[int, list[int]]]:
    for group in np.unique(groups[groups >= 0]).tolist():
        sizes = np.bincount(labels[groups == group], minlength=2).tolist()
        if all(sizes):
            yield group, sizes


def _targets(groups: np.ndarray, labels: np.ndarray, *, grow: bool) -> dict[int, int]:
    """Each cell's new size: one outcome of each group changes, to reach the overall rate."""
    rate = float(labels[groups >= 0].mean())
    shares, targets = (1 - rate, rate), {}
    for group, sizes in _mixed(groups, labels):
        total = (max if grow else min)(sizes[label] / shares[label] for label in (0, 1))
        for label in (0, 1):
            size = min(round(total * shares[label]), _MOST_GROWTH * sum(sizes))
            targets[2 * group + label] = max(1, size)
    if not targets:
        raise NotApplicable("No group has both outcomes, so there is nothing to balance.")
    return targets
