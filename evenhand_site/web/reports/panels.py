"""What the home page and a system's page show about reports."""

from typing import Any

from compliance.accounts.access import Actor
from compliance.models import AISystem
from reports.selectors.publications import posted_summary
from reports.selectors.reports import list_reports, review_queue

SHOWN = 8


def home_panel(actor: Actor) -> dict[str, Any]:
    """Becomes `panel` in reports/_home_panel.html."""
    queue = list(review_queue(actor)[:SHOWN])
    recent = list_reports(actor).exclude(id__in=[report.id for report in queue])
    return {"queue": queue, "recent": recent[:5]}


def system_panel(actor: Actor, system: AISystem) -> dict[str, Any]:
    """Becomes `panel` in reports/_system_panel.html."""
    return {
        "reports": list_reports(actor).filter(system=system)[:SHOWN],
        "posted": posted_summary(system.id),
    }
