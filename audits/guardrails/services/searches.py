"""Searching for a cutoff, and deciding what to do when there is none."""

from collections.abc import Collection
from uuid import UUID

import msgspec
from django.db import transaction

from audits.cases.services.ledger import LEADS, lock_cases
from audits.guardrails.models import Choice, Decision, Search
from audits.guardrails.selectors import current_policy, get_search, list_searches
from audits.selectors import get_run
from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.accounts.models import Role
from compliance.jobs.queue import enqueue_internal
from compliance.models import Job, JobState, Queue
from compliance.notices.services import notify
from evenhand.errors import InputError
from evenhand.guardrails.feasibility.findings import Feasibility, Hold


@transaction.atomic
def start_search(*, actor: Actor, run_id: UUID, hold: Hold | None = None) -> Search:
    run = get_run(actor, run_id)
    require(actor, Action.WORK_CASES, run)
    if (policy := current_policy(run.system_id)) is None:
        raise InputError("Write a policy first: the search looks for a cutoff that meets it.")
    if not (run.succeeded and run.spec.score):
        raise InputError("Choose a finished run that has a score column.")
    question = {
        "run": run,
        "policy": policy,
        "held_category": hold.category if hold else "",
        "held_cutoff": hold.cutoff if hold else None,
    }
    lock_cases(actor.org.id)
    same = list_searches(actor).filter(**question).first()
    if same and not Job.objects.filter(subject_id=same.id, state=JobState.FAILED).exists():
        return same
    search = Search.objects.create(
        org=actor.org, system=run.system, started_by=actor.user, **question
    )
    kind = "a diagnostic search of cutoffs by group" if hold else "a search for a cutoff"
    record(actor, "search.started", search, f"started {kind} on “{run}”")
    enqueue_internal(actor.user_id, "guardrails.search", search, queue=Queue.HEAVY)
    return search


def store_search(search: Search, found: Feasibility) -> None:
    """Call it inside the job's closing transaction."""
    search.result_json, search.feasible = msgspec.json.encode(found).decode(), found.feasible
    search.save(update_fields=["result_json", "feasible"])
    if search.is_conflict:
        notify(
            org=search.org,
            system=search.system,
            key=f"conflict:{search.run_id}:{search.policy_id}",
            text=f"{search.system}: no cutoff meets every guardrail. This needs a decision.",
            path=f"searches/{search.id}/",
            roles=(*LEADS, Role.LEGAL),
        )


@transaction.atomic
def decide_conflict(
    *, actor: Actor, search_id: UUID, choice: str, reason: str, gives_up: Collection[str] = ()
) -> Decision:
    lock_cases(actor.org.id)
    search = get_search(actor, search_id)
    require(actor, Action.DECIDE, search)
    if not search.is_conflict:
        raise InputError("Only a conflict at a common cutoff calls for a decision.")
    if hasattr(search, "decision"):
        raise InputError(f"{search.decision.decided_by} has already decided this.")
    if current_policy(search.system_id) != search.policy:
        raise InputError("The policy has changed since this search. Search again.")
    if not (reason := reason.strip()):
        raise InputError("Give the reason for the decision.")
    given_up = _trade_off(search, gives_up) if choice == Choice.ACCEPT else []
    decision = Decision.objects.create(
        org=actor.org,
        search=search,
        choice=Choice(choice),
        gives_up=given_up,
        reason=reason,
        system_version=search.system.version,
        decided_by=actor.user,
    )
    summary = f"decided to {str(decision).lower()} for {search.system}"
    record(actor, "conflict.decided", decision, summary, gives_up=given_up, reason=reason)
    return decision


def _trade_off(search: Search, gives_up: Collection[str]) -> list[str]:
    """The engine offers no trade-off that gives up a mandatory guardrail."""
    for offered in search.result.compromises:
        if set(offered.gives_up) == set(gives_up):
            return list(offered.gives_up)
    raise InputError(
        "Choose one of the trade-offs that the search found. A mandatory guardrail cannot be "
        "given up."
    )
