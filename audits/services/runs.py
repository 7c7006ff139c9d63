"""Freezing an audit's question as a run, and storing how the run ended."""

from hashlib import sha256
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from audits.calls import unexplained, without_idle_filters
from audits.models import RUN_FLOW, Audit, Run, RunState
from audits.services.audits import lock_own_audit
from compliance.accounts.access import Actor
from compliance.accounts.log import record
from compliance.jobs.queue import enqueue
from compliance.models import Queue
from evenhand.errors import InputError
from evenhand.result import Result
from evenhand.spec import Spec
from evenhand.spec_checks import check_spec


@transaction.atomic
def start_run(*, actor: Actor, audit_id: UUID) -> Run:
    audit = lock_own_audit(actor, audit_id)
    spec = _frozen_spec(audit)
    check_spec(spec, joined=audit.joined is not None)
    if calls := unexplained(spec):
        raise InputError(
            f"A judgment call that departs from its default needs a reason: {', '.join(calls)}."
        )
    last = audit.runs.defer("result_json").order_by("number").last()
    if last and last.state == RunState.QUEUED and is_current(last, audit):
        return last  # a second click
    run = Run.objects.create(
        org=actor.org,
        system=audit.system,
        audit=audit,
        number=last.number + 1 if last else 1,
        dataset=audit.dataset,
        joined=audit.joined,
        spec_json=msgspec.json.encode(spec).decode(),
        started_by=actor.user,
    )
    record(
        actor,
        "run.started",
        run,
        f"started run {run.number} of “{audit}”",
        files=[dataset.file.sha256 for dataset in audit.datasets],
        spec=_digest(run.spec_json),
    )
    enqueue(actor, "audits.run", run, queue=Queue.HEAVY)
    return run


def is_current(run: Run, audit: Audit) -> bool:
    """Whether running the audit now would ask the same question as this run."""
    same_files = (run.dataset_id, run.joined_id) == (audit.dataset_id, audit.joined_id)
    return same_files and run.spec == _frozen_spec(audit)


def store_result(run: Run, result: Result) -> None:
    """Call it inside the job's closing transaction."""
    flags = [
        row.below_threshold
        for analysis in result.analyses
        for table in analysis.tables
        for row in table.rows
        if row.below_threshold is not None
    ]
    RUN_FLOW.advance(
        run,
        "succeed",
        result_json=msgspec.json.encode(result).decode(),
        finished_at=timezone.now(),
        assessed=result.rows.assessed,
        ratios=len(flags),
        ratios_below=sum(flags),
    )
    summary = f"finished run {run.number} of “{run.audit}”"
    record(None, "run.succeeded", run, summary, result=_digest(run.result_json))


def store_failure(run: Run, message: str) -> None:
    RUN_FLOW.advance(run, "fail", error=message, finished_at=timezone.now())
    record(None, "run.failed", run, f"stopped run {run.number} of “{run.audit}” with no result")


def _frozen_spec(audit: Audit) -> Spec:
    return replace(without_idle_filters(audit.spec), name=audit.title)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
