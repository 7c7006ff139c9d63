"""What a sweep shows at chosen cutoffs: counts, gauges and curves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from evenhand.analysis.counts import Count
from evenhand.analysis.layouts import label
from evenhand.errors import InputError
from evenhand.guardrails.counts import CalibrationCount, Counts, TableCounts, category_counts
from evenhand.guardrails.feasibility.gauge import Flags, Gauge
from evenhand.guardrails.feasibility.passing import widest_spans
from evenhand.guardrails.feasibility.sweep import Ranking, Sweep, Whole
from evenhand.guardrails.metrics import RATES, excluded_as_small, may_be_reference, tables_for
from evenhand.guardrails.policy import Guardrail, Metric, Tolerance
from evenhand.spec import Spec

# A running total for each table, by name.
Totals = dict[str, Whole]

_CURVE_POINTS = 150
_SPANS_ON_CURVE = 2


@dataclass(frozen=True, kw_only=True)
class Readout:
    sweep: Sweep
    spec: Spec
    # By table name and category. It does not depend on the cutoff.
    calibration: dict[tuple[str, str], tuple[CalibrationCount, ...]]

    @cached_property
    def everyone(self) -> Counts:
        totals = {name: ranking.totals[None] for name, ranking in self.sweep.rankings.items()}
        return self.counts(totals, analysis="", definition="")

    def totals(self, ends: Whole) -> Totals:
        return {name: ranking.running(ends) for name, ranking in self.sweep.rankings.items()}

    def counts(self, totals: Totals, *, analysis: str, definition: str) -> Counts:
        """The counts at the first cutoff of `totals`."""
        name, ranking = next(iter(self.sweep.rankings.items()))
        return Counts(
            analysis=analysis,
            definition=definition,
            people=int(ranking.totals.sum()),
            selected=int(totals[name][0].sum()),
            exclude_small=self.spec.exclude_small is not None,
            small_of_assessed=self.spec.small_base == "assessed",
            tables=tuple(self._table(one, totals[n][0]) for n, one in self.sweep.rankings.items()),
        )

    def gauges(self, guardrail: Guardrail) -> list[Gauge]:
        tables, missing = tables_for(guardrail, self.everyone)
        if missing:
            raise InputError(
                f"Guardrail “{guardrail.name}”: “groups” names “{missing[0]}”, but the tables are: "
                f"{', '.join(self.sweep.rankings)}."
            )
        return [self._gauge(table, guardrail.metric, guardrail.tolerance) for table in tables]

    def values(self, guardrail: Guardrail, totals: Totals) -> tuple[float | None, ...]:
        worst = min if guardrail.is_minimum else max
        return tuple(
            None if None in found else float(worst(found))
            for found in _by_cutoff(self.gauges(guardrail), totals)
        )

    def gaps(self, totals: Totals) -> dict[Metric, tuple[float | None, ...]]:
        gaps = {}
        for metric in RATES if self.spec.truth else list(RATES)[:1]:
            gauges = [self._gauge(table, metric, "gap_at_most") for table in self.everyone.tables]
            gaps[metric] = tuple(
                max((float(gap) for gap in found if gap is not None), default=None)
                for found in _by_cutoff(gauges, totals)
            )
        return gaps

    def curve_steps(self, met: Sequence[Flags]) -> Whole:
        """Steps spread over both the people and the scale, and both sides of the main edges."""
        last = len(self.sweep.ends) - 1
        if last < 2 * _CURVE_POINTS:
            return np.arange(last + 1)
        by_rank = np.linspace(0, last, _CURVE_POINTS).round().astype(np.int64)
        strictest, most_lenient = self.sweep.cutoffs(np.array([0, last]))
        shares = np.linspace(0, 1, _CURVE_POINTS)
        scale = strictest * (1 - shares) + most_lenient * shares
        by_scale = np.searchsorted(self.sweep.ends, [self.sweep.cells_reaching(x) for x in scale])
        spans = np.concatenate([widest_spans(flags, _SPANS_ON_CURVE)[0] for flags in met])
        edges = np.append(spans, spans + np.array([-1, 1]))
        outer = [step for flags in met for step in (flags.argmax(), last - flags[::-1].argmax())]
        return np.unique(np.concatenate([by_rank, by_scale, edges, outer]).clip(0, last))

    def _gauge(self, table: TableCounts, metric: Metric, tolerance: Tolerance) -> Gauge:
        small = excluded_as_small(table, self.everyone)
        kept = {at: one for at, one in enumerate(table.categories) if one.category not in small}
        return Gauge(
            ranking=self.sweep.rankings[table.name],
            metric=metric,
            tolerance=tolerance,
            categories=np.array(list(kept), np.int64),
            eligible=np.array(
                [may_be_reference(c, metric, tolerance) for c in kept.values()], bool
            ),
        )

    def _table(self, ranking: Ranking, selected: Whole) -> TableCounts:
        layout = ranking.layout
        return TableCounts(
            name=layout.name,
            title=layout.title,
            unknown=int(ranking.totals[-1].sum()),
            categories=tuple(
                replace(
                    category_counts(
                        label(name),
                        Count(*map(int, ranking.count(selected, place))),
                        extra=layout.is_extra(name),
                    ),
                    calibration=self.calibration.get((layout.name, label(name)), ()),
                )
                for place, name in enumerate(ranking.categories)
            ),
        )


def _by_cutoff(gauges: list[Gauge], totals: Totals) -> Iterable[tuple]:
    return zip(*(gauge.values(totals[gauge.ranking.layout.name]) for gauge in gauges), strict=True)
