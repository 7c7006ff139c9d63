"""The model that stands in for the user's own, which Evenhand does not hold."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from evenhand.ingest.features import Feature

DESCRIPTION = (
    "Logistic regression on standardized numbers and one-hot categories. A missing number takes "
    "the median, and a missing category is a category of its own."
)
_MOST_CATEGORIES = 500
_RAREST_CATEGORY = 5


def feature_table(features: Sequence[Feature]) -> pd.DataFrame:
    return pd.DataFrame({
        one.name: one.values.to_numpy()
        if one.is_numeric
        else pd.Categorical(one.values.fill_null("").to_numpy())
        for one in features
    })  # fmt: skip


def numeric_columns(table: pd.DataFrame) -> list[str]:
    return list(table.select_dtypes("number").columns)


class Encoder:
    """Turns features into a matrix, with scales and categories taken from the training rows."""

    def __init__(self, training: pd.DataFrame) -> None:
        numeric = numeric_columns(training)
        numbers = make_pipeline(
            SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()
        )
        categories = OneHotEncoder(
            handle_unknown="infrequent_if_exist",
            min_frequency=_RAREST_CATEGORY,
            max_categories=_MOST_CATEGORIES,
        )
        others = [name for name in training.columns if name not in numeric]
        self._columns = ColumnTransformer(
            [("numbers", numbers, numeric), ("categories", categories, others)]
        ).fit(training)

    def __call__(self, table: pd.DataFrame) -> np.ndarray | sparse.csr_matrix:
        return self._columns.transform(table)


def fit(
    matrix: np.ndarray | sparse.csr_matrix, labels: np.ndarray, weights: np.ndarray | None = None
) -> LogisticRegression:
    return LogisticRegression(max_iter=1000).fit(matrix, labels, sample_weight=weights)
