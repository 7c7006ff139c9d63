"""The chance that someone who merited selection outranks someone who did not, by category."""

from collections import defaultdict
from collections.abc import Iterator

import polars as pl

from evenhand.analysis.layouts import Category
from evenhand.sample import PEOPLE, SCORE, TRUTH

# Slices of this many cells keep the running sums small in memory.
_SLICE = 200_000


def areas_under_curve(ranked: pl.DataFrame, columns: list[str]) -> dict[Category, float]:
    """`ranked` runs from the worst score to the best. A tie counts as half."""
    totals: defaultdict[Category, tuple[int, int, int]] = defaultdict(lambda: (0, 0, 0))
    for part in _slices(ranked):
        for *name, lead, merited, others in _pairs(part, columns).iter_rows():
            lead_before, merited_before, others_before = totals[tuple(name)]
            lead += merited * others_before - others * merited_before
            totals[tuple(name)] = (
                lead + lead_before,
                merited + merited_before,
                others + others_before,
            )
    return {
        name: (merited * others + lead) / (2 * merited * others)
        for name, (lead, merited, others) in totals.items()
        if merited and others
    }


def _slices(ranked: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Equal scores always fall in the same slice."""
    scores, start = ranked[SCORE], 0
    while start < len(scores):
        end = scores.search_sorted(scores[min(start + _SLICE, len(scores)) - 1], side="right")
        yield ranked[start:end]
        start = end


def _pairs(part: pl.DataFrame, columns: list[str]) -> pl.DataFrame:
    """Count, for each category, pairs ranked rightly less pairs ranked wrongly, and the people."""
    people, score = pl.col(PEOPLE).cast(pl.Int64), pl.col(SCORE)
    merited, others = people * pl.col(TRUTH), people * ~pl.col(TRUTH)

    def pairs_won(winners: pl.Expr, losers: pl.Expr) -> pl.Expr:
        worse = pl.when(score.ne_missing(score.shift())).then(losers.cum_sum() - losers)
        return (winners.cast(pl.Int128) * worse.forward_fill()).sum()

    return (
        part.drop_nulls(columns)
        .group_by(columns)
        .agg(
            lead=pairs_won(merited, others) - pairs_won(others, merited),
            merited=merited.sum(),
            others=others.sum(),
        )
    )
