"""What a draft starts from: the runs that it may print, and the facts already known."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from msgspec.structs import replace

from audits.models import Run
from audits.selectors import firm_of, succeeded_runs
from compliance.accounts.access import Actor
from evenhand.documents.facts import Author, DataAccount, Narrative, ReportFacts, Tool
from reports.models import Kind, Report
from reports.selectors.reports import list_reports, read_snapshot, signed_reports


def kind_for(actor: Actor) -> Kind:
    """It follows from who writes the report. Nobody chooses it."""
    return Kind.INDEPENDENT if actor.is_auditor else Kind.INTERNAL


def usable_runs(actor: Actor, system_id: UUID) -> QuerySet[Run]:
    """An independent report rests only on runs that the auditor's own firm made."""
    runs = succeeded_runs(actor).filter(system_id=system_id)
    return runs.filter(audit__firm=firm_of(actor, system_id)) if actor.is_auditor else runs


def previous_audit(actor: Actor, runs: Sequence[Run], number: str = "") -> Report | None:
    """The system's last signed independent audit of other, earlier runs."""
    earlier = signed_reports(actor, runs[0].system_id).filter(
        kind=Kind.INDEPENDENT, sources__run__created_at__lt=min(run.created_at for run in runs)
    )
    return earlier.exclude(number=number).exclude(sources__run__in=runs).first()


def suggested_facts(actor: Actor, runs: Sequence[Run]) -> ReportFacts:
    """Start from the system, the runs and the author's own last report on the system.

    The opinion, the type of data and the declarations are never carried over from another report.
    """
    system, results = runs[0].system, [run.result for run in runs]
    starts = [result.rows.first_date or result.spec.since for result in results]
    ends = [result.rows.last_date or result.spec.until for result in results]
    facts = ReportFacts(
        kind="independent" if actor.is_auditor else "internal",
        dated=timezone.localdate(),
        employer=actor.org.name,
        audit_date=max(timezone.localdate(run.finished_at) for run in runs),
        tool=Tool(
            name=system.name,
            vendor=system.vendor,
            version=system.version,
            purpose=system.purpose,
            distribution_date=system.first_used_on,
        ),
        data=DataAccount(
            since=min(filter(None, starts)) if all(starts) else None,
            until=max(filter(None, ends)) if all(ends) else None,
        ),
        author=Author(name=actor.user.full_name, firm=firm_of(actor, system.id)),
    )
    last = list_reports(actor).filter(system=system, author=actor.user, kind=facts.kind).first()
    if last is None:
        return facts
    known = read_snapshot(last).facts
    return replace(
        facts,
        employer=known.employer,
        author=replace(facts.author, logo=known.author.logo),
        data=replace(facts.data, source=known.data.source),
        narrative=Narrative(use=known.narrative.use),
    )
