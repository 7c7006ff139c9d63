"""A progress line on standard error, for work that takes long enough to need one."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 1.0
# Where standard error is a log, not a terminal, a line is added rather than redrawn.
LOG_SECONDS = 5.0


@contextmanager
def progress_line(label: str) -> Iterator[Callable[[float], None]]:
    live = sys.stderr.isatty()
    due = time.monotonic() + (QUIET_SECONDS if live else LOG_SECONDS)

    def report(fraction: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + (0.1 if live else LOG_SECONDS)
            print(f"{label} {fraction:4.0%}", end="\r" if live else "\n", file=sys.stderr)

    try:
        yield report
    finally:
        if live:
            print(" " * (len(label) + 5), end="\r", file=sys.stderr)
