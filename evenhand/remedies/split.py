"""Sets rows aside, so that nothing is measured on the rows that it was learned from."""

import numpy as np
import polars as pl

HELD_OUT = 0.3


def hold_out(strata: np.ndarray, ids: pl.Series, seed: int) -> np.ndarray:
    """True for about 30% of each stratum. Rows that share an id stay on one side."""
    rows = pl.DataFrame({"id": ids, "stratum": strata}).with_row_index("row")
    row = pl.col("row")
    first = rows.select(pl.when(pl.col("id").is_null()).then(row).otherwise(row.min().over("id")))
    owners = first.to_series().to_numpy()
    leads = np.flatnonzero(owners == np.arange(len(owners)))
    rng = np.random.default_rng(seed)
    shuffled = rng.permutation(leads)
    ordered = shuffled[np.argsort(strata[shuffled], kind="stable")]
    # Evenly spaced picks along the strata give each one its share, however small it is.
    quota = np.floor(np.arange(len(ordered) + 1) * HELD_OUT + rng.random())
    held = np.zeros(len(owners), bool)
    held[ordered] = np.diff(quota) > 0
    return held[owners]
