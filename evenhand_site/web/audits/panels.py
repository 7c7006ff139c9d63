"""What the home page and a system's page show about audits."""

from typing import Any

from compliance.accounts.access import Actor
from compliance.models import AISystem


def home_panel(actor: Actor) -> dict[str, Any]:
    """Becomes `panel` in audits/_home_panel.html."""
    return {}


def system_panel(actor: Actor, system: AISystem) -> dict[str, Any]:
    """Becomes `panel` in audits/_system_panel.html."""
    return {}
