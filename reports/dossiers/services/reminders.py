"""Telling people of an incident's limit, and of a risk that is due for review."""

from django.utils import timezone

from compliance.accounts.models import Role
from compliance.notices.services import notify
from evenhand.presentation.figures import long_date
from reports.dossiers.models import Incident, IncidentState, Risk, RiskState

# Days left. Once it is overdue, the reminder comes again every week.
_REMINDERS = (0, 1, 3, 7)


def remind() -> None:
    unreported = Incident.objects.filter(state=IncidentState.OPEN)
    for incident in unreported.select_related("org", "system", "owner"):
        remind_of_incident(incident)
    due = Risk.objects.exclude(state=RiskState.RETIRED).filter(review_on__lte=timezone.localdate())
    for risk in due.select_related("org", "system", "owner"):
        notify(
            org=risk.org,
            system=risk.system,
            key=f"risk-review:{risk.id}:{risk.review_on}",
            text=f"{risk.system}: a risk was due for review on {long_date(risk.review_on)}.",
            path=f"risks/{risk.id}/",
            users=[risk.owner],
            roles=[Role.GOVERNANCE],
        )


def remind_of_incident(incident: Incident) -> None:
    """A notice leaves the installation, so it does not say what happened."""
    left = incident.days_left
    stage = left // 7 if left < 0 else next((days for days in _REMINDERS if left <= days), "new")
    notify(
        org=incident.org,
        system=incident.system,
        key=f"incident:{incident.id}:{incident.report_by}:{stage}",
        text=f"{incident.system}: a serious incident is not yet reported. The outer limit is "
        f"{long_date(incident.report_by)} ({incident.status.lower()}).",
        path=f"incidents/{incident.id}/",
        users=[incident.owner],
        roles=[Role.OWNER, Role.GOVERNANCE, Role.LEGAL],
    )
