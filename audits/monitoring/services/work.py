"""What the other services share: a monitor's lock, its jobs and its notices."""

from datetime import date
from uuid import UUID

from django.urls import reverse

from audits.cases.services.ledger import LEADS, lock_cases
from audits.monitoring.models import Monitor
from audits.monitoring.selectors import all_monitors, get_monitor
from compliance.accounts.access import Action, Actor, require
from compliance.accounts.models import TenantModel, User
from compliance.jobs.queue import enqueue_internal
from compliance.models import Job, JobState, Queue
from compliance.notices.services import notify

READ, EVALUATE, COLLECT = "monitoring.read", "monitoring.evaluate", "monitoring.collect"


def lock(monitor_id: UUID) -> Monitor:
    """Changes line up until the transaction ends, on the lock that cases and the log take too."""
    lock_cases(Monitor.objects.values_list("org_id", flat=True).get(id=monitor_id))
    return all_monitors().get(id=monitor_id)


def lock_for(actor: Actor, monitor_id: UUID, action: Action = Action.MONITOR) -> Monitor:
    require(actor, action, get_monitor(actor, monitor_id))
    return lock(monitor_id)


def start_job(kind: str, monitor: Monitor, subject: TenantModel) -> None:
    """Unless one is already waiting."""
    if not Job.objects.filter(kind=kind, subject_id=subject.id, state=JobState.QUEUED).exists():
        enqueue_internal(monitor.started_by_id, kind, subject, queue=Queue.HEAVY)


def counts_changed(monitor: Monitor, since: date) -> None:
    """Call it with the monitor locked."""
    monitor.revision += 1
    monitor.stale_from = min(since, monitor.stale_from or since)
    monitor.save(update_fields=["revision", "stale_from"])
    start_job(EVALUATE, monitor, monitor)


def tell(
    monitor: Monitor, key: str, text: str, about: TenantModel, route: str, also: User | None = None
) -> None:
    """Tell those who govern, and whoever set the monitor up."""
    notify(
        org=monitor.org,
        system=monitor.system,
        key=f"monitor:{monitor.id}:{key}",
        text=f"{monitor.system}, internal monitoring: {text}",
        path=reverse(route, args=[monitor.org.slug, about.id]),
        users=[monitor.started_by, *([also] if also else [])],
        roles=LEADS,
    )
