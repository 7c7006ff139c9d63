"""Telling people of a case that is past its due date."""

from django.utils import timezone

from audits.cases.models import UNCLOSED, Case
from audits.cases.services.ledger import LEADS
from compliance.notices.services import notify
from evenhand.presentation.figures import long_date


def remind_overdue() -> None:
    """Once for each due date."""
    late = Case.objects.filter(state__in=UNCLOSED, due_on__lt=timezone.localdate())
    for case in late.select_related("org", "system", "owner"):
        due = long_date(case.due_on)
        notify(
            org=case.org,
            system=case.system,
            key=f"case-overdue:{case.id}:{case.due_on}",
            text=f"Investigation {case.number}, {case.system}: overdue since {due}.",
            path=case.get_absolute_url(),
            users=[case.owner] if case.owner else [],
            roles=LEADS,
        )
