"""The list of a run's problem rows, which takes another reading of its files."""

from pathlib import Path
from typing import IO
from uuid import UUID, uuid4

from django.db import transaction

from audits.files import data_files, problem_rows_path
from audits.models import Run
from audits.selectors import succeeded_runs
from compliance.accounts.access import Action, Actor, get_visible, require, visible
from compliance.accounts.log import record
from compliance.jobs.queue import enqueue
from compliance.models import Job, Queue
from evenhand.ingest.problems import problem_rows, write_problem_rows

JOB = "audits.problem_rows"
# Files up to this size are read while the user waits. Larger ones would tie up the web server.
QUICK_BYTES = 5 * 10**6


def open_problem_rows(*, actor: Actor, run_id: UUID) -> IO[bytes] | None:
    """None until `request_problem_rows` has had a large list made.

    The list tells of single applicants, so the log records who took it.
    """
    run = _run(actor, run_id)
    path = problem_rows_path(run)
    if not path.exists():
        if sum(dataset.file.size for dataset in run.datasets) > QUICK_BYTES:
            return None
        write_list(run)
    summary = f"downloaded the problem rows of run {run.number} of “{run.audit}”"
    record(actor, "run.problem_rows_listed", run, summary)
    return path.open("rb")


@transaction.atomic
def request_problem_rows(*, actor: Actor, run_id: UUID) -> Job:
    run = _run(actor, run_id)
    job = listing_job(actor, run.id)
    return job if job and not job.is_done else enqueue(actor, JOB, run, queue=Queue.HEAVY)


def listing_job(actor: Actor, run_id: UUID) -> Job | None:
    jobs = Job.objects.filter(kind=JOB, subject_id=_run(actor, run_id).id)
    return visible(actor, jobs).order_by("created_at").last()


def write_list(run: Run) -> None:
    with data_files(run) as (main, joined):
        rows = problem_rows(main, run.spec, join=joined)
    path = problem_rows_path(run)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = Path(f"{path}.{uuid4().hex}")  # so that nobody downloads half a list
    try:
        with partial.open("w", encoding="utf-8-sig", newline="") as out:
            write_problem_rows(rows, out)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _run(actor: Actor, run_id: UUID) -> Run:
    run = get_visible(actor, succeeded_runs(actor), run_id)
    require(actor, Action.VIEW_ROWS, run)
    return run
