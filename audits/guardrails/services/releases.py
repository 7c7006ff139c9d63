"""Marking a system's version as released."""

from uuid import UUID

from django.db import transaction

from audits.cases.services.ledger import LEADS, lock_cases
from audits.guardrails.gate import gate_of
from audits.guardrails.models import Release
from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.accounts.models import Role
from compliance.notices.services import notify
from compliance.selectors import get_system
from evenhand.errors import InputError


@transaction.atomic
def release_version(
    *, actor: Actor, system_id: UUID, version: str, seen: str, decision: str = ""
) -> Release:
    """`version` and `seen`, the gate's digest, are what the actor read before deciding."""
    lock_cases(actor.org.id)
    system = get_system(actor, system_id)
    require(actor, Action.DECIDE, system)
    gate, decision = gate_of(actor, system), decision.strip()
    if not system.version:
        raise InputError("The system has no version. Give it one first.")
    if gate.release:
        raise InputError(f"Version {system.version} is already marked as released.")
    if gate.is_shut:
        raise InputError(" ".join(one.text for one in gate.obstacles if one.final))
    if any(actor.user_id in one.barred for one in gate.obstacles):
        raise InputError(
            "You set a mandatory guardrail’s breach aside, so someone else must decide."
        )
    if gate.obstacles and not decision:
        raise InputError("The guardrails do not clear this version. Record why you release it.")
    if version != system.version or seen != gate.digest:
        raise InputError("Things have changed since you opened this page. Read it again.")
    release = Release.objects.create(
        org=actor.org,
        system=system,
        version=version,
        policy=gate.policy,
        obstacles=gate.sentences,
        decision=decision,
        released_by=actor.user,
    )
    summary = f"marked version {version} of {system} as released"
    if gate.obstacles:
        summary += ", by a decision that went past its guardrails"
        notify(
            org=actor.org,
            system=system,
            key=f"release:{release.id}",
            text=f"{actor.user} {summary}.",
            path=f"systems/{system.id}/guardrails/",
            roles=(*LEADS, Role.LEGAL),
        )
    record(actor, "release.marked", release, summary, obstacles=gate.sentences, decision=decision)
    return release
