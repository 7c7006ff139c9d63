"""Evaluating the windows whose counts changed, and acting on what they show."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from hashlib import sha256

import msgspec
from django.db.models import Min
from django.urls import reverse
from django.utils import timezone

from audits.cases.models import Case
from audits.cases.selectors.cases import guardrail_fingerprint
from audits.cases.sources import Source, end_of
from audits.guardrails.models import Policy
from audits.guardrails.selectors import current_policy
from audits.guardrails.services.verdicts import act_on_verdicts
from audits.monitoring.evidence import case_evidence
from audits.monitoring.judging import MEMORY, Look, in_brief, looks, slot_of
from audits.monitoring.models import Evaluation, Monitor, Tally
from audits.monitoring.selectors import counted_tallies
from audits.monitoring.services.work import EVALUATE, lock, start_job
from audits.monitoring.status import awaits_evaluation
from compliance.accounts.log import record
from evenhand.guardrails.counts import counts_of
from evenhand.guardrails.verdicts import Finding
from evenhand.monitoring.windows import Period
from evenhand.presentation.figures import counted
from evenhand.presentation.trends import period_text


@dataclass(frozen=True)
class Assessment:
    # As it stood before its counts were read.
    monitor: Monitor
    policy: Policy
    since: date
    looks: Sequence[Look]


def assess(monitor: Monitor) -> Assessment | None:
    """A new policy judges the newest window again. Earlier ones keep the version they had."""
    policy = current_policy(monitor.system_id)
    if policy is None or not awaits_evaluation(monitor):
        return None
    newest = counted_tallies(monitor.id).values_list("last_day", flat=True).last()
    since = slot_of(min(day for day in (monitor.stale_from, newest) if day), monitor.window)
    tallies = counted_tallies(monitor.id, since - MEMORY).defer("strata_json")
    found = looks(
        list(tallies),
        policy.rules,
        monitor.window,
        since=since,
        baseline=counts_of(monitor.run.result),
        remedies=_remedies(policy),
    )
    return Assessment(monitor, policy, since, list(found))


def store_assessment(assessment: Assessment) -> Evaluation | None:
    """Call it inside the job's closing transaction. Returns the newest that it stored."""
    monitor, policy = lock(assessment.monitor.id), assessment.policy
    seen = assessment.monitor
    if (monitor.revision, monitor.latest_id) != (seen.revision, seen.latest_id):
        start_job(EVALUATE, monitor, monitor)
        return None
    standing = Evaluation.objects.filter(monitor=monitor, replaced=False)
    earlier = {one.slot: one for one in standing.filter(slot__gte=assessment.since)}
    standing.filter(slot__gte=assessment.since).update(replaced=True)
    rows = [_row(monitor, policy, look) for look in assessment.looks]
    Evaluation.objects.bulk_create(rows, batch_size=50)
    before = monitor.latest
    monitor.latest, monitor.stale_from = rows[-1] if rows else None, None
    monitor.save(update_fields=["latest", "stale_from"])
    if not rows:
        if before:
            _retract(before, policy)
        return None
    summary = f"evaluated {counted(len(rows), 'window', 'windows')} of the {monitor}"
    digest = sha256("".join(row.result_json for row in rows).encode()).hexdigest()
    record(None, "monitor.evaluated", monitor, summary, policy=policy.number, results=digest)
    for at in _to_act_on(assessment.looks, earlier):
        look, row = assessment.looks[at], rows[at]
        observed_on = row.last_day
        if before and row is rows[-1] and row.status != "within":
            # It must overrule a pass that rested on later data, since withdrawn.
            observed_on = max(observed_on, before.last_day)
        _act(row, look, observed_on)
    return rows[-1]


def _remedies(policy: Policy) -> dict[str, date]:
    names = {guardrail_fingerprint(one.name): one.name for one in policy.rules.guardrails}
    cases = Case.objects.filter(system_id=policy.system_id, fingerprint__in=names)
    return {
        names[fingerprint]: timezone.localdate(remedied_at)
        for fingerprint, remedied_at in cases.values_list("fingerprint", "remedied_at")
        if remedied_at
    }


def _row(monitor: Monitor, policy: Policy, look: Look) -> Evaluation:
    return Evaluation(
        org_id=monitor.org_id,
        monitor=monitor,
        policy=policy,
        slot=look.slot,
        last_day=look.result.on,
        status=look.result.status,
        drifted=look.drift.drifted,
        brief_json=msgspec.json.encode(in_brief(look.result)).decode(),
        drift_json=msgspec.json.encode(look.drift).decode(),
        result_json=msgspec.json.encode(look.result).decode(),
    )


def _to_act_on(found: Sequence[Look], earlier: dict[date, Evaluation]) -> list[int]:
    """The newest window, and each guardrail's last breach that nobody has been told of."""
    last_new: dict[str, int] = {}
    for at, look in enumerate(found):
        known = earlier[look.slot].brief.breaches if look.slot in earlier else ()
        names = {one.name for one in look.result.breaches} - {one.name for one in known}
        last_new |= dict.fromkeys(names, at)
    return sorted({*last_new.values(), len(found) - 1})


def _act(row: Evaluation, look: Look, observed_on: date) -> None:
    """Verdicts may rest on different stretches, and a retest is judged by the data behind it."""
    stretches: defaultdict[tuple[Tally, ...], list[Finding]] = defaultdict(list)
    for one in look.result.guardrails:
        stretches[tuple(look.tallies[one.name])].append(one.evidence)
    for number, (tallies, findings) in enumerate(stretches.items()):
        act_on_verdicts(
            policy=row.policy,
            findings=findings,
            source=_source(row, number, tallies),
            observed_at=end_of(observed_on),
            evidence=partial(case_evidence, row, tallies),
        )


def _retract(row: Evaluation, policy: Policy) -> None:
    """With all of its data withdrawn, a monitor vouches for nothing."""
    findings = [
        Finding(name=one.name, verdict="not_assessable", value=None, interval=None, guardrail=one)
        for one in policy.rules.guardrails
    ]
    source = Source(
        key=f"withdrawn:{row.id}",
        label="internal monitoring, whose data was withdrawn",
        path=reverse("monitoring:evaluation", args=[row.org.slug, row.id]),
        digests=(),
        received_at=row.created_at,
    )
    observed_at = end_of(row.last_day)
    act_on_verdicts(policy=policy, findings=findings, source=source, observed_at=observed_at)


def _source(row: Evaluation, number: int, tallies: Sequence[Tally]) -> Source:
    period = Period(start=min(tally.first_day for tally in tallies), end=row.last_day)
    stored = Tally.objects.filter(id__in=[tally.id for tally in tallies])
    return Source(
        key=f"evaluation:{row.id}:{number}",
        label=f"internal monitoring of {period_text(period)}",
        path=reverse("monitoring:evaluation", args=[row.monitor.org.slug, row.id]),
        digests=tuple(tally.digest for tally in tallies),
        received_at=stored.aggregate(first=Min("batch__created_at"))["first"],
        first_date=period.start,
    )
