"""Posting a report's summary at its system's public address, and taking it down."""

from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.models import AISystem
from evenhand.errors import InputError
from evenhand.presentation.figures import long_date
from reports.models import STANDING, Kind, Publication, Report, State
from reports.selectors.reports import get_report
from reports.services.exports import SUMMARY, export
from reports.services.notes import checked_note


def publish_report(*, actor: Actor, report_id: UUID) -> Publication:
    """The summary takes the place of whichever one the system had posted."""
    report = get_report(actor, report_id)
    require(actor, Action.PUBLISH_REPORT, report)
    require_publishable(report)
    summary = export(actor=actor, report_id=report.id, name=SUMMARY)
    with transaction.atomic():
        # Writing takes the system's lock, so that two publications line up.
        AISystem.objects.filter(id=report.system_id).update(name=F("name"))
        require_publishable(Report.objects.select_for_update().get(id=report.id))
        posted = Publication.objects.filter(system_id=report.system_id, ended_at=None)
        if already := posted.filter(report=report).first():
            return already
        posted.update(ended_at=timezone.now())
        publication = Publication.objects.create(
            org=actor.org, system_id=report.system_id, report=report, published_by=actor.user
        )
        what = f"published the summary of {report}"
        record(actor, "report.published", report, what, sha256=summary.sha256)
    return publication


@transaction.atomic
def unpublish_report(*, actor: Actor, report_id: UUID, reason: str) -> None:
    report = get_report(actor, report_id)
    require(actor, Action.PUBLISH_REPORT, report)
    reason = checked_note(reason, missing="Say why the summary is being taken down.")
    if not Publication.objects.filter(report=report, ended_at=None).update(ended_at=timezone.now()):
        raise InputError("This report’s summary is not published.")
    record(actor, "report.unpublished", report, f"took down the summary of {report}", note=reason)


def require_publishable(report: Report) -> None:
    if not report.is_independent:
        raise InputError("An internal assessment is not a bias audit, and cannot be published.")
    if report.state != State.APPROVED:
        raise InputError("Only a current report that legal has approved can be published.")
    audits = Report.objects.filter(
        system_id=report.system_id, kind=Kind.INDEPENDENT, state__in=STANDING
    )
    later = audits.filter(audit_date__gt=report.audit_date).order_by("audit_date").last()
    if later and later.audit_date:
        raise InputError(
            f"The summary must be that of the most recent audit (6 RCNY 5-303(a)). That is "
            f"{later}, an audit of {long_date(later.audit_date)}, so this one cannot be published."
        )


def publishing_obstacle(report: Report) -> str:
    try:
        require_publishable(report)
    except InputError as obstacle:
        return str(obstacle)
    return ""
