"""Which steps of a sweep meet a limit, and the ranges of cutoffs that they make."""

from fractions import Fraction
from math import isqrt

import numpy as np

from evenhand.guardrails.feasibility.findings import Passing, Range
from evenhand.guardrails.feasibility.gauge import Flags, Gauge
from evenhand.guardrails.feasibility.sweep import Sweep, Whole

MOST_RANGES = 100


class Runs:
    """The steps, cut into runs. Most runs pass or fail whole; the rest are tried step by step."""

    def __init__(self, sweep: Sweep) -> None:
        self._ends = sweep.ends
        self._length = isqrt(len(sweep.ends))
        self._marks = np.append(sweep.ends[:: self._length], sweep.ends[-1])
        self._totals = {name: one.running(self._marks) for name, one in sweep.rankings.items()}

    def meeting(self, gauges: list[Gauge], limit: Fraction) -> Flags:
        totals = [self._totals[gauge.ranking.layout.name] for gauge in gauges]
        settled = [g.settled(t[:-1], t[1:], limit) for g, t in zip(gauges, totals, strict=True)]
        possible = ~np.any([fails for _, fails in settled], axis=0)
        met = np.repeat(possible, self._length)[: len(self._ends)]
        for gauge, total, (passes, _) in zip(gauges, totals, settled, strict=True):
            for run in np.flatnonzero(possible & ~passes):
                steps = slice(run * self._length, (run + 1) * self._length)
                selected = total[run] + gauge.ranking.running(self._ends[steps], self._marks[run])
                met[steps] &= gauge.meets(selected, limit)
        return met


def widest_spans(met: Flags, most: int) -> tuple[Whole, int]:
    """The first and last step of the longest unbroken spans, and how many spans there are."""
    edges = np.flatnonzero(np.diff(met, prepend=False, append=False))
    spans = edges.reshape(-1, 2) - (0, 1)
    return spans[np.argsort(spans[:, 0] - spans[:, 1], kind="stable")[:most]], len(spans)


def passing_of(met: Flags, sweep: Sweep) -> Passing:
    spans, count = widest_spans(met, MOST_RANGES)
    ranges = [
        Range(low=min(ends), high=max(ends), cutoffs=int(span[1] - span[0] + 1))
        for span in spans
        for ends in [sweep.cutoffs(span)]
    ]
    outer = sweep.cutoffs(np.array([met.argmax(), len(met) - 1 - met[::-1].argmax()]))
    return Passing(
        cutoffs=int(np.count_nonzero(met)),
        lowest=min(outer) if count else None,
        highest=max(outer) if count else None,
        ranges=tuple(sorted(ranges, key=lambda one: one.low)),
        ranges_left_off=count - len(ranges),
    )
