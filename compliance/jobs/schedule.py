"""Work that nobody asks for: it comes round with the clock, or follows another job."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

from compliance.jobs.queue import enqueue_internal
from compliance.jobs.runner import load_handlers
from compliance.models import Job, Queue
from compliance.notices.models import Timer

logger = logging.getLogger(__name__)

# The name of the worker that keeps the schedule, and how often it looks, in seconds.
WORKER = "schedule"
TICK = 5
RETRY_AFTER = timedelta(minutes=1)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

Work = Callable[[], None]
_periodic: dict[str, tuple[Work, timedelta]] = {}


def periodic(name: str, every: timedelta) -> Callable[[Work], Work]:
    """Register a function in an app's `tasks` module. It runs outside any transaction.

    One worker runs it at each multiple of `every`; times missed while Evenhand was down make
    one run. A run that fails or is cut off starts again, so it must bear repeating.
    """

    def register(work: Work) -> Work:
        _periodic[name] = (work, every)
        return work

    return register


def run_due_work() -> None:
    """Any number of processes may call this, as often as they like."""
    load_handlers()
    timers = Timer.objects.in_bulk()
    for name, (work, every) in _periodic.items():
        now = timezone.now()
        timer = (
            timers.get(name) or Timer.objects.get_or_create(name=name, defaults={"due_at": now})[0]
        )
        due = Timer.objects.filter(name=name, turn=timer.turn, due_at__lte=now)
        if timer.due_at <= now and due.update(turn=timer.turn + 1, due_at=_lease_end()):
            held = Timer.objects.filter(name=name, turn=timer.turn + 1)
            next_due = now + every - (now - _EPOCH) % every
            try:
                with nullcontext() if connection.in_atomic_block else _kept_alive(held):
                    work()
            except Exception:
                logger.exception("The periodic work %s failed, and will run again.", name)
                next_due = min(next_due, timezone.now() + RETRY_AFTER)
            held.update(due_at=next_due)


def follow_up(job: Job, kind: str) -> None:
    """In a job's closing transaction, add a quick one whose `arguments["subject"]` is the same.

    Its failure cannot touch the first job.
    """
    enqueue_internal(job.requested_by_id, kind, job, queue=Queue.QUICK, subject=str(job.subject_id))


@contextmanager
def _kept_alive(held: QuerySet[Timer]) -> Iterator[None]:
    stop = threading.Event()

    def renew() -> None:
        while not stop.wait(settings.JOB_LEASE / 4):
            with suppress(Error):  # the next beat tries again, on a new connection
                held.update(due_at=_lease_end())
            connection.close()

    heartbeat = threading.Thread(target=renew, daemon=True)
    heartbeat.start()
    try:
        yield
    finally:
        stop.set()
        heartbeat.join()


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.JOB_LEASE)
