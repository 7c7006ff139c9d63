"""Telling people that a signature has made it their turn."""

from compliance.accounts.models import Role
from compliance.notices.services import notify
from reports.models import STANDING, Kind, Report, State
from reports.selectors.publications import posted_summary


def announce_signature(report: Report) -> None:
    if report.state == State.ATTESTED:
        text = f"{report.system}: {report} is signed, and awaits legal review."
        _tell(report, "review", text, Role.LEGAL)
    if not _is_newest_audit(report):
        return
    if report.state == State.APPROVED:
        text = f"{report.system}: the newest audit is approved, and its summary is not yet posted."
        _tell(report, "post", text, Role.GOVERNANCE, Role.OWNER)
    elif posted_summary(report.system_id):
        text = (
            f"{report.system}: a newer audit is signed, so the posted summary is out of date. "
            "The new one can be posted once legal approves it."
        )
        _tell(report, "outdated", text, Role.GOVERNANCE, Role.OWNER)


def _is_newest_audit(report: Report) -> bool:
    audits = Report.objects.filter(system=report.system, kind=Kind.INDEPENDENT, state__in=STANDING)
    return report.is_independent and not audits.filter(audit_date__gt=report.audit_date).exists()


def _tell(report: Report, topic: str, text: str, *roles: Role) -> None:
    notify(
        org=report.org,
        system=report.system,
        key=f"report-{topic}:{report.id}",
        text=text,
        path=f"reports/{report.id}/",
        roles=roles,
    )
