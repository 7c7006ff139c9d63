"""Keeps a worker process alive for each queue, and takes them all down at the end."""

import logging
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

logger = logging.getLogger(__name__)

CHECK_INTERVAL = 1


@contextmanager
def workers(queues: Sequence[str]) -> Iterator[None]:
    """A job that is cut off at the end is taken up again once its lease runs out."""
    from compliance.jobs.schedule import WORKER

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    stop = threading.Event()
    # Wherever jobs run, so does the schedule: in its own process, so that it holds none of them up.
    names = [*queues, WORKER] if queues else []
    keepers = [threading.Thread(target=_keep_alive, args=[name, stop]) for name in names]
    try:
        for keeper in keepers:
            keeper.start()
        yield
    finally:
        stop.set()


def _keep_alive(queue: str, stop: threading.Event) -> None:
    # -P keeps a stray reports.py in the working directory from shadowing our packages.
    command = [sys.executable, "-P", "-m", "evenhand_site.server.worker", queue]
    while not stop.is_set():
        # In a session of its own, so that Ctrl-C reaches only the parent.
        with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as worker:
            while not stop.wait(CHECK_INTERVAL) and worker.poll() is None:
                pass
            worker.kill()
        if not stop.is_set():
            logger.warning(
                "The %s worker ended with status %d. Starting another.", queue, worker.returncode
            )
