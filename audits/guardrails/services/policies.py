"""Writing a new version of a system's policy."""

from hashlib import sha256
from uuid import UUID

import msgspec
from django.db import transaction

from audits.cases.services.ledger import LEADS, lock_cases
from audits.guardrails.models import Policy
from audits.guardrails.selectors import current_policy
from audits.guardrails.services.runs import judge_anew
from audits.guardrails.strictness import eased
from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.accounts.models import Role
from compliance.notices.services import notify
from compliance.selectors import get_system
from evenhand.errors import InputError
from evenhand.guardrails.policy import Policy as Rules
from evenhand.guardrails.policy_file import parse_policy, policy_yaml
from evenhand.presentation.figures import listed


class StalePolicy(InputError):
    """Someone else saved a version in the meantime."""


@transaction.atomic
def save_policy(
    *, actor: Actor, system_id: UUID, rules: Rules, reason: str = "", based_on: int = 0
) -> Policy:
    """`based_on` is the number of the version that was edited. The latest data is judged anew."""
    system = get_system(actor, system_id)
    require(actor, Action.EDIT_GUARDRAILS, system)
    lock_cases(system.org_id)
    previous, reason = current_policy(system.id), reason.strip()
    if previous and previous.rules == rules:
        return previous
    _check(rules, reason, previous, based_on)
    policy = Policy.objects.create(
        org=actor.org,
        system=system,
        number=previous.number + 1 if previous else 1,
        rules_json=msgspec.json.encode(rules).decode(),
        reason=reason,
        written_by=actor.user,
    )
    summary = f"wrote {policy} for {system}"
    if loosened := previous and eased(previous.rules, rules):
        summary += f", which eases or removes {listed([f'“{one.name}”' for one in loosened])}"
        notify(
            org=actor.org,
            system=system,
            key=f"policy-eased:{policy.id}",
            text=f"{actor.user} {summary}.",
            path=f"policies/{policy.id}/",
            roles=(*LEADS, Role.LEGAL),
        )
    digest = sha256(policy.rules_json.encode()).hexdigest()
    record(actor, "policy.written", policy, summary, rules=digest, reason=reason)
    judge_anew(system.id)
    return policy


def _check(rules: Rules, reason: str, previous: Policy | None, based_on: int) -> None:
    if previous and previous.number != based_on:
        raise StalePolicy(
            f"{previous.written_by} saved {previous} while you were editing. Read it in another "
            "tab; saving again will replace it."
        )
    if bare := [f"“{one.name}”" for one in rules.guardrails if not one.reason.strip()]:
        raise InputError(f"Give a reason for the limit in {listed(bare)}.")
    if previous and not reason:
        raise InputError("Say why the policy is changing.")
    if not all(one.name.isprintable() for one in rules.guardrails):
        raise InputError("Keep each guardrail’s name to one line of ordinary text.")
    prose = [rules.name, rules.description]
    prose += [text for one in rules.guardrails for text in (one.reason, *one.groups)]
    if any("\0" in text for text in prose):  # PostgreSQL refuses it
        raise InputError("The policy holds a null character. Keep it to ordinary text.")
    parse_policy(policy_yaml(rules).encode())  # `evenhand check` must be able to read it
