from datetime import timedelta
from typing import Unpack
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.accounts.services.engagements import start_engagement
from compliance.models import AISystem, SystemVersion
from compliance.models.system import FACT_LABELS
from compliance.selectors import get_system
from compliance.system_facts import SystemFacts, apply_facts, material

HOST_ENGAGEMENT = timedelta(days=365)


@transaction.atomic
def register_system(*, actor: Actor, **facts: Unpack[SystemFacts]) -> AISystem:
    require(actor, Action.EDIT_SYSTEMS)
    system = AISystem(org=actor.org)
    apply_facts(system, facts)
    system.save(force_insert=True)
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
def edit_system(
    *, actor: Actor, system_id: UUID, other_change: str = "", **facts: Unpack[SystemFacts]
) -> AISystem:
    """`other_change` describes a material change that no fact shows, such as retraining."""
    system = get_system(actor, system_id, lock=True)
    require(actor, Action.EDIT_SYSTEMS, system)
    changes = apply_facts(system, facts)
    if changes:
        system.save(update_fields=list(changes))
        fields = ", ".join(FACT_LABELS[name].lower() for name in changes)
        record(actor, "system.edited", system, f"edited {system}: {fields}", **changes)
    if (weighty := material(changes)) or other_change:
        system.revision += 1
        system.revised_at = timezone.now()
        system.save(update_fields=["revision", "revised_at"])
        version = SystemVersion.objects.create(
            org=actor.org,
            system=system,
            revision=system.revision,
            changes=weighty,
            note=other_change,
            made_by=actor.user,
        )
        what = f"recorded a material change to {system} ({version})"
        record(actor, "system.revised", system, what, note=other_change)
    return system
