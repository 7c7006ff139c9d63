"""Setting a monitor up, changing it, and reviewing it."""

from collections import abc
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone

from audits.cases.services.ledger import lock_cases
from audits.guardrails.selectors import current_policy
from audits.monitoring.mapping import mapping_from, revised
from audits.monitoring.models import (
    MONITOR_FLOW,
    REVIEW_EVERY,
    Cadence,
    Monitor,
    MonitorState,
    Review,
)
from audits.monitoring.selectors import monitor_of
from audits.monitoring.services.work import lock_for, tell
from audits.selectors import succeeded_runs
from compliance.accounts.access import Action, Actor, get_visible, require
from compliance.accounts.log import record
from evenhand.errors import InputError
from evenhand.monitoring.windows import Window
from evenhand.spec import Layout
from evenhand.spec_checks import check_spec


@transaction.atomic
def start_monitor(*, actor: Actor, run_id: UUID, window: Window, cadence: Cadence) -> Monitor:
    """The run gives the system, the mapping and the baseline for drift."""
    run = get_visible(actor, succeeded_runs(actor), run_id)
    require(actor, Action.MONITOR, run)
    lock_cases(run.org_id)
    if monitor_of(actor, run.system_id):
        raise InputError(f"{run.system} already has a monitor. End it to set up another.")
    if current_policy(run.system_id) is None:
        raise InputError(f"{run.system} has no policy to check. Set its guardrails first.")
    try:
        mapping = mapping_from(run.result)
    except InputError as error:
        raise InputError(f"“{run.audit}” cannot be monitored. {error}") from None
    monitor = Monitor.objects.create(
        org=actor.org,
        system=run.system,
        run=run,
        mapping_json=msgspec.json.encode(mapping).decode(),
        window_json=msgspec.json.encode(window).decode(),
        cadence=cadence,
        started_by=actor.user,
        review_due_on=timezone.localdate() + REVIEW_EVERY,
    )
    summary = f"set up the {monitor}"
    record(actor, "monitor.started", monitor, summary, run=run.id, window=window.kind)
    return monitor


@transaction.atomic
def change_delivery(*, actor: Actor, monitor_id: UUID, cadence: Cadence, overlaps: bool) -> Monitor:
    monitor = unended(lock_for(actor, monitor_id))
    if (cadence, overlaps) != (monitor.cadence, monitor.overlaps):
        monitor.cadence, monitor.overlaps = cadence, overlaps
        monitor.save(update_fields=["cadence", "overlaps"])
        summary = f"changed how the {monitor} expects its batches"
        record(actor, "monitor.changed", monitor, summary, cadence=cadence, overlaps=overlaps)
    return monitor


@transaction.atomic
def update_mapping(
    *,
    actor: Actor,
    monitor_id: UUID,
    columns: abc.Mapping[str, str],
    labels: abc.Mapping[str, abc.Mapping[str, str]],
    layout: Layout,
) -> Monitor:
    """For batches that are read from now on. Those already counted keep their mapping."""
    monitor = unended(lock_for(actor, monitor_id))
    mapping = revised(monitor.mapping, columns=columns, labels=labels, layout=layout)
    check_spec(mapping.spec, joined=False)
    if mapping != monitor.mapping:
        monitor.mapping_json = msgspec.json.encode(mapping).decode()
        monitor.save(update_fields=["mapping_json"])
        summary = f"updated the mapping of the {monitor}"
        record(actor, "monitor.mapped", monitor, summary, columns=dict(columns))
    return monitor


def pause_monitor(*, actor: Actor, monitor_id: UUID, reason: str) -> Monitor:
    return _stop(actor, monitor_id, "pause", "paused", reason)


def end_monitor(*, actor: Actor, monitor_id: UUID, reason: str) -> Monitor:
    return _stop(actor, monitor_id, "end", "ended", reason)


@transaction.atomic
def resume_monitor(*, actor: Actor, monitor_id: UUID) -> Monitor:
    monitor = lock_for(actor, monitor_id)
    MONITOR_FLOW.advance(monitor, "resume", state_reason="", state_since=timezone.now())
    record(actor, "monitor.resumed", monitor, f"resumed the {monitor}")
    return monitor


@transaction.atomic
def record_review(*, actor: Actor, monitor_id: UUID, conclusion: str) -> Review:
    monitor = unended(lock_for(actor, monitor_id, Action.DECIDE))
    if not conclusion.strip():
        raise InputError("Say what the review concluded.")
    review = Review.objects.create(
        org=actor.org,
        monitor=monitor,
        evaluation=monitor.latest,
        conclusion=conclusion,
        reviewed_by=actor.user,
    )
    monitor.review_due_on = timezone.localdate() + REVIEW_EVERY
    monitor.save(update_fields=["review_due_on"])
    record(actor, "monitor.reviewed", monitor, f"reviewed the {monitor}", conclusion=conclusion)
    return review


@transaction.atomic
def _stop(actor: Actor, monitor_id: UUID, step: str, done: str, reason: str) -> Monitor:
    monitor = lock_for(actor, monitor_id)
    if not reason.strip():
        raise InputError(f"Give the reason to {step} this monitor.")
    MONITOR_FLOW.advance(monitor, step, state_reason=reason, state_since=timezone.now())
    entry = record(actor, f"monitor.{done}", monitor, f"{done} the {monitor}", reason=reason)
    text = f"{actor.user.full_name} {done} it."
    tell(monitor, f"{done}:{entry.number}", text, monitor, "monitoring:detail")
    return monitor


def unended(monitor: Monitor) -> Monitor:
    if monitor.state == MonitorState.ENDED:
        raise InputError("This monitor has ended, and its record no longer changes.")
    return monitor
