"""Reading monitors and what they hold. Auditors see none of it."""

from datetime import date
from uuid import UUID

from django.db.models import Count, OuterRef, QuerySet, Subquery

from audits.guardrails.models import Policy
from audits.monitoring.models import (
    Batch,
    BatchState,
    Evaluation,
    Monitor,
    MonitorState,
    Review,
    Tally,
)
from compliance.accounts.access import Action, Actor, Row, get_visible, require, visible

_LARGE = ("result_json", "brief_json", "drift_json")


def all_monitors() -> QuerySet[Monitor]:
    """For jobs. Each has `held_batches`, and `policy_id`: its system's current policy."""
    held = Batch.objects.filter(monitor=OuterRef("id"), state=BatchState.HELD).values("monitor")
    policies = Policy.objects.filter(system=OuterRef("system_id")).order_by("-number")
    return (
        Monitor.objects.select_related("org", "system", "latest", "started_by")
        .defer(*(f"latest__{field}" for field in _LARGE))
        .annotate(
            held_batches=Subquery(held.annotate(count=Count("id")).values("count")),
            policy_id=Subquery(policies.values("id")[:1]),
        )
    )


def list_monitors(actor: Actor) -> QuerySet[Monitor]:
    """Those that have not ended."""
    monitors = all_monitors().exclude(state=MonitorState.ENDED)
    return _governed(actor, monitors).order_by("system__name", "id")


def ended_monitors(actor: Actor, system_id: UUID) -> QuerySet[Monitor]:
    monitors = Monitor.objects.filter(system_id=system_id, state=MonitorState.ENDED)
    return _governed(actor, monitors).order_by("-created_at")


def monitor_of(actor: Actor, system_id: UUID) -> Monitor | None:
    return list_monitors(actor).filter(system_id=system_id).first()


def get_monitor(actor: Actor, monitor_id: UUID) -> Monitor:
    return _get(actor, all_monitors(), monitor_id)


def list_batches(actor: Actor, monitor_id: UUID) -> QuerySet[Batch]:
    """Newest first."""
    batches = Batch.objects.filter(monitor_id=monitor_id).select_related("file", "sent_by")
    return _governed(actor, batches.defer("mapping_json", "rows_json")).order_by("-created_at")


def get_batch(actor: Actor, batch_id: UUID) -> Batch:
    return _get(actor, Batch.objects.select_related("file", "sent_by", "monitor__system"), batch_id)


def current_evaluations(actor: Actor, monitor_id: UUID) -> QuerySet[Evaluation]:
    """The last look at each window, newest first. `result` and `drift` cost one more query."""
    evaluations = Evaluation.objects.filter(monitor_id=monitor_id, replaced=False)
    evaluations = evaluations.select_related("policy")
    evaluations = evaluations.defer("result_json", "drift_json", "policy__rules_json")
    return _governed(actor, evaluations).order_by("-slot")


def get_evaluation(actor: Actor, evaluation_id: UUID) -> Evaluation:
    evaluations = Evaluation.objects.select_related("policy", "monitor__system")
    return _get(actor, evaluations, evaluation_id)


def list_reviews(actor: Actor, monitor_id: UUID) -> QuerySet[Review]:
    reviews = Review.objects.filter(monitor_id=monitor_id).select_related("reviewed_by")
    return _governed(actor, reviews).order_by("-created_at")


def counted_tallies(monitor_id: UUID, since: date = date.min) -> QuerySet[Tally]:
    """For jobs, and for callers that have already checked access. Oldest first."""
    tallies = Tally.objects.filter(batch__monitor_id=monitor_id, batch__state=BatchState.COUNTED)
    return tallies.filter(last_day__gte=since).order_by("last_day", "created_at")


def _governed(actor: Actor, rows: QuerySet[Row]) -> QuerySet[Row]:
    require(actor, Action.VIEW_GOVERNANCE)
    return visible(actor, rows)


def _get(actor: Actor, rows: QuerySet[Row], row_id: UUID) -> Row:
    row = get_visible(actor, rows, row_id)
    require(actor, Action.VIEW_GOVERNANCE)
    return row
