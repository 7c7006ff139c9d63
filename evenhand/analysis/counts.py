"""One analysis's people, counted for one table: pooled, and in each stratum."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple, cast

import polars as pl

from evenhand.analysis.layouts import Category, Key, TableLayout
from evenhand.analysis.questions import Question
from evenhand.sample import PEOPLE, STRATUM, TRUTH
from evenhand.stats.tally import Tally


class Count(NamedTuple):
    total: int = 0
    selected: int = 0
    tied: int = 0
    true_positive: int = 0
    false_positive: int = 0
    true_negative: int = 0
    false_negative: int = 0

    @property
    def tally(self) -> Tally:
        return Tally(self.selected, self.total)

    @property
    def with_truth(self) -> int:
        return self.true_positive + self.false_positive + self.true_negative + self.false_negative


def combined(counts: Collection[Count]) -> Count:
    return Count(*map(sum, zip(*counts, strict=True)))


@dataclass(frozen=True)
class TableCounts:
    # Every listed category, in display order.
    known: dict[Category, Count]
    # People unknown on at least one attribute, by what is known of them.
    unknown: dict[Key, Count]

    @property
    def everyone(self) -> Count:
        return combined([*self.known.values(), *self.unknown.values()])


def judge(cells: pl.DataFrame, question: Question) -> pl.DataFrame:
    """Keep the cells that the question assesses, and give each the fields of a `Count`."""
    selected, people = question.selected, pl.col(PEOPLE)
    truth = pl.col(TRUTH) if TRUTH in cells.columns else pl.lit(None, pl.Boolean)
    # A null here adds nothing to a sum.
    fields = {
        "selected": people * selected,
        "tied": people * question.tied,
        "true_positive": people * (selected & truth),
        "false_positive": people * (selected & ~truth),
        "true_negative": people * (~selected & ~truth),
        "false_negative": people * (~selected & truth),
    }
    return cells.with_columns(total=people, **fields).drop_nulls("selected")


def pooled_counts(judged: pl.DataFrame, layout: TableLayout) -> TableCounts:
    return _listed(_count_by(judged, layout.columns), layout, pooled=True)


def stratum_counts(judged: pl.DataFrame, layout: TableLayout) -> dict[str, TableCounts]:
    """Count the strata that have anyone in them, in their display order."""
    if STRATUM not in judged.columns:
        return {}
    strata: defaultdict[str, dict[Key, Count]] = defaultdict(dict)
    for key, count in _count_by(judged, [STRATUM, *layout.columns]).items():
        strata[cast(str, key[0])][key[1:]] = count
    return {name: _listed(counts, layout, pooled=False) for name, counts in strata.items()}


def _count_by(judged: pl.DataFrame, columns: list[str]) -> dict[Key, Count]:
    summed = judged.lazy().group_by(columns).agg(pl.col(Count._fields).sum()).sort(columns)
    width = len(columns)
    return {row[:width]: Count(*row[width:]) for row in summed.collect().iter_rows()}


def _listed(counts: dict[Key, Count], layout: TableLayout, *, pooled: bool) -> TableCounts:
    present = (cast(Category, key) for key in counts if None not in key)
    return TableCounts(
        known={name: counts.get(name, Count()) for name in layout.listed(present, pooled=pooled)},
        unknown={key: count for key, count in counts.items() if None in key},
    )
