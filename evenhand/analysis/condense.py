"""The one pass over a sample that replaces each score with all that the analyses ask of it."""

from dataclasses import dataclass

import polars as pl

from evenhand.analysis.scores import Bins, Median, median, score_bins, top_k_cut
from evenhand.sample import PEOPLE, SCORE
from evenhand.spec import Spec

# Each is 1 for a better score, 0 for an equal one and -1 for a worse one.
MEDIAN_SIDE = "median_side"
TOP_K_SIDE = "top_k_side"
BIN = "score_bin"


def cutoff_column(cutoff: float) -> str:
    return f"reaches {cutoff!r}"


@dataclass(frozen=True)
class Condensed:
    cells: pl.DataFrame
    median: Median | None = None
    bins: Bins | None = None


def merit(spec: Spec) -> pl.Expr:
    """The score, turned so that higher is better."""
    return -pl.col(SCORE) if spec.lower_is_better else pl.col(SCORE)


def condense(cells: pl.DataFrame, spec: Spec) -> Condensed:
    derived: dict[str, pl.Expr] = {}
    middle = bins = None
    if SCORE in cells.columns:
        score, direction = pl.col(SCORE), -1 if spec.lower_is_better else 1
        middle, bins = median(cells), score_bins(cells)
        lower, upper = (middle.lower, middle.upper) if middle else (0.0, 0.0)
        derived[MEDIAN_SIDE] = _side(score > lower, score < upper) * direction
        if bins:
            derived[BIN] = bins.index
        for cutoff in spec.cutoffs:
            derived[cutoff_column(cutoff)] = merit(spec) >= cutoff * direction
        if spec.top_k is not None:
            cut = top_k_cut(cells, merit(spec), spec.top_k)
            derived[TOP_K_SIDE] = _side(merit(spec) > cut, merit(spec) < cut)
    kept = [column for column in cells.columns if column not in (SCORE, PEOPLE)]
    condensed = (
        cells.lazy()
        .with_columns(pl.col(PEOPLE).cast(pl.Int64), **derived)
        .group_by(*kept, *derived)
        .agg(pl.col(PEOPLE).sum())
        .collect(engine="streaming")
    )
    return Condensed(condensed, middle, bins)


def _side(above: pl.Expr, below: pl.Expr) -> pl.Expr:
    return above.cast(pl.Int8) - below.cast(pl.Int8)
