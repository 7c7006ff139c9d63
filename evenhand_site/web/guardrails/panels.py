"""What other areas' pages show about guardrails."""

from typing import Any

from audits.guardrails.gate import standings_of
from audits.guardrails.selectors import (
    current_policy,
    judgment_on,
    list_judgments,
    undecided_conflicts,
)
from audits.models import Run
from compliance.accounts.access import Action, Actor
from compliance.models import AISystem
from evenhand_site.web.guardrails.wording import verdict_badges

SYSTEM_TAB = ("Guardrails", "guardrails:system")
SHOWN = 5


def home_panel(actor: Actor) -> dict[str, Any]:
    return {"conflicts": undecided_conflicts(actor)[:SHOWN]} if actor.can(Action.DECIDE) else {}


def system_panel(actor: Actor, system: AISystem) -> dict[str, Any]:
    if not (actor.can(Action.VIEW_GOVERNANCE) and (policy := current_policy(system.id))):
        return {}
    standings = standings_of(system, policy, list(list_judgments(actor, system.id)))
    return {"policy": policy, "badges": verdict_badges(standings)}


def run_panel(actor: Actor, run: Run) -> dict[str, Any]:
    """Becomes `guardrails` in guardrails/_run_panel.html."""
    if not (actor.can(Action.VIEW_GOVERNANCE) and (policy := current_policy(run.system_id))):
        return {}
    judgment = judgment_on(actor, run)
    return {
        "policy": policy,
        "judgment": judgment,
        "badges": judgment and verdict_badges(judgment.outcomes),
    }
