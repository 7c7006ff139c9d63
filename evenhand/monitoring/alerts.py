"""A monitor's verdicts, which allow for small samples, many groups and repeated looks."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from evenhand.guardrails.counts import Counts, add_counts
from evenhand.guardrails.judge import judge_guardrail
from evenhand.guardrails.policy import Guardrail, Policy
from evenhand.guardrails.verdicts import Verdict, gravest
from evenhand.monitoring.evaluation import Evaluation, Standing, Status
from evenhand.monitoring.stretches import stretches
from evenhand.monitoring.windows import Batch, Period, Window


def evaluate(batches: Iterable[Batch], policy: Policy, window: Window, *, on: date) -> Evaluation:
    """Judge the latest window that has data. After a remedy, give only the batches since then."""
    usable = _usable(batches, on)
    last = usable[-1].day if usable else None
    overdue = window.is_overdue(last, on)
    sums = list(_sums(usable, window)) if usable else []
    standings = tuple(_standing(one, sums, overdue) for one in policy.guardrails if sums)
    status: Status = gravest(standing.verdict for standing in standings)
    return Evaluation(
        on=on,
        status="overdue" if overdue and status != "breached" else status,
        overdue=overdue,
        period=sums[0][0] if sums else None,
        last_batch=last,
        people=sums[0][1].people if sums else 0,
        guardrails=standings,
    )


def history(
    batches: Iterable[Batch], policy: Policy, window: Window, *, until: date
) -> tuple[Evaluation, ...]:
    """What the monitor would have found at the last batch of each window, oldest first."""
    usable = _usable(batches, until)
    days = {window.period(batch.day): batch.day for batch in usable}
    return tuple(evaluate(usable, policy, window, on=day) for day in days.values())


def _usable(batches: Iterable[Batch], on: date) -> list[Batch]:
    kept = (batch for batch in batches if batch.day <= on and batch.counts.people)
    return sorted(kept, key=lambda batch: batch.day)


def _sums(batches: Sequence[Batch], window: Window) -> Iterator[tuple[Period, Counts, float]]:
    newer, counted = list[Counts](), len(batches)
    for period, first, looks in stretches([batch.day for batch in batches], window):
        newer = [add_counts([*(batch.counts for batch in batches[first:counted]), *newer])]
        counted = first
        yield period, newer[0], looks


def _standing(
    guardrail: Guardrail, sums: Sequence[tuple[Period, Counts, float]], overdue: bool
) -> Standing:
    """The shortest stretch with a clear verdict decides, so that old data neither hides a new
    breach nor prolongs a mended one."""
    judged = []
    doubted = False
    for period, counts, looks in sums:
        finding = judge_guardrail(counts, guardrail, looks=looks)
        # Older data cannot vouch for recent data that is unassessable or beyond the limit.
        if finding.verdict == "within" and doubted:
            continue
        judged.append((period, counts, finding))
        if finding.verdict in ("within", "breached"):
            break
        doubted |= finding.value is None or not guardrail.allows(finding.value)
    period, counts, evidence = judged[-1]
    verdict: Verdict = evidence.verdict
    return Standing(
        name=guardrail.name,
        verdict="not_assessable" if overdue and verdict != "breached" else verdict,
        latest=judged[0][2],
        evidence_period=period,
        evidence_people=counts.people,
        evidence=evidence,
    )
