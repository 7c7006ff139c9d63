"""One worker process, which does one job at a time from one queue. The supervisor starts it."""

import logging
import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from functools import partial

from evenhand_site.installation import start_django

logger = logging.getLogger("evenhand.worker")

POLL_INTERVAL = 0.05
PAUSE_AFTER_ERROR = 2


def main(queue: str) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    start_django()
    from django.conf import settings

    from compliance.jobs.queue import sweep
    from compliance.jobs.runner import load_handlers, run_next_job
    from compliance.jobs.schedule import WORKER

    if queue == WORKER:
        _keep_schedule()
        return
    load_handlers()
    if not settings.BROKER_URL:
        _repeat(partial(run_next_job, queue), POLL_INTERVAL)
    sweeping = (partial(sweep, queue), settings.JOB_LEASE / 6)
    threading.Thread(target=_repeat, args=sweeping, daemon=True).start()
    _consume(queue)


def _keep_schedule() -> None:
    from django.conf import settings

    from compliance.jobs.schedule import TICK, WORKER, run_due_work

    if not settings.BROKER_URL:
        time.sleep(TICK)  # as beat does, which lets the site start first
        _repeat(run_due_work, TICK)
    from celery.beat import EmbeddedService

    from evenhand_site.celery import app

    EmbeddedService(app, thread=True).start()
    _consume(WORKER)


def _exit_with_parent() -> None:
    """The system closes this pipe when the parent ends, however it ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _repeat(work: Callable[[], object], interval: float) -> None:
    from django.db import close_old_connections

    while True:
        try:
            close_old_connections()
            if not work():
                time.sleep(interval)
        except Exception:
            logger.exception("The worker could not reach its jobs, and will try again.")
            time.sleep(PAUSE_AFTER_ERROR)


def _consume(queue: str) -> None:
    from evenhand_site.celery import app

    os.environ["CELERY_SKIP_CHECKS"] = "1"  # Django's checks would import every page
    # The solo pool does not fork, which polars cannot survive; the supervisor restarts a crash.
    app.WorkController(
        hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
        queues=[queue],
        pool="solo",
        concurrency=1,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


if __name__ == "__main__":
    main(sys.argv[1])
