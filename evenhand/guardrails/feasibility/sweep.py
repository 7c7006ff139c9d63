"""Everyone scored, best first, so that the counts at any cutoff are a running total."""

from dataclasses import dataclass
from functools import cached_property
from math import inf

import numpy as np
import polars as pl
from numpy.typing import NDArray

from evenhand.analysis.condense import merit
from evenhand.analysis.counts import Count
from evenhand.analysis.layouts import Category, TableLayout, table_layouts
from evenhand.errors import InputError
from evenhand.guardrails.feasibility.findings import Hold
from evenhand.ingest.matching import listed
from evenhand.sample import PEOPLE, SCORE, TRUTH, Sample
from evenhand.spec import Spec
from evenhand.stats.bounds import Floats

Whole = NDArray[np.int64]

MAX_CATEGORIES = 1_000
# The last axis of a running total splits a category's people by their true outcome.
UNMERITED, MERITED, NO_TRUTH = range(3)


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """One table's view of the ranked cells."""

    layout: TableLayout
    # Those with people in them. A running total has one more, for the unknown.
    categories: list[Category]
    slots: NDArray[np.int16]
    people: Floats

    @cached_property
    def totals(self) -> Whole:
        return self.running(np.array([len(self.slots)]))[0]

    def running(self, ends: Whole, start: int = 0) -> Whole:
        """Count the people in the cells from `start` up to each of the rising `ends`."""
        width = (len(self.categories) + 1) * 3
        places = np.repeat(np.arange(len(ends)) * width, np.diff(ends, prepend=start))
        places += self.slots[start : ends[-1]]
        added = np.bincount(places, self.people[start : ends[-1]], len(ends) * width)
        return added.astype(np.int64).reshape(len(ends), -1, 3).cumsum(axis=0)

    def count(self, selected: Whole, categories: Whole | int) -> Count:
        """Give a running total the fields of a `Count`, each an array."""
        taken, totals = selected[..., categories, :], self.totals[categories]
        left = totals - taken
        return Count(
            total=np.broadcast_to(totals.sum(axis=-1), taken.shape[:-1]),  # type: ignore[arg-type]
            selected=taken.sum(axis=-1),
            true_positive=taken[..., MERITED],  # type: ignore[arg-type]
            false_positive=taken[..., UNMERITED],  # type: ignore[arg-type]
            true_negative=left[..., UNMERITED],  # type: ignore[arg-type]
            false_negative=left[..., MERITED],  # type: ignore[arg-type]
        )


@dataclass(frozen=True, kw_only=True)
class Sweep:
    """A step is one searched cutoff. Steps run from the strictest to the most lenient."""

    # 1, or -1 where lower scores are better.
    direction: int
    # Falling. A held person's is infinite, so that no cutoff changes their outcome.
    merits: Floats
    # For each step, the number of cells that it selects.
    ends: Whole
    rankings: dict[str, Ranking]

    def cutoffs(self, steps: Whole) -> list[float]:
        return (self.merits[self.ends[steps] - 1] * self.direction + 0.0).tolist()

    def cells_reaching(self, cutoff: float) -> int:
        return len(self.merits) - int(np.searchsorted(self.merits[::-1], cutoff * self.direction))


def sweep_of(sample: Sample, spec: Spec, hold: Hold | None) -> Sweep:
    layouts = table_layouts(sample.attributes, spec)
    direction = -1 if spec.lower_is_better else 1
    rank = merit(spec)
    if hold:
        fixed = pl.when(rank >= hold.cutoff * direction).then(inf).otherwise(-inf)
        rank = pl.when(_is_held(hold, layouts)).then(fixed).otherwise(rank)
    truth = pl.col(TRUTH).cast(pl.Int8) if TRUTH in sample.cells.columns else pl.lit(None, pl.Int8)
    columns = [attribute.column for attribute in sample.attributes]
    scored = (
        sample.cells.lazy()
        .drop_nulls(SCORE)
        .select(*columns, PEOPLE, rank.alias(SCORE), truth.fill_null(NO_TRUTH).alias(TRUTH))
    )
    # Millions of cells are of a few kinds, and only the kind's number needs sorting with the score.
    kinds = scored.select(*columns, TRUTH).unique().collect(engine="streaming")
    numbered = kinds.lazy().with_row_index("kind of cell")
    ranked = (
        scored.join(numbered, on=kinds.columns, nulls_equal=True)
        .select(SCORE, "kind of cell", pl.col(PEOPLE).cast(pl.Float64))
        .collect(engine="streaming")
        .sort(SCORE, descending=True)
    )
    merits, kind, people = (column.to_numpy() for column in ranked)
    ends = np.flatnonzero(np.isfinite(merits) & (merits != np.append(merits[1:], -inf))) + 1
    if not len(ends):
        whose = f"outside “{hold.category}” " if hold else ""
        raise InputError(
            f"Nobody {whose}has a score in “{spec.score}”, so there is no cutoff to try."
        )
    if hold and np.isfinite(merits[[0, -1]]).all():
        raise InputError(f"Nobody in “{hold.category}” has a score, so there is no cutoff to hold.")
    return Sweep(
        direction=direction,
        merits=merits,
        ends=ends,
        rankings={layout.name: _ranking(layout, kinds, kind, people) for layout in layouts},
    )


def _is_held(hold: Hold, layouts: list[TableLayout]) -> pl.Expr:
    found = [(layout, name) for layout in layouts if (name := layout.find(hold.category))]
    if len(found) > 1:
        raise InputError(
            f"“{hold.category}” is a category of both {found[0][0].title} and {found[1][0].title}. "
            "Search with only one of those columns."
        )
    if not found:
        single = (
            one for layout in layouts if len(layout.attributes) == 1 for one in layout.attributes
        )
        names = listed(name for one in single for name in one.categories + one.extra)
        raise InputError(f"There is no category “{hold.category}” to hold. There are: {names}.")
    [(layout, category)] = found
    return pl.all_horizontal(
        pl.col(column) == value for column, value in zip(layout.columns, category, strict=True)
    )


def _ranking(layout: TableLayout, kinds: pl.DataFrame, kind: Whole, people: Floats) -> Ranking:
    keys = kinds.select(layout.columns).rows()
    present = {key for key in keys if None not in key}
    if len(present) > MAX_CATEGORIES:
        raise InputError(
            f"{layout.title} has {len(present):,} categories, and a search takes at most "
            f"{MAX_CATEGORIES:,} in a table. Leave that intersection out."
        )
    categories = [name for name in layout.listed(present, pooled=False) if name in present]
    places = {name: place for place, name in enumerate(categories)}
    slots = [
        places.get(key, len(places)) * 3 + truth
        for key, truth in zip(keys, kinds[TRUTH], strict=True)
    ]
    return Ranking(
        layout=layout, categories=categories, slots=np.array(slots, np.int16)[kind], people=people
    )
