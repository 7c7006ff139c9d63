"""Runs each alternative, and sets it beside today's policy."""

from collections.abc import Iterator

import numpy as np
from threadpoolctl import threadpool_limits

from evenhand.errors import InputError
from evenhand.guardrails.policy import Policy
from evenhand.ingest.formats.opening import fingerprinting
from evenhand.ingest.source import Progress, Source
from evenhand.presentation.figures import listed
from evenhand.provenance import Fingerprint
from evenhand.remedies.bench import Bench, Decisions, NotApplicable, Scores
from evenhand.remedies.extra import library_versions
from evenhand.remedies.findings import Omission
from evenhand.remedies.lesson import FEWEST_IN_A_GROUP, prepare
from evenhand.remedies.measure import measure, ratio_guardrail, recorded_ratio
from evenhand.remedies.methods.catalog import REMEDIES
from evenhand.remedies.outcomes import Mitigation, Trial
from evenhand.remedies.people import read_people
from evenhand.remedies.progress import part
from evenhand.remedies.retrained import read_retrained
from evenhand.remedies.settings import METHOD_TITLES, Inputs, Plan
from evenhand.remedies.stand_in import DESCRIPTION
from evenhand.spec import Spec
from evenhand.version import __version__


def compare_alternatives(
    source: Source,
    spec: Spec,
    inputs: Inputs,
    plan: Plan,
    policy: Policy | None,
    join: Source | None,
    scores: Source | None,
    progress: Progress,
) -> Mitigation:
    people = read_people(
        source, spec, inputs, join, part(progress, 0, 0.1), reserved=plan.retrained
    )
    lesson = prepare(people, spec, plan)
    own = dict(read_retrained(lesson, spec, plan, source, join, scores, part(progress, 0.1, 0.1)))
    benchmark = people.audit.benchmark
    targeted = tuple(table.name for table in lesson.tables)
    unguarded = policy is None
    policy = policy or Policy(guardrails=(ratio_guardrail(benchmark, targeted),))
    # One thread gives the same sums on every machine, and leaves the server its other cores.
    with threadpool_limits(1):
        bench = Bench(lesson, spec, plan, inputs.seed)
        baselines = [measure(bench, policy, bench.stand_in, "stand_in", "Stand-in", "baseline")]
        if bench.recorded is not None:
            baselines.insert(0, measure(bench, policy, bench.today, "today", "Today", "baseline"))
        tried, skipped = _try_methods(bench, policy, part(progress, 0.15, 0.98))
        tried += [
            measure(bench, policy, _own(bench, name, one), f"retrained:{name}", name, "own_model")
            for name, one in own.items()
        ]
    if not tried:
        raise InputError("\n".join(f"{one.name}: {one.reason}" for one in skipped))
    return Mitigation(
        engine_version=__version__,
        libraries=library_versions(),
        files=people.sample.files + _fingerprint(scores),
        rows=people.sample.rows,
        excluded=lesson.excluded,
        training=len(bench.training),
        held_out=int(bench.held.sum()),
        seed=inputs.seed,
        plan=plan,
        benchmark=benchmark,
        features=tuple(feature.name for feature in lesson.people.features),
        left_out=lesson.people.left_out,
        label=lesson.label,
        label_is_truth=lesson.label_is_truth,
        stand_in=DESCRIPTION,
        target=lesson.target,
        before=baselines[0],
        after=tried[0],
        alternatives=(*baselines[1:], *tried),
        skipped=tuple(skipped),
        notes=tuple(_notes(bench, unguarded)),
        recorded=recorded_ratio(bench),
    )


def _try_methods(
    bench: Bench, policy: Policy, progress: Progress
) -> tuple[list[Trial], list[Omission]]:
    methods = list(dict.fromkeys(bench.plan.methods))
    effort = np.cumsum([0, *(REMEDIES[method].effort for method in methods)])
    steps = (effort / max(effort[-1], 1)).tolist()
    tried, skipped = [], []
    for at, method in enumerate(methods):
        remedy, title = REMEDIES[method], METHOD_TITLES[method]
        progress(steps[at])
        try:
            decisions = remedy.apply(bench, part(progress, *steps[at : at + 2]))
        except NotApplicable as reason:
            skipped.append(Omission(name=title, reason=str(reason)))
        else:
            tried.append(measure(bench, policy, decisions, method, title, remedy.stage))
    return tried, skipped


def _own(bench: Bench, name: str, scores: Scores) -> Decisions:
    better = "lower" if scores.lower_is_better else "higher"
    described = f"Your own model’s scores in “{name}”, where {better} is better."
    if np.isin(scores.values, (0, 1)).all():
        # These are decisions already, whatever share they select.
        return Decisions(scores.values == int(not scores.lower_is_better), None, described)
    return bench.decide(scores, described)


def _fingerprint(scores: Source | None) -> tuple[Fingerprint, ...]:
    if scores is None:
        return ()
    with fingerprinting(scores) as fingerprint:
        return (fingerprint(),)


def _notes(bench: Bench, unguarded: bool) -> Iterator[str]:
    lesson = bench.lesson
    if not lesson.label_is_truth:
        yield (
            f"There is no separate true outcome, so “{lesson.label}” is the label to learn. "
            "Accuracy here means agreement with that column, including any bias in it, "
        ) + (
            "and the stand-in with no remedy takes the place of today’s policy."
            if bench.recorded is None
            else "so today’s policy is at 100%."
        )
    elif bench.recorded is None:
        yield "There are no decisions, so the stand-in with no remedy takes the place of today’s."
    if lesson.label_is_truth and bench.recorded is not None and lesson.excluded:
        yield (
            "Only people with both a decision and a true outcome are compared. If true outcomes "
            "are known mostly for those who were selected, these figures do not describe all "
            "applicants."
        )
    if bench.recorded is not None and bench.spec.score and not bench.today.scores:
        yield "Some people have no score, so remedies after training use the stand-in’s scores."
    if lesson.small_groups:
        yield (
            f"No method is fitted to groups of fewer than {FEWEST_IN_A_GROUP} people, though they "
            f"are measured: {listed(lesson.small_groups)}."
        )
    if unguarded:
        yield "No policy was given, so the only guardrail is the impact ratio’s benchmark."
    if bench.plan.retrained:
        yield (
            "Evenhand cannot tell which rows your own model was trained on. If they include these "
            "held-out rows, its accuracy looks better than it is."
        )
