"""Judging a finished run. Nothing here changes the run, or is seen by its auditor."""

from datetime import datetime
from uuid import UUID

import msgspec
from django.db import transaction

from audits.cases.sources import end_of, first_received, run_source
from audits.guardrails.models import Judgment, Policy
from audits.guardrails.selectors import current_policy
from audits.guardrails.services.verdicts import act_on_verdicts
from audits.models import Run, RunState
from evenhand.errors import InputError
from evenhand.guardrails.counts import counts_of
from evenhand.guardrails.judge import judge
from evenhand.guardrails.verdicts import Check, Finding


def judge_run(run: Run) -> None:
    """By the system's current policy. Safe to repeat, and it calculates before it locks."""
    if (policy := current_policy(run.system_id)) is None:
        return
    source = run_source(run)
    observed_at = _end_of_data(run, source.received_at)
    check = _check(run, policy)
    with transaction.atomic():
        judgment = act_on_verdicts(
            policy=policy, findings=check.guardrails, source=source, observed_at=observed_at
        )
        Judgment.objects.filter(id=judgment.id, run=None).update(
            run=run, check_json=msgspec.json.encode(check).decode()
        )


def judge_anew(system_id: UUID) -> None:
    """The latest run and, since that may be about old data, the run on the newest data."""
    runs = Run.objects.filter(system_id=system_id, state=RunState.SUCCEEDED).order_by("created_at")
    last_of_audit = dict(runs.values_list("audit_id", "id"))
    if current := list(runs.filter(id__in=last_of_audit.values())):
        newest = max(reversed(current), key=lambda run: _end_of_data(run, first_received(run)))
        for run in dict.fromkeys((current[-1], newest)):
            judge_run(run)


def _end_of_data(run: Run, received_at: datetime) -> datetime:
    """Old data that is uploaded or run again must not pass for new."""
    if (last := run.result.rows.last_date) is None:
        return received_at
    return min(end_of(last), received_at)


def _check(run: Run, policy: Policy) -> Check:
    try:
        counts = counts_of(run.result)
    except InputError as error:
        findings = tuple(
            Finding(
                name=one.name,
                verdict="not_assessable",
                value=None,
                interval=None,
                guardrail=one,
                note=str(error),
            )
            for one in policy.rules.guardrails
        )
        return Check(
            policy=policy.rules.name,
            analysis=str(run),
            definition="",
            people=run.result.rows.assessed,
            verdict="not_assessable",
            guardrails=findings,
        )
    return judge(counts, policy.rules)
