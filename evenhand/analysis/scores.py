"""The points on the score scale that analyses turn on: the median, top-k cuts and bin edges."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import floor, inf, log10
from sys import float_info

import polars as pl

from evenhand.sample import PEOPLE, SCORE, STRATUM

_SAMPLE_SIZE = 20_000
_TOP_K_STRIDE = 25
_MOST_BINS = 20


@dataclass(frozen=True)
class Median:
    """The two middle scores. Comparing with them is exact, where their mean might be rounded."""

    lower: float
    upper: float

    @property
    def value(self) -> float:
        return float((Fraction(repr(self.lower)) + Fraction(repr(self.upper))) / 2) + 0.0


def median(cells: pl.DataFrame) -> Median | None:
    scored = cells.select(SCORE, PEOPLE).drop_nulls()
    if scored.is_empty():
        return None
    total = _people(scored.lazy())
    first, last = (total + 1) // 2, total // 2 + 1
    if scored.height > _SAMPLE_SIZE:
        # Sorting millions of scores is slow, so sort only those that a sample puts near the middle.
        sample = scored.gather_every(scored.height // _SAMPLE_SIZE)
        size = _people(sample.lazy())
        low, high = _scores_at(sample, size * 48 // 100, size * 52 // 100)
        before = _people(scored.lazy().filter(pl.col(SCORE) < low))
        near = scored.lazy().filter(pl.col(SCORE).is_between(low, high)).collect()
        if before < first and last <= before + _people(near.lazy()):
            return Median(*_scores_at(near, first - before, last - before))
    return Median(*_scores_at(scored, first, last))


def _people(cells: pl.LazyFrame) -> int:
    return cells.select(pl.col(PEOPLE).cast(pl.Int64).sum()).collect().item()


def _scores_at(cells: pl.DataFrame, *ranks: int) -> list[float]:
    ordered = cells.sort(SCORE)
    places = ordered[PEOPLE].cast(pl.Int64).cum_sum().search_sorted(pl.Series(ranks))
    return ordered[SCORE].gather(places).to_list()


def top_k_cut(cells: pl.DataFrame, merit: pl.Expr, k: int) -> pl.Expr:
    """Give each cell the merit of the k-th best person in its stratum, or of the last if fewer."""
    stratum = pl.col(STRATUM).to_physical() if STRATUM in cells.columns else pl.lit(0)

    def scored(part: pl.DataFrame) -> pl.LazyFrame:
        people = pl.col(PEOPLE).cast(pl.Int64)
        return part.lazy().select(people, merit=merit, stratum=stratum).drop_nulls()

    def best(part: pl.LazyFrame) -> pl.LazyFrame:
        ahead = (pl.col(PEOPLE).cum_sum() - pl.col(PEOPLE)).over("stratum")
        return part.sort("merit", descending=True).filter(ahead < k)

    def lowest(part: pl.LazyFrame, least_people: int) -> dict[int, float]:
        ends = part.group_by("stratum").agg(pl.min("merit"), pl.sum(PEOPLE))
        return dict(ends.filter(pl.col(PEOPLE) >= least_people).drop(PEOPLE).collect().iter_rows())

    # The k-th best of a sample is no better than the k-th best of all, so it rules most cells out.
    floors = lowest(best(scored(cells.gather_every(_TOP_K_STRIDE))), k)
    contenders = scored(cells).filter(pl.col("merit") >= _look_up(floors, pl.col("stratum")))
    return _look_up(lowest(best(contenders.collect(engine="streaming").lazy()), 0), stratum)


def _look_up(merits: dict[int, float], stratum: pl.Expr) -> pl.Expr:
    return stratum.replace_strict(merits, default=-inf, return_dtype=pl.Float64)


@dataclass(frozen=True)
class Bins:
    """A bin holds its lower edge, and the last bin its upper edge too."""

    edges: tuple[float, ...]
    probabilities: bool

    @property
    def index(self) -> pl.Expr:
        passed = ((pl.col(SCORE) >= edge).cast(pl.UInt8) for edge in self.edges[1:-1])
        # Starting from a comparison that never holds keeps a null score null.
        return sum(passed, (pl.col(SCORE) < self.edges[0]).cast(pl.UInt8))


def score_bins(cells: pl.DataFrame) -> Bins | None:
    """Cut probabilities into tenths, and other scores at round numbers."""
    score = pl.col(SCORE)
    lowest, highest, whole = (
        cells.lazy()
        .select(low=score.min(), high=score.max(), whole=(score == score.floor()).all())
        .collect()
        .row(0)
    )
    if lowest is None:
        return None
    if lowest >= 0 and highest <= 1:
        return Bins(tuple(tenth / 10 for tenth in range(11)), probabilities=True)
    low, high = Fraction(repr(lowest)), Fraction(repr(highest))
    if whole and high - low < _MOST_BINS:
        return Bins(tuple(float(low + step) for step in range(int(high - low) + 2)), False)
    span = high - low or Fraction(1)
    magnitude = floor(log10(span.numerator) - log10(span.denominator))
    widths = (
        digit * Fraction(10) ** power for power in count(magnitude - 2) for digit in (1, 2, 5)
    )
    width = next(width for width in widths if span <= width * (_MOST_BINS - 5))
    first = low // width
    steps = range(first, max(first + 1, -(-high // width)) + 1)
    return Bins(tuple(_finite(step * width) for step in steps), probabilities=False)


def _finite(edge: Fraction) -> float:
    largest = Fraction(float_info.max)
    return float(max(-largest, min(edge, largest)))
