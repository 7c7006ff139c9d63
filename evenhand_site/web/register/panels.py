"""What the menu, a system's page and its duties take from the register."""

from django.utils import timezone

from compliance.accounts.access import Action, Actor
from compliance.models import AISystem
from evenhand_site.web.register.proofs import audit_and_monitor
from evenhand_site.web.register.standing import Standing, standings
from evenhand_site.web.register.tool_facts import Scope

SECTION = ("Calendar", "calendar:list")
EVIDENCE = audit_and_monitor


def system_panel(actor: Actor, system: AISystem) -> Standing | None:
    if not actor.can(Action.VIEW_GOVERNANCE):
        return None
    return standings(Scope(actor.org.id, [system.id]), timezone.localdate())[0]
