"""Jobs for real workers. Each leaves a file for every attempt, holding its worker's process id."""

import os
import signal
import time

from django.conf import settings

from compliance.accounts.log import record
from compliance.jobs.runner import handler


def leave_mark(claim):
    draft = settings.DATA_DIR / f"draft-{os.getpid()}"
    draft.write_text(str(os.getpid()))
    draft.rename(settings.DATA_DIR / f"{claim.job.arguments['name']}.{claim.job.attempt}")


def finish(claim):
    with claim.finishing():
        record(None, "test.result", claim.job, claim.job.arguments["name"])


@handler("test.plain")
def plain(claim):
    leave_mark(claim)
    finish(claim)


@handler("test.gated")
def gated(claim):
    leave_mark(claim)
    claim.progress(0.5)
    while not (settings.DATA_DIR / f"{claim.job.arguments['name']}.go").exists():
        time.sleep(0.02)
    finish(claim)


@handler("test.poison")
def poison(claim):
    leave_mark(claim)
    os.kill(os.getpid(), signal.SIGKILL)
