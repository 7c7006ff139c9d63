"""Asking for background work, and finding the work that is due."""

import logging
from collections.abc import Mapping
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from compliance.accounts.access import Actor
from compliance.accounts.models import TenantModel
from compliance.models import Job, Queue

logger = logging.getLogger(__name__)


def enqueue(
    actor: Actor, kind: str, subject: TenantModel, *, queue: Queue, **arguments: str | int | bool
) -> Job:
    """Add a job in the caller's transaction; workers are woken when that commits."""
    return _add(kind, subject, queue, actor.user_id, subject.owning_system_id, arguments)


def enqueue_internal(
    user_id: UUID, kind: str, subject: TenantModel, /, *, queue: Queue, **arguments: str
) -> Job:
    """The same for governance work. It needs no actor, and no auditor ever sees the job."""
    return _add(kind, subject, queue, user_id, None, arguments)


def due_jobs(queue: str) -> QuerySet[Job]:
    """Waiting jobs, and running jobs whose worker has gone quiet; oldest first."""
    return Job.objects.filter(queue=queue, due_at__lte=timezone.now()).order_by("due_at")


def wake(job: Job) -> None:
    """Tell the broker, if there is one. A lost message costs only time: `sweep` repeats it."""
    if not settings.BROKER_URL:
        return
    from kombu.exceptions import OperationalError

    try:
        import_string(settings.CELERY_APP).send_task("jobs.run", [str(job.id)], queue=job.queue)
    except OperationalError:
        logger.warning("The broker did not answer. Job %s waits for the next sweep.", job.id)


def sweep(queue: str) -> None:
    """Repeat the wake-up for due jobs, at most once a lease for each."""
    now = timezone.now()
    overlooked = due_jobs(queue).filter(woken_at__lte=now - timedelta(seconds=settings.JOB_LEASE))
    for job in overlooked[:100]:
        if overlooked.filter(id=job.id).update(woken_at=now):
            wake(job)


def _add(
    kind: str,
    subject: TenantModel,
    queue: Queue,
    user_id: UUID,
    system_id: UUID | None,
    arguments: Mapping[str, str | int | bool],
) -> Job:
    job = Job.objects.create(
        org_id=subject.org_id,
        kind=kind,
        queue=queue,
        subject_id=subject.id,
        system_id=system_id,
        arguments=arguments,
        requested_by_id=user_id,
    )
    transaction.on_commit(partial(wake, job))
    return job
