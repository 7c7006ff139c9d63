from datetime import date, timedelta
from typing import Required, TypedDict, Unpack
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.accounts.services.engagements import start_engagement
from compliance.models import AISystem
from compliance.selectors import get_system

HOST_ENGAGEMENT = timedelta(days=365)


class SystemFacts(TypedDict, total=False):
    name: Required[str]
    purpose: Required[str]
    vendor: str
    version: str
    owner: str
    jobs: str
    places: str
    first_used_on: date | None


@transaction.atomic
def register_system(*, actor: Actor, **facts: Unpack[SystemFacts]) -> AISystem:
    require(actor, Action.EDIT_SYSTEMS)
    system = AISystem.objects.create(org=actor.org, **facts)
    record(actor, "system.registered", system, f"registered {system}", **facts)
    if actor.is_host:
        start_engagement(
            by=actor.user,
            system=system,
            auditor=actor.user,
            firm=actor.org.host_firm,
            ends_on=timezone.localdate() + HOST_ENGAGEMENT,
        )
    return system


@transaction.atomic
def edit_system(*, actor: Actor, system_id: UUID, **facts: Unpack[SystemFacts]) -> AISystem:
    system = get_system(actor, system_id)
    require(actor, Action.EDIT_SYSTEMS, system)
    changes = {
        name: {"from": getattr(system, name), "to": value}
        for name, value in facts.items()
        if getattr(system, name) != value
    }
    if changes:
        for name, change in changes.items():
            setattr(system, name, change["to"])
        system.save(update_fields=list(changes))
        fields = ", ".join(changes).replace("first_used_on", "first-use date")
        record(actor, "system.edited", system, f"edited {system}: {fields}", **changes)
    return system
