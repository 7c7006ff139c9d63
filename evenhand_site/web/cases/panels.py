"""What the menu, the home page and a system's page show about investigations."""

from audits.cases.models import Case
from audits.cases.selectors.cases import my_work, open_cases
from compliance.accounts.access import Actor
from compliance.models import AISystem

SECTION = ("Investigations", "cases:list")
SYSTEM_TAB = ("Investigations", "cases:system")
SHOWN = 8


def home_panel(actor: Actor) -> list[Case]:
    return list(my_work(actor)[:SHOWN])


def system_panel(actor: Actor, system: AISystem) -> list[Case]:
    return list(open_cases(actor, system.id)[:SHOWN])
