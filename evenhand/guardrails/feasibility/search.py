"""Tries every distinct score as the cutoff."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import replace

from evenhand.analysis.analyze import analyze
from evenhand.guardrails.counts import CalibrationCount, counts_of
from evenhand.guardrails.feasibility.conflicts import met_together
from evenhand.guardrails.feasibility.findings import (
    AtCutoff,
    Compromise,
    Curves,
    Feasibility,
    GuardrailSearch,
    Hold,
)
from evenhand.guardrails.feasibility.gauge import Flags
from evenhand.guardrails.feasibility.passing import Runs, passing_of
from evenhand.guardrails.feasibility.readout import Readout, Totals
from evenhand.guardrails.feasibility.request import check_request
from evenhand.guardrails.feasibility.scope import caution, definition, scope
from evenhand.guardrails.feasibility.sweep import Sweep, sweep_of
from evenhand.guardrails.judge import judge, judge_guardrail
from evenhand.guardrails.policy import Guardrail, Policy
from evenhand.ingest.reduce import read_sample
from evenhand.ingest.source import Source
from evenhand.presentation.figures import score_text
from evenhand.sample import Sample
from evenhand.spec import Spec
from evenhand.spec_checks import check_spec

MOST_COMPROMISES = 10


def run_search(
    source: Source,
    spec: Spec,
    policy: Policy,
    *,
    join: Source | None = None,
    hold: Hold | None = None,
    at: float | None = None,
    progress: Callable[[float], None] | None = None,
) -> Feasibility:
    """`at` is a cutoff to describe in full. It defaults to the spec's first, if there is one."""
    check_spec(spec, joined=join is not None)
    check_request(spec, policy, hold, at)
    sample = read_sample(source, spec, join=join, progress=progress)
    return search(sample, spec, policy, hold=hold, at=at)


def search(
    sample: Sample, spec: Spec, policy: Policy, *, hold: Hold | None = None, at: float | None = None
) -> Feasibility:
    sweep = sweep_of(sample, spec, hold)
    readout = Readout(sweep=sweep, spec=spec, calibration=_calibration(sample, spec, policy))
    guardrails = policy.guardrails
    runs = Runs(sweep)
    met = [_meeting(guardrail, readout, runs) for guardrail in guardrails]
    all_met = np.logical_and.reduce(met)
    conflicts, largest = met_together(met)

    steps = readout.curve_steps([all_met, *met])
    totals = readout.totals(sweep.ends[steps])
    rising = slice(None, None, -sweep.direction)
    steps, totals = steps[rising], {name: total[rising] for name, total in totals.items()}
    people = readout.everyone.people
    at = next(iter(spec.cutoffs), None) if at is None else at
    return Feasibility(
        feasible=not conflicts,
        searched=len(sweep.ends),
        scope=scope(sweep, spec, hold, people, sample.rows.read),
        conflicts=tuple(tuple(guardrails[one].name for one in members) for members in conflicts),
        policy=policy.name,
        files=sample.files,
        score=spec.score or "",
        lower_is_better=spec.lower_is_better,
        people=people,
        passing=passing_of(all_met, sweep),
        guardrails=tuple(
            _guardrail_search(guardrail, flags, flags[steps], readout, totals)
            for guardrail, flags in zip(guardrails, met, strict=True)
        ),
        compromises=_compromises(guardrails, met, largest, sweep) if conflicts and not hold else (),
        curves=Curves(
            cutoffs=tuple(sweep.cutoffs(steps)),
            selected=tuple((next(iter(totals.values())).sum(axis=(1, 2)) / people).tolist()),
            gaps=readout.gaps(totals),
        ),
        at=None if at is None else _at(float(at), readout, policy, hold),
        hold=hold,
        caution=caution() if hold else None,
    )


def _calibration(
    sample: Sample, spec: Spec, policy: Policy
) -> dict[tuple[str, str], tuple[CalibrationCount, ...]]:
    if all(guardrail.metric != "calibration_error" for guardrail in policy.guardrails):
        return {}
    result = analyze(sample, replace(spec, cutoffs=(), top_k=None))
    scoring = next(analysis for analysis in result.analyses if analysis.basis == "median")
    tables = counts_of(result, analysis=scoring.title).tables
    return {(t.name, one.category): one.calibration for t in tables for one in t.categories}


def _meeting(guardrail: Guardrail, readout: Readout, runs: Runs) -> Flags:
    gauges = readout.gauges(guardrail)
    if guardrail.metric != "calibration_error":
        return runs.meeting(gauges, guardrail.limit)
    error = _calibration_value(guardrail, readout)
    return np.full(len(readout.sweep.ends), error is not None and guardrail.allows(error))


def _calibration_value(guardrail: Guardrail, readout: Readout) -> float | None:
    finding = judge_guardrail(readout.everyone, guardrail)
    return None if finding.note else finding.value


def _guardrail_search(
    guardrail: Guardrail, met: Flags, on_curve: Flags, readout: Readout, totals: Totals
) -> GuardrailSearch:
    values: tuple[float | None, ...]
    if guardrail.metric == "calibration_error":
        values = (_calibration_value(guardrail, readout),) * len(on_curve)
    else:
        values = readout.values(guardrail, totals)
    # With everyone selected, a metric is undefined only if it is undefined at every cutoff.
    always = judge_guardrail(readout.everyone, guardrail)
    left_out = [f"{one.category} is left out. {one.reason}" for one in always.left_out]
    return GuardrailSearch(
        name=guardrail.name,
        guardrail=guardrail,
        passing=passing_of(met, readout.sweep),
        values=values,
        met=tuple(on_curve.tolist()),
        note=f"It cannot be assessed. {always.note}" if always.note else " ".join(left_out) or None,
    )


def _compromises(
    guardrails: Sequence[Guardrail], met: list[Flags], largest: list[list[int]], sweep: Sweep
) -> tuple[Compromise, ...]:
    mandatory = {place for place, guardrail in enumerate(guardrails) if guardrail.mandatory}
    allowed = [kept for kept in largest if kept and mandatory <= set(kept)]
    return tuple(
        Compromise(
            gives_up=tuple(one.name for place, one in enumerate(guardrails) if place not in kept),
            passing=passing_of(np.logical_and.reduce([met[place] for place in kept]), sweep),
        )
        for kept in allowed[:MOST_COMPROMISES]
    )


def _at(cutoff: float, readout: Readout, policy: Policy, hold: Hold | None) -> AtCutoff:
    totals = readout.totals(np.array([readout.sweep.cells_reaching(cutoff)]))
    counts = readout.counts(
        totals,
        analysis=f"Selection at a cutoff of {score_text(cutoff)}",
        definition=definition(cutoff, readout.spec, hold),
    )
    return AtCutoff(
        cutoff=cutoff,
        counts=counts,
        check=judge(counts, policy),
        gaps={metric: gap for metric, (gap,) in readout.gaps(totals).items()},
    )
