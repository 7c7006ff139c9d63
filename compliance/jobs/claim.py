"""One worker's hold on one attempt at a job. Work may run twice; its result commits once."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Self
from uuid import UUID

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from compliance.models import Job, JobState

PROGRESS_INTERVAL = 0.25


class LostClaim(Exception):
    """The lease ran out, and another worker has the job."""


class Claim:
    """What a handler receives."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._fraction = 0.0

    @classmethod
    def take(cls, job_id: UUID) -> Self | None:
        due = Job.objects.filter(id=job_id, due_at__lte=timezone.now())
        job = due.first()
        if job is None or not due.filter(attempt=job.attempt).update(
            state=JobState.RUNNING, attempt=job.attempt + 1, due_at=_lease_end(), progress=0
        ):
            return None
        job.state, job.attempt = JobState.RUNNING, job.attempt + 1
        return cls(job)

    def progress(self, fraction: float) -> None:
        """Cheap, and safe from any thread: the heartbeat does the writing."""
        self._fraction = min(max(fraction, 0.0), 1.0)

    @contextmanager
    def finishing(self) -> Iterator[None]:
        """The transaction in which to store results. Compute before it, never inside."""
        with self._ending(state=JobState.SUCCEEDED, progress=1):
            yield

    @contextmanager
    def failing(self, message: str) -> Iterator[None]:
        with self._ending(state=JobState.FAILED, error=message):
            yield

    def release(self) -> None:
        self._held().update(state=JobState.QUEUED, due_at=timezone.now())

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        stop = threading.Event()
        heartbeat = threading.Thread(target=self._beat, args=[stop], daemon=True)
        heartbeat.start()
        try:
            yield
        finally:
            stop.set()
            heartbeat.join()

    @contextmanager
    def _ending(self, **changes: object) -> Iterator[None]:
        with transaction.atomic():
            if not self._held().update(due_at=None, finished_at=timezone.now(), **changes):
                raise LostClaim
            yield

    def _held(self) -> QuerySet[Job]:
        return Job.objects.filter(id=self.job.id, attempt=self.job.attempt, state=JobState.RUNNING)

    def _beat(self, stop: threading.Event) -> None:
        written, renewed = 0.0, time.monotonic()
        while not stop.wait(PROGRESS_INTERVAL):
            if self._fraction == written and time.monotonic() - renewed < settings.JOB_LEASE / 4:
                continue
            written, renewed = self._fraction, time.monotonic()
            with suppress(Error):  # the next beat tries again, on a new connection
                self._held().update(due_at=_lease_end(), progress=written)
            connection.close_if_unusable_or_obsolete()
        connection.close()


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.JOB_LEASE)
