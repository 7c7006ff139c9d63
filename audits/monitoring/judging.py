"""A monitor's stored counts, judged window by window with the engine's alert rule."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from msgspec.structs import replace

from audits.monitoring.models import Tally
from evenhand.guardrails.counts import Counts, add_counts
from evenhand.guardrails.policy import Guardrail, Policy
from evenhand.guardrails.verdicts import Finding, gravest
from evenhand.monitoring.alerts import evaluate
from evenhand.monitoring.drift import Drift, drift
from evenhand.monitoring.evaluation import Evaluation
from evenhand.monitoring.windows import Batch, Window

# No verdict looks further back than this.
MEMORY = timedelta(days=366)


@dataclass(frozen=True)
class Look:
    slot: date
    result: Evaluation
    drift: Drift
    # Those behind each guardrail's verdict, by its name.
    tallies: Mapping[str, Sequence[Tally]]


def slot_of(day: date, window: Window) -> date:
    """Rolling windows are drawn once a week."""
    return (Window() if window.kind == "rolling" else window).period(day).start


def looks(
    tallies: Sequence[Tally],
    policy: Policy,
    window: Window,
    *,
    since: date,
    baseline: Counts,
    remedies: Mapping[str, date],
) -> Iterator[Look]:
    """One for each slot from `since` that has data. `remedies` is keyed by guardrail name."""
    days = [tally.last_day for tally in tallies]
    for slot, day in {slot_of(day, window): day for day in days}.items():
        if slot >= since:
            year = tallies[bisect_left(days, day - MEMORY) : bisect_right(days, day)]
            yield _look(slot, year, policy, window, baseline, remedies)


def in_brief(result: Evaluation) -> Evaluation:
    def bare(finding: Finding) -> Finding:
        guardrail = replace(finding.guardrail, reason="")
        return replace(finding, guardrail=guardrail, comparisons=(), left_out=(), note=None)

    standings = (
        replace(one, latest=bare(one.latest), evidence=bare(one.evidence))
        for one in result.guardrails
    )
    return replace(result, guardrails=tuple(standings))


def _look(
    slot: date,
    tallies: Sequence[Tally],
    policy: Policy,
    window: Window,
    baseline: Counts,
    remedies: Mapping[str, date],
) -> Look:
    day = tallies[-1].last_day
    # Once data from after a guardrail's remedy has come, older data says nothing about it.
    newest = max(tally.first_day for tally in tallies if tally.last_day == day)
    starts: defaultdict[date, list[Guardrail]] = defaultdict(list)
    for guardrail in policy.guardrails:
        remedy = remedies.get(guardrail.name, date.min)
        starts[remedy if remedy <= newest else date.min].append(guardrail)
    standings, behind = {}, {}
    for start, guardrails in sorted(starts.items(), reverse=True):
        usable = [tally for tally in tallies if tally.first_day >= start]
        batches = [Batch(day=tally.last_day, counts=tally.verdict_counts) for tally in usable]
        result = evaluate(batches, replace(policy, guardrails=tuple(guardrails)), window, on=day)
        for one in result.guardrails:
            standings[one.name] = one
            behind[one.name] = [t for t in usable if one.evidence_period.holds(t.last_day)]
    result = replace(
        result,
        status=gravest(one.verdict for one in standings.values()),
        guardrails=tuple(standings[guardrail.name] for guardrail in policy.guardrails),
    )
    period = window.period(day)
    current = add_counts([tally.counts for tally in tallies if period.holds(tally.last_day)])
    return Look(slot, result, drift(baseline, current), behind)
