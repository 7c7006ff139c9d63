"""Runs a job's handler. The embedded worker and the Celery task both call `run_job`."""

import logging
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from uuid import UUID

from django.db import connection
from django.utils.module_loading import autodiscover_modules

from compliance.jobs.claim import Claim, LostClaim
from compliance.jobs.queue import due_jobs, wake
from compliance.models import Job, Queue
from evenhand.errors import InputError

logger = logging.getLogger(__name__)

ATTEMPTS = 3
GAVE_UP = (
    "Evenhand tried three times and could not finish this. Nothing you entered was lost. "
    "Try again, or give the operator of this installation the job number {id}."
)

Work = Callable[[Claim], None]
OnFailure = Callable[[Job, str], None]


@dataclass(frozen=True)
class _Handler:
    work: Work
    on_failure: OnFailure | None


_handlers: dict[str, _Handler] = {}


def handler(kind: str, *, on_failure: OnFailure | None = None) -> Callable[[Work], Work]:
    """Register a function in an app's `tasks` module.

    `on_failure(job, message)` runs in the transaction that marks the job failed for good.
    """

    def register(work: Work) -> Work:
        _handlers[kind] = _Handler(work, on_failure)
        return work

    return register


def load_handlers() -> None:
    autodiscover_modules("tasks")


def run_job(job_id: UUID) -> None:
    """Does nothing unless the job is due, so a repeated message is harmless."""
    load_handlers()
    claim = Claim.take(job_id)
    if claim is None:
        return
    # Inside a caller's transaction no other connection can see the job, or take it away.
    heartbeat = nullcontext() if connection.in_atomic_block else claim.kept_alive()
    with suppress(LostClaim), heartbeat:
        if claim.job.attempt > ATTEMPTS:  # its workers keep dying
            _fail(claim, GAVE_UP.format(id=job_id))
        else:
            _attempt(claim)


def run_next_job(queue: str) -> bool:
    job_id = due_jobs(queue).values_list("id", flat=True).first()
    if job_id:
        run_job(job_id)
    return job_id is not None


def run_due_jobs() -> None:
    """Work in this process until nothing is due."""
    while any(run_next_job(queue) for queue in Queue):
        pass


def _attempt(claim: Claim) -> None:
    job = claim.job
    try:
        _handlers[job.kind].work(claim)
        with claim.finishing():  # for a handler that had nothing to store
            pass
    except (LostClaim, KeyboardInterrupt, SystemExit):
        raise
    except InputError as error:
        _fail(claim, str(error))
    except BaseException:  # a panic inside polars is not an Exception
        logger.exception("Job %s failed on attempt %d of %d.", job, job.attempt, ATTEMPTS)
        if job.attempt < ATTEMPTS:
            claim.release()
            wake(job)
        else:
            _fail(claim, GAVE_UP.format(id=job.id))


def _fail(claim: Claim, message: str) -> None:
    message = message.replace("\0", "")  # it may quote a cell, and PostgreSQL refuses NUL
    registered = _handlers.get(claim.job.kind)
    try:
        with claim.failing(message):
            if registered and registered.on_failure:
                registered.on_failure(claim.job, message)
    except LostClaim:
        raise
    except Exception:
        logger.exception("The failure of job %s could not be passed on.", claim.job)
        with claim.failing(message):
            pass
