"""What the home page and a system's page show about audits."""

from typing import Any

from audits.selectors import list_audits
from compliance.accounts.access import Action, Actor
from compliance.models import AISystem
from compliance.selectors import list_systems
from evenhand_site.web.audits.steps import standing

SHOWN = 5


def home_panel(actor: Actor) -> dict[str, Any]:
    """Becomes `panel` in audits/_home_panel.html."""
    standings = [standing(actor, audit) for audit in list_audits(actor)[:SHOWN]]
    return {"standings": standings, "has_systems": standings or list_systems(actor).exists()}


def system_panel(actor: Actor, system: AISystem) -> dict[str, Any]:
    """Becomes `panel` in audits/_system_panel.html."""
    audits = list(list_audits(actor).filter(system=system)[: SHOWN + 1])
    return {
        "system": system,
        "standings": [standing(actor, audit) for audit in audits[:SHOWN]],
        "has_more": len(audits) > SHOWN,
        "may_start": actor.can(Action.RUN_AUDIT, system),
    }
