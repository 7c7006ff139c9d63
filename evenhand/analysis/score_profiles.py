"""Each category's scores, apart from any cutoff: their spread, ranking power and calibration."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, log10
from typing import cast

import polars as pl

from evenhand.analysis.auc import areas_under_curve
from evenhand.analysis.condense import BIN, Condensed, merit
from evenhand.analysis.layouts import Category, TableLayout
from evenhand.analysis.scores import Bins
from evenhand.result import CalibrationBin, Interval
from evenhand.sample import PEOPLE, SCORE, TRUTH
from evenhand.spec import Spec
from evenhand.stats.calibration import calibration_error
from evenhand.stats.intervals import rate_interval
from evenhand.stats.tally import Tally

# Scores are added as whole numbers of this many digits, since a sum of floats depends on row order.
_DIGITS = 12


@dataclass
class ScoreProfile:
    histogram: list[int]
    auc: float | None = None
    calibration: list[CalibrationBin] = field(default_factory=list)
    calibration_error: float | None = None


Profiles = dict[Category, ScoreProfile]


def score_profiles(
    cells: pl.DataFrame, condensed: Condensed, layouts: list[TableLayout], spec: Spec
) -> list[Profiles]:
    """Profile the categories of each layout."""
    bins = condensed.bins
    if bins is None:
        return [{} for _ in layouts]
    tables = [_histograms(condensed.cells, layout, bins) for layout in layouts]
    if TRUTH not in cells.columns:
        return tables
    columns = list(dict.fromkeys(column for layout in layouts for column in layout.columns))
    known = cells.lazy().select(*columns, SCORE, TRUTH, PEOPLE).drop_nulls([SCORE, TRUTH])
    unit = Fraction(10) ** (max(-290, ceil(log10(max(map(abs, bins.edges))))) - _DIGITS)
    binned = _binned(known, columns, bins, unit)
    ranked = known.with_columns(merit(spec)).collect().sort(SCORE)
    for profiles, layout in zip(tables, layouts, strict=True):
        for name, auc in areas_under_curve(ranked, layout.columns).items():
            profiles[name].auc = auc
        _add_calibration(profiles, binned, layout, bins, unit)
        for profile in profiles.values() if bins.probabilities else ():
            profile.calibration_error = _error(profile.calibration, spec.lower_is_better)
    return tables


def _histograms(cells: pl.DataFrame, layout: TableLayout, bins: Bins) -> Profiles:
    profiles: Profiles = defaultdict(lambda: ScoreProfile([0] * (len(bins.edges) - 1)))
    counted = cells.group_by(*layout.columns, BIN).agg(pl.col(PEOPLE).sum()).drop_nulls()
    for *name, index, people in counted.iter_rows():
        profiles[tuple(name)].histogram[index] = people
    return dict(profiles)


def _binned(known: pl.LazyFrame, columns: list[str], bins: Bins, unit: Fraction) -> pl.DataFrame:
    people = pl.col(PEOPLE).cast(pl.Int64)
    units = (pl.col(SCORE) / float(unit)).round().cast(pl.Int128)
    return (
        known.select(
            *columns,
            bins.index.alias(BIN),
            people,
            (people * pl.col(TRUTH)).alias(TRUTH),
            (units * people).alias(SCORE),
        )
        .group_by(*columns, BIN)
        .sum()
        .collect(engine="streaming")
    )


def _add_calibration(
    profiles: Profiles, binned: pl.DataFrame, layout: TableLayout, bins: Bins, unit: Fraction
) -> None:
    summed = binned.group_by(*layout.columns, BIN).agg(pl.col(PEOPLE, TRUTH, SCORE).sum())
    for *name, index, people, merited, units in summed.drop_nulls().sort(BIN).iter_rows():
        profiles[tuple(name)].calibration.append(
            CalibrationBin(
                low=bins.edges[index],
                high=bins.edges[index + 1],
                count=people,
                merited=merited,
                mean_score=float(units * unit / people),
                rate=merited / people,
                rate_interval=cast(Interval, rate_interval(Tally(merited, people))),
            )
        )


def expected_to_merit(part: CalibrationBin, lower_is_better: bool) -> float:
    """Where lower is better, the score is the probability of the unfavorable outcome."""
    return part.count * (1 - part.mean_score if lower_is_better else part.mean_score)


def _error(calibration: list[CalibrationBin], lower_is_better: bool) -> float | None:
    bins = [
        (Tally(part.merited, part.count), expected_to_merit(part, lower_is_better))
        for part in calibration
    ]
    return calibration_error(bins) if bins else None
