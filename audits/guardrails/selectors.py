"""Reading policies and what came of them. Auditors see none of it."""

from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from audits.guardrails.models import Decision, Judgment, Policy, Release, Search
from audits.models import Run, RunState
from compliance.accounts.access import Action, Actor, Row, get_visible, require, visible


def current_policy(system_id: UUID) -> Policy | None:
    """For jobs, and for callers that have already checked access to the system."""
    return Policy.objects.filter(system_id=system_id).order_by("number").last()


def list_policies(actor: Actor, system_id: UUID) -> QuerySet[Policy]:
    """Newest first."""
    policies = Policy.objects.filter(system_id=system_id).select_related("written_by")
    return _governed(actor, policies).order_by("-number")


def get_policy(actor: Actor, policy_id: UUID) -> Policy:
    policies = Policy.objects.select_related("system", "written_by")
    return get_visible(actor, _governed(actor, policies), policy_id)


def list_judgments(actor: Actor, system_id: UUID) -> QuerySet[Judgment]:
    """Newest data first."""
    return _governed(actor, judgments_of(system_id))


def judgments_of(system_id: UUID) -> QuerySet[Judgment]:
    judgments = Judgment.objects.filter(system_id=system_id)
    judgments = judgments.select_related("policy").defer("check_json", "policy__rules_json")
    return judgments.order_by("-observed_at", "-created_at")


def get_judgment(actor: Actor, judgment_id: UUID) -> Judgment:
    """One that was made on a run."""
    judgments = Judgment.objects.exclude(check_json="").select_related("system", "policy")
    return get_visible(actor, _governed(actor, judgments), judgment_id)


def judgment_on(actor: Actor, run: Run) -> Judgment | None:
    return list_judgments(actor, run.system_id).filter(run=run).first()


def latest_run(system_id: UUID) -> Run | None:
    runs = Run.objects.filter(system_id=system_id, state=RunState.SUCCEEDED)
    return runs.select_related("audit").defer("result_json").order_by("created_at").last()


def list_searches(actor: Actor) -> QuerySet[Search]:
    searches = Search.objects.select_related(
        "system", "policy", "run__audit", "started_by", "decision__decided_by"
    )
    return _governed(actor, searches.defer("result_json", "run__result_json")).order_by(
        "-created_at"
    )


def get_search(actor: Actor, search_id: UUID) -> Search:
    return get_visible(actor, list_searches(actor), search_id)


def undecided_conflicts(actor: Actor) -> QuerySet[Search]:
    """Of each system's latest search for a common cutoff, if its policy is still current."""
    newer = Policy.objects.filter(system=OuterRef("system"), number__gt=OuterRef("policy__number"))
    later = Search.objects.filter(
        system=OuterRef("system"),
        run__created_at__gt=OuterRef("run__created_at"),
        feasible__isnull=False,
        held_cutoff=None,
    )
    conflicts = list_searches(actor).filter(feasible=False, held_cutoff=None, decision=None)
    return conflicts.filter(~Exists(newer), ~Exists(later))


def list_decisions(actor: Actor, system_id: UUID) -> QuerySet[Decision]:
    decisions = Decision.objects.filter(search__system_id=system_id).select_related("decided_by")
    return _governed(actor, decisions).order_by("-created_at")


def list_releases(actor: Actor, system_id: UUID) -> QuerySet[Release]:
    releases = Release.objects.filter(system_id=system_id).select_related("released_by", "policy")
    return _governed(actor, releases).order_by("-created_at")


def _governed(actor: Actor, rows: QuerySet[Row]) -> QuerySet[Row]:
    require(actor, Action.VIEW_GOVERNANCE)
    return visible(actor, rows)
