"""Measures decisions on the held-out rows, with the audit's own analysis and verdicts."""

from dataclasses import replace
from math import sqrt

import numpy as np
import polars as pl
from msgspec.structs import replace as changed

from evenhand.analysis.analyze import analyze
from evenhand.guardrails.counts import Counts, counts_of
from evenhand.guardrails.judge import judge, judge_guardrail
from evenhand.guardrails.policy import Guardrail, Policy
from evenhand.guardrails.readings import read_table
from evenhand.remedies.bench import Bench, Decisions
from evenhand.remedies.outcomes import Stage, TableRatio, Trial
from evenhand.remedies.ratio_change import Membership, change_interval
from evenhand.result import Exact, Interval, Result
from evenhand.sample import OUTCOME, PEOPLE, SCORE, TRUTH
from evenhand.stats.intervals import Z, rate_interval
from evenhand.stats.tally import Tally


def ratio_guardrail(benchmark: Exact, tables: tuple[str, ...] = ()) -> Guardrail:
    return Guardrail(
        name="Impact ratio",
        metric="selection_rate",
        ratio_at_least=f"{benchmark[0]}/{benchmark[1]}",
        groups=tables,
    )


def measure(
    bench: Bench, policy: Policy, decisions: Decisions, key: str, title: str, stage: Stage
) -> Trial:
    result = _audit(bench, decisions)
    counts = changed(counts_of(result), analysis=title, definition=decisions.description)
    ratios = _ratios(bench, counts)
    lowest = _lowest(ratios)
    tables = _memberships(bench, counts)

    def change_from(baseline: Decisions) -> Interval | None:
        before, after = baseline.selected[bench.held], decisions.selected[bench.held]
        defined = tables and before.any() and decisions is not baseline
        return change_interval(tables, before, after, bench.seed) if defined else None

    trains = stage in ("before_training", "in_training") and bench.recorded is not None
    labels, selected = bench.lesson.labels[bench.held], decisions.selected[bench.held]
    right, hits = selected == labels, int((selected & labels).sum())
    accuracy = Tally(int(right.sum()), len(labels))
    recall, precision = Tally(hits, int(labels.sum())), Tally(hits, int(selected.sum()))
    change, change_range = paired_change(bench.today.selected[bench.held] == labels, right)
    errors = [
        row.calibration_error
        for analysis in result.analyses
        for table in analysis.tables
        for row in table.rows
        if row.calibration_error is not None
        and table.name in {one.name for one in bench.lesson.tables}
    ]
    return Trial(
        key=key,
        title=title,
        stage=stage,
        description=decisions.description,
        impact_ratio=lowest.impact_ratio,
        impact_ratio_interval=lowest.interval,
        ratios=tuple(ratios),
        accuracy=accuracy.selected / accuracy.total,
        accuracy_interval=rate_interval(accuracy) or (0.0, 1.0),
        accuracy_change=change,
        accuracy_change_interval=change_range,
        selection_rate=precision.total / len(labels),
        recall=recall.rate,
        recall_interval=rate_interval(recall),
        precision=precision.rate,
        precision_interval=rate_interval(precision),
        calibration_error=max(errors, default=None),
        check=judge(counts, policy),
        note=_note(selected, lowest),
        impact_ratio_change_interval=change_from(bench.today),
        remedy_change_interval=change_from(bench.stand_in) if trains else None,
    )


def recorded_ratio(bench: Bench) -> TableRatio | None:
    """The gap that really occurred, where a stand-in has taken the place of today's policy."""
    selected = bench.lesson.people.selected
    if selected is None or bench.recorded is not None:
        return None
    result = _audit(bench, Decisions(selected.to_numpy(), None, ""))
    return _lowest(_ratios(bench, counts_of(result)))


def paired_change(before: np.ndarray, after: np.ndarray) -> tuple[float, Interval]:
    """The change in a share of the same people, with Bonett and Price's (2012) 95% interval."""
    gained, lost, size = int((after & ~before).sum()), int((before & ~after).sum()), len(after)
    up, down = (gained + 1) / (size + 2), (lost + 1) / (size + 2)
    spread = Z * sqrt((up + down - (up - down) ** 2) / (size + 2))
    return (gained - lost) / size, (max(-1.0, up - down - spread), min(1.0, up - down + spread))


def _audit(bench: Bench, decisions: Decisions) -> Result:
    sample, scores = bench.lesson.people.sample, decisions.scores
    measures = {OUTCOME: decisions.selected, TRUTH: bench.lesson.labels}
    if scores:
        measures[SCORE] = scores.values
    cells = sample.cells.select(PEOPLE, *(attribute.column for attribute in sample.attributes))
    cells = cells.with_columns(pl.Series(name, values) for name, values in measures.items())
    spec = changed(
        bench.spec,
        cutoffs=(),
        top_k=None,
        by=None,
        by_period=None,
        lower_is_better=bool(scores and scores.lower_is_better),
    )
    return analyze(replace(sample, cells=cells.filter(bench.held), gaps={}), spec)


def _ratios(bench: Bench, counts: Counts) -> list[TableRatio]:
    benchmark = bench.lesson.people.audit.benchmark
    return [_ratio(counts, benchmark, one.name, one.title) for one in bench.lesson.tables]


def _lowest(ratios: list[TableRatio]) -> TableRatio:
    return min(ratios, key=lambda one: (one.impact_ratio is None, one.impact_ratio))


def _memberships(bench: Bench, counts: Counts) -> list[Membership]:
    """The held-out people of each category that the lowest ratio was sought among."""
    guardrail = ratio_guardrail(bench.lesson.people.audit.benchmark)
    tables, memberships = {table.name: table for table in counts.tables}, []
    for layout in bench.lesson.tables:
        if found := read_table(guardrail, tables[layout.name], counts).found:
            codes, names = bench.lesson.people.groups(layout.attributes)
            place = {one.category: at for at, one in enumerate(found)}
            # The last entry serves code -1.
            places = np.array([*(place.get(name, -1) for name in names), -1])[codes[bench.held]]
            memberships.append(Membership(places, np.array([one.eligible for one in found])))
    return memberships


def _ratio(counts: Counts, benchmark: Exact, table: str, title: str) -> TableRatio:
    finding = judge_guardrail(counts, ratio_guardrail(benchmark, (table,)))
    worst = min(finding.comparisons, key=lambda one: one.value, default=None)
    return TableRatio(
        table=title,
        category=worst.category if worst else None,
        impact_ratio=finding.value,
        interval=finding.interval,
    )


def _note(selected: np.ndarray, lowest: TableRatio) -> str | None:
    if selected.all():
        return "It selects everyone, so its even rates are of no use."
    if not selected.any():
        return "It selects nobody, so it has no impact ratio."
    return None if lowest.impact_ratio is not None else "No two groups can be compared."
