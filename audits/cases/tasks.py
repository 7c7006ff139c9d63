"""Work on cases that comes round with the clock, and the what-ifs that read a whole file."""

import time
from contextlib import ExitStack, suppress
from datetime import timedelta
from tempfile import TemporaryFile

from django.conf import settings
from django.core.files import File
from msgspec.structs import replace

from audits.cases.models import Study, StudyKind, StudyState
from audits.cases.services.decisions import expire_acceptances
from audits.cases.services.flags import follow_flags
from audits.cases.services.reminders import remind_overdue
from audits.cases.services.studies import store_failure, store_outcome
from audits.files import data_files
from compliance.jobs.claim import Claim
from compliance.jobs.runner import handler
from compliance.jobs.schedule import periodic
from compliance.models import Job, StoredFile
from compliance.storage import local_path, store_file
from evenhand.ingest.source import DataFile, Progress
from evenhand.record import Record
from evenhand.remedies.run import run_mitigation, run_proxies, write_training_rows

SECONDS_BETWEEN_LOOKS = 0.5

periodic("cases.expire", every=timedelta(hours=1))(expire_acceptances)
periodic("cases.remind", every=timedelta(hours=1))(remind_overdue)
periodic("cases.follow_flags", every=timedelta(minutes=1))(follow_flags)


class _Canceled(Exception):
    pass


def _mark_failed(job: Job, message: str) -> None:
    store_failure(Study.objects.get(id=job.subject_id), message)


@handler("cases.study", on_failure=_mark_failed)
def conduct(claim: Claim) -> None:
    study = Study.objects.get(id=claim.job.subject_id)
    progress = _cancelable(claim, study)
    with suppress(_Canceled):
        progress(0)
        outcome = _compute(study, progress)
        with claim.finishing():
            store_outcome(study, outcome)


def _cancelable(claim: Claim, study: Study) -> Progress:
    next_look = 0.0

    def report(fraction: float) -> None:
        nonlocal next_look
        claim.progress(fraction)
        if time.monotonic() >= next_look:
            next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
            if Study.objects.filter(id=study.id, state=StudyState.CANCELED).exists():
                raise _Canceled

    return report


def _compute(study: Study, progress: Progress) -> Record | StoredFile:
    spec, asked = study.run.spec, study.question
    with ExitStack() as stack:
        main, join = stack.enter_context(data_files(study.run))
        if study.kind == StudyKind.PROXIES:
            scan = run_proxies(
                main, spec, asked.inputs, join=join, population=asked.population, progress=progress
            )
            checks = [check for check in (asked.monitored, scan.feedback) if check]
            # One that found a sign comes first, and then one that could be tested.
            checks.sort(key=lambda check: (not check.signs, bool(check.note)))
            return replace(scan, feedback=next(iter(checks), None))
        if study.kind == StudyKind.ROWS:
            out = stack.enter_context(TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR))
            write_training_rows(
                main,
                spec,
                asked.inputs,
                asked.plan,
                asked.method,
                out,
                join=join,
                progress=progress,
            )
            return store_file(study.org_id, File(out, f"training-rows-{asked.method}.csv"))
        scores = None
        if file := study.scores:
            scores = DataFile(stack.enter_context(local_path(file)), file.name, file.sha256)
        return run_mitigation(
            main,
            spec,
            asked.inputs,
            asked.plan,
            policy=asked.policy,
            join=join,
            scores=scores,
            progress=progress,
        )
