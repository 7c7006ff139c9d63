"""The way in to everything that the register holds about a system."""

from uuid import UUID

from django.db.models import QuerySet

from compliance.accounts.access import Action, Actor, Row, require, visible
from compliance.models import AISystem
from compliance.selectors import get_system


def governed(actor: Actor, rows: QuerySet[Row]) -> QuerySet[Row]:
    require(actor, Action.VIEW_GOVERNANCE)
    return visible(actor, rows)


def governed_system(
    actor: Actor, system_id: UUID, action: Action = Action.VIEW_GOVERNANCE, *, lock: bool = False
) -> AISystem:
    system = get_system(actor, system_id, lock=lock)
    require(actor, action, system)
    return system
