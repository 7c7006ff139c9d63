"""What the menu, a system's page and the home page show about monitoring."""

from collections.abc import Iterable

from audits.monitoring.models import Monitor
from audits.monitoring.selectors import list_monitors
from audits.monitoring.status import Status, status_of
from compliance.accounts.access import Action, Actor

SECTION = ("Monitoring", "monitoring:list")
SYSTEM_TAB = ("Monitoring", "monitoring:system")
SHOWN = 5


def gravest_first(monitors: Iterable[Monitor]) -> list[tuple[Monitor, Status]]:
    rows = [(monitor, status_of(monitor)) for monitor in monitors]
    return sorted(rows, key=lambda row: (row[1].name != "breached", not row[1].needs_attention))


def home_panel(actor: Actor) -> list[tuple[Monitor, Status]]:
    """Only the monitors that need someone."""
    if not actor.can(Action.VIEW_GOVERNANCE):
        return []
    rows = gravest_first(list_monitors(actor))
    return [row for row in rows if row[1].needs_attention or row[0].is_review_due][:SHOWN]
