"""Writing a version of a report, and ending one."""

import secrets
from collections.abc import Sequence
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.utils import timezone
from msgspec.structs import asdict, replace

from audits.cases.selectors.cases import open_cases
from audits.models import Run
from audits.selectors import get_run
from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import head, record
from compliance.jobs.queue import enqueue
from compliance.models import Queue
from compliance.storage import store_bytes
from evenhand.documents import snapshot as snapshots
from evenhand.documents.checklist import checklist
from evenhand.documents.document import SNAPSHOT_NAME
from evenhand.documents.facts import Independence, ReportFacts, Superseded, TrackedFinding
from evenhand.errors import InputError
from evenhand.record import Record
from reports.models import REPORT_FLOW, Report, ReportRun
from reports.selectors.comparisons import comparisons_with
from reports.selectors.contents import read_contents
from reports.selectors.drafts import kind_for, previous_audit, usable_runs
from reports.selectors.reports import get_report, get_signable, pending_correction
from reports.selectors.steps import require_step
from reports.services.notes import checked_note


def draft_report(
    *,
    actor: Actor,
    run_ids: Sequence[UUID],
    facts: ReportFacts,
    compare: bool = True,
    unfinished: bool = False,
) -> Report:
    """Freeze version 1, and ask for its PDF. Only an `unfinished` draft may fail the checklist.

    The kind, date, number, version and author's name in `facts` are set here, whatever it says.
    """
    runs = checked_runs(actor, run_ids)
    number = new_number()
    facts = replace(_with_findings(actor, runs, facts), number=number, version=1, supersedes=None)
    encoded = _freeze(actor, runs, facts, compare=compare, unfinished=unfinished)
    with transaction.atomic():
        return _keep(actor, runs, facts, encoded)


def revise_report(
    *,
    actor: Actor,
    report_id: UUID,
    run_ids: Sequence[UUID],
    facts: ReportFacts,
    reason: str = "",
    compare: bool = True,
    unfinished: bool = False,
) -> Report:
    """Write the next version, with no signatures. A signed one stands until this is attested."""
    earlier = get_report(actor, report_id)
    require_step(actor, earlier, "revise")
    runs = checked_runs(actor, run_ids)
    if runs[0].system_id != earlier.system_id:
        raise InputError("A new version must be about the same system. Draft a new report instead.")
    facts = replace(
        _with_findings(actor, runs, facts),
        number=earlier.number,
        version=earlier.versions.count() + 1,
        supersedes=superseded(earlier, reason),
    )
    encoded = _freeze(actor, runs, facts, compare=compare, unfinished=unfinished)
    try:
        with transaction.atomic():
            make_way(earlier)
            return _keep(actor, runs, facts, encoded)
    except IntegrityError:
        raise InputError("Another version was saved just now. Edit that one instead.") from None


def new_number() -> str:
    return f"{timezone.localdate().year}-{secrets.token_hex(3).upper()}"


def superseded(earlier: Report, reason: str) -> Superseded | None:
    """Readers may hold a signed version, so that is the one that a new version names."""
    if earlier.is_signed:
        reason = checked_note(reason, missing="Say why the signed version is being replaced.")
        return Superseded(version=earlier.version, digest=earlier.digest, reason=reason)
    replaced = read_contents(earlier).supersedes
    return replace(replaced, reason=checked_note(reason)) if replaced and reason else replaced


def keep_version(actor: Actor, encoded: bytes, **fields: object) -> Report:
    """Store a frozen version and ask for its PDF, inside the caller's transaction."""
    report = Report.objects.create(
        org=actor.org,
        author=actor.user,
        snapshot=store_bytes(actor.org.id, encoded, SNAPSHOT_NAME),
        digest=snapshots.digest(encoded),
        **fields,
    )
    record(actor, f"{report.noun}.drafted", report, f"drafted {report}", digest=report.digest)
    enqueue(actor, "reports.render", report, queue=Queue.QUICK)
    return report


def make_way(earlier: Report) -> None:
    if not (earlier.is_signed and REPORT_FLOW.allows(earlier, "revise")):
        REPORT_FLOW.advance(earlier, "revise", ended_at=timezone.now())
    elif pending := pending_correction(earlier):
        raise InputError(f"Version {pending.version} already corrects this one. Edit that instead.")


@transaction.atomic
def discard_draft(*, actor: Actor, report_id: UUID) -> Report:
    """The draft stays on record. A signed version that it would have replaced is untouched."""
    report = get_signable(actor, report_id)
    require_step(actor, report, "discard")
    REPORT_FLOW.advance(report, "discard", ended_at=timezone.now())
    record(actor, f"{report.noun}.discarded", report, f"discarded the draft of {report}")
    return report


@transaction.atomic
def withdraw_report(*, actor: Actor, report_id: UUID, reason: str) -> Report:
    report = get_signable(actor, report_id)
    require_step(actor, report, "withdraw")
    reason = checked_note(reason, missing=f"Say why the {report.noun} is being withdrawn.")
    REPORT_FLOW.advance(report, "withdraw", ended_at=timezone.now(), end_reason=reason)
    record(actor, f"{report.noun}.withdrawn", report, f"withdrew {report}", note=reason)
    return report


def checked_runs(actor: Actor, run_ids: Sequence[UUID]) -> list[Run]:
    """Return the runs, oldest first, if the actor may report on all of them together."""
    require(actor, Action.DRAFT_REPORT)
    if not run_ids:
        raise InputError("A report needs at least one finished run. Start from its results page.")
    runs = [get_run(actor, run_id) for run_id in dict.fromkeys(run_ids)]
    require(actor, Action.DRAFT_REPORT, runs[0])
    if len({run.system_id for run in runs}) > 1:
        raise InputError("A report covers one system, and these runs are of several.")
    usable = set(usable_runs(actor, runs[0].system_id).values_list("id", flat=True))
    for run in runs:
        if not run.succeeded:
            raise InputError(f"{run} has no results to report.")
        if run.id not in usable:
            raise PermissionDenied(
                f"{run} is not your firm’s work. An independent report rests only on runs that "
                "the auditor made: run the audit yourself, and draft from those results."
            )
    return sorted(runs, key=lambda run: run.created_at)


def _with_findings(actor: Actor, runs: Sequence[Run], facts: ReportFacts) -> ReportFacts:
    """An internal assessment lists the open investigations. An auditor does not see them."""
    from evenhand.documents.spelling import spelled_out

    if actor.is_auditor:
        return facts
    findings = tuple(
        TrackedFinding(
            title=spelled_out(f"Investigation {case.number}: {case.title}"),
            status=case.get_state_display(),
            owner=spelled_out(str(case.owner or "")),
            due=case.due_on,
        )
        for case in open_cases(actor, runs[0].system_id)
    )
    return replace(facts, findings=findings)


def _freeze(
    actor: Actor, runs: Sequence[Run], facts: ReportFacts, *, compare: bool, unfinished: bool
) -> bytes:
    facts = replace(
        facts,
        kind=kind_for(actor).value,
        dated=timezone.localdate(),
        author=replace(facts.author, name=actor.user.full_name),
        independence=facts.independence if actor.is_auditor else Independence(),
        log_head=head(actor.org).digest,
    )
    results = [run.result for run in runs]
    if not unfinished and (missing := checklist(facts, results).missing):
        raise InputError("\n".join(item.to_do for item in missing))
    _require_printable(facts)
    previous = previous_audit(actor, runs, facts.number) if compare else None
    comparisons = comparisons_with(previous, results) if previous else ()
    return snapshots.encode(snapshots.build_snapshot(facts, results, comparisons=comparisons))


def _require_printable(value: object) -> None:
    """Refuse a character that the PDF lacks now, while the form still holds what was typed."""
    from evenhand.presentation.fonts import require_glyphs

    if isinstance(value, str):
        require_glyphs(value)
    elif isinstance(value, Record):
        for part in asdict(value).values():
            _require_printable(part)


def _keep(actor: Actor, runs: Sequence[Run], facts: ReportFacts, encoded: bytes) -> Report:
    report = keep_version(
        actor,
        encoded,
        system=runs[0].system,
        number=facts.number,
        version=facts.version,
        kind=kind_for(actor),
        audit_date=facts.audit_date,
        members_only=bool(facts.findings) and not actor.is_auditor,
    )
    ReportRun.objects.bulk_create(ReportRun(org=actor.org, report=report, run=run) for run in runs)
    return report
