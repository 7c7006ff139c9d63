"""Audits and monitors as evidence for a duty, and the gathering of every area's evidence."""

from collections.abc import Iterator

from audits.monitoring.selectors import monitor_of
from audits.monitoring.status import status_of
from compliance.accounts.access import Actor
from compliance.models import AISystem
from compliance.register.proof import Proof
from evenhand.law.ll144_duties.clocks import audit_current_through
from evenhand.presentation.figures import long_date
from evenhand_site.web.areas import offered
from evenhand_site.web.pages import org_url
from evenhand_site.web.register.tool_facts import bias_audits
from reports.models import Report, State
from reports.selectors.reports import signed_reports

# A monitor shows that monitoring happens whatever it finds, provided that it is looking.
_WATCHING = ("within", "inconclusive", "breached", "evaluating")


def offered_proofs(actor: Actor, system: AISystem) -> list[Proof]:
    return [proof for find in offered("EVIDENCE").values() for proof in find(actor, system)]


def audit_and_monitor(actor: Actor, system: AISystem) -> Iterator[Proof]:
    if report := latest_audit(actor, system):
        yield _audit(actor, report)
    if monitor := monitor_of(actor, system.id):
        status, stale = status_of(monitor), ""
        if not monitor.is_active or monitor.is_overdue:
            stale = "It is paused, or has no recent data."
        elif status.name not in _WATCHING:
            stale = status.detail
        yield Proof(
            kind="monitor",
            title=f"Internal monitoring ({status.title.lower()})",
            made_at=(monitor.latest or monitor).created_at,
            url=org_url(actor, "monitoring:system", system.id),
            stale=stale,
        )


def latest_audit(actor: Actor, system: AISystem) -> Report | None:
    return bias_audits(signed_reports(actor, system.id)).order_by("audit_date", "created_at").last()


def _audit(actor: Actor, report: Report) -> Proof:
    assert report.audit_date
    # A report written after a change may still be about data that was read before it.
    runs = report.sources.order_by("run__created_at").values_list("run__created_at", flat=True)
    return Proof(
        kind="audit",
        title=f"Independent audit of {long_date(report.audit_date)}",
        made_at=runs.first() or report.created_at,
        url=org_url(actor, "reports:detail", report.id),
        current_through=audit_current_through(report.audit_date),
        stale="Legal refused to approve it." if report.state == State.REFUSED else "",
    )
