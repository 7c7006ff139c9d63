"""A policy's verdicts on counts."""

from evenhand.guardrails.best_case import comparisons_among
from evenhand.guardrails.comparisons import compare
from evenhand.guardrails.counts import Counts
from evenhand.guardrails.metrics import tables_for
from evenhand.guardrails.policy import Guardrail, Policy
from evenhand.guardrails.readings import read_table
from evenhand.guardrails.verdicts import Check, Comparison, Finding, LeftOut, gravest


def judge(counts: Counts, policy: Policy) -> Check:
    findings = tuple(judge_guardrail(counts, guardrail) for guardrail in policy.guardrails)
    return Check(
        policy=policy.name,
        analysis=counts.analysis,
        definition=counts.definition,
        people=counts.people,
        verdict=gravest(finding.verdict for finding in findings),
        guardrails=findings,
    )


def judge_guardrail(counts: Counts, guardrail: Guardrail, *, looks: float = 1) -> Finding:
    """`looks` is the number of independent checks that share the risk of a false breach."""
    tables, missing = tables_for(guardrail, counts)
    read = [read_table(guardrail, table, counts) for table in tables]
    chances = looks * sum(comparisons_among(len(one.found), guardrail) for one in read)
    comparisons = [each for one in read if one.found for each in compare(guardrail, one, chances)]
    absent = f"There is no such table. The tables are: {', '.join(t.name for t in counts.tables)}."
    unmatched = [LeftOut(table=name, category=None, reason=absent) for name in missing]
    lacking = [*unmatched, *(one.left_out[0] for one in read if not one.complete)]

    verdict = gravest(one.verdict for one in comparisons)
    if lacking and verdict == "within":
        verdict = "not_assessable"
    value = interval = None
    if verdict != "not_assessable":
        worst = min if guardrail.is_minimum else max
        value = worst(one.value for one in comparisons)
        interval = (
            worst(one.interval[0] for one in comparisons),
            worst(one.interval[1] for one in comparisons),
        )
    return Finding(
        name=guardrail.name,
        verdict=verdict,
        value=value,
        interval=interval,
        guardrail=guardrail,
        comparisons=tuple(sorted(comparisons, key=lambda one: _gravity(one, guardrail))),
        left_out=(*unmatched, *(each for one in read for each in one.left_out)),
        note=_note(lacking, everything=not comparisons and not missing),
    )


def _gravity(comparison: Comparison, guardrail: Guardrail) -> tuple[int, float]:
    rank = ("breached", "inconclusive", "within").index(comparison.verdict)
    return rank, comparison.value if guardrail.is_minimum else -comparison.value


def _note(lacking: list[LeftOut], *, everything: bool) -> str | None:
    if everything and len({one.reason for one in lacking}) == 1:
        return lacking[0].reason
    return " ".join(f"{one.category or one.table}: {one.reason}" for one in lacking) or None
