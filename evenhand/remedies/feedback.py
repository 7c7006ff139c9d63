"""Signs of a feedback loop: a group that is selected less, and then applies or passes ever less."""

from collections.abc import Iterator, Mapping, Sequence
from math import log, sqrt

from evenhand.guardrails.counts import Counts, TableCounts, add_counts
from evenhand.ingest.matching import fold
from evenhand.remedies.findings import FeedbackCheck, LoopSign
from evenhand.stats.significance import LEVEL, holm, normal_p, z_statistic
from evenhand.stats.tally import Tally

FEWEST_PERIODS = 3

# A value's changes across periods: its first and last, and the z statistic of its trend.
_Trend = tuple[float, float, float]


def feedback_signs(periods: Mapping[str, Counts], *, monitored: bool = False) -> FeedbackCheck:
    """`periods` maps each period's name to its counts, oldest first. No person is in two."""
    if len(periods) < FEWEST_PERIODS:
        note = f"A trend needs at least {FEWEST_PERIODS} periods with data."
        return FeedbackCheck(periods=tuple(periods), note=note, monitored=monitored)
    counts = list(periods.values())
    tested = [sign for table in add_counts(counts).tables for sign in _trends(table, counts)]
    adjusted = holm([sign.p for sign in tested])
    return FeedbackCheck(
        periods=tuple(periods),
        monitored=monitored,
        signs=tuple(
            sign
            for sign, p in zip(tested, adjusted, strict=True)
            if p < LEVEL and sign.last < sign.first
        ),
    )


def _trends(pooled: TableCounts, periods: Sequence[Counts]) -> Iterator[LoopSign]:
    tallies = {one.category: Tally(one.selected, one.people) for one in pooled.categories}
    history = [
        {fold(one.category): Tally(one.selected, one.people) for one in table.categories}
        for period in periods
        for table in period.tables
        if fold(table.name) == fold(pooled.name) and table.categories
    ]
    everyone = [_sum(list(period.values())) for period in history]
    for category, tally in tallies.items():
        # Everyone else is steadier than the best placed group, which may be tiny.
        z = z_statistic(tally, _less(_sum(everyone), tally))
        if z is None or z > 0 or normal_p(z) >= LEVEL:
            continue
        own = [period.get(fold(category), Tally(0, 0)) for period in history]
        rest = list(map(_less, everyone, own))
        for measure, trend in (("share", _share(own, rest)), ("rate_ratio", _ratio(own, rest))):
            if trend:
                yield LoopSign(
                    table=pooled.title,
                    category=category,
                    measure=measure,  # type: ignore[arg-type]
                    first=trend[0],
                    last=trend[1],
                    p=normal_p(min(trend[2], 0)),
                )


def _sum(tallies: Sequence[Tally]) -> Tally:
    return Tally(sum(one.selected for one in tallies), sum(one.total for one in tallies))


def _less(whole: Tally, part: Tally) -> Tally:
    return Tally(whole.selected - part.selected, whole.total - part.total)


def _share(own: Sequence[Tally], rest: Sequence[Tally]) -> _Trend | None:
    """The Cochran-Armitage test."""
    sizes = [one.total + other.total for one, other in zip(own, rest, strict=True)]
    overall = _sum(own).total / sum(sizes)
    return _trend([
        (step, one.total / size, one.total / size, size / (overall * (1 - overall)))
        for step, (one, size) in enumerate(zip(own, sizes, strict=True))
    ])  # fmt: skip


def _ratio(own: Sequence[Tally], rest: Sequence[Tally]) -> _Trend | None:
    points = []
    for step, pair in enumerate(zip(own, rest, strict=True)):
        if pair[0].total and pair[1].selected:
            # Half a person keeps the logarithm and its variance usable.
            (hit, size), (other_hit, other_size) = ((k + 0.5, n + 1) for k, n in pair)
            variance = 1 / hit - 1 / size + 1 / other_hit - 1 / other_size
            logged = log(hit / size * other_size / other_hit)
            points.append((step, float(pair[0].ratio_to(pair[1])), logged, 1 / variance))
    return _trend(points)


def _trend(points: Sequence[tuple[int, float, float, float]]) -> _Trend | None:
    """A weighted slope. A point is its step, the value shown, the value tested and its weight."""
    if len(points) < FEWEST_PERIODS:
        return None
    middle = sum(step * weight for step, *_, weight in points) / sum(one[3] for one in points)
    slope = sum(weight * (step - middle) * value for step, _, value, weight in points)
    spread = sum(weight * (step - middle) ** 2 for step, *_, weight in points)
    return points[0][1], points[-1][1], slope / sqrt(spread)
