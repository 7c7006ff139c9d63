"""What the shared pages show of a system's paperwork."""

from typing import Any

from compliance.accounts.access import Action, Actor
from compliance.models import AISystem
from compliance.register.proof import Proof
from reports.dossiers.selectors.evidence import proofs
from reports.dossiers.selectors.knowledge import Knowledge
from reports.dossiers.selectors.records import unreported_incidents

SYSTEM_TAB = ("Documents", "dossiers:overview")


def home_panel(actor: Actor) -> dict[str, Any]:
    if not actor.can(Action.VIEW_GOVERNANCE):
        return {}
    return {"incidents": unreported_incidents(actor)}


def system_panel(actor: Actor, system: AISystem) -> dict[str, Any]:
    if not actor.can(Action.VIEW_GOVERNANCE):
        return {}
    return {"incidents": unreported_incidents(actor).filter(system=system)}


def _evidence(actor: Actor, system: AISystem) -> list[Proof]:
    return proofs(Knowledge(actor, system))


EVIDENCE = _evidence
