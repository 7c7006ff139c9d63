"""Reading batches, evaluating monitors, and the work that comes round with the clock."""

from datetime import timedelta

from django.utils import timezone

from audits.monitoring.models import Batch, Monitor
from audits.monitoring.problems import Problem, diagnose
from audits.monitoring.reading import read_batch
from audits.monitoring.rendering import rendered, trend_html
from audits.monitoring.selectors import all_monitors
from audits.monitoring.services import folders, reminders
from audits.monitoring.services.batches import hold_batch, store_reading
from audits.monitoring.services.evaluations import assess, store_assessment
from audits.monitoring.services.work import COLLECT, EVALUATE, READ, tell
from compliance.jobs.claim import Claim
from compliance.jobs.runner import handler
from compliance.jobs.schedule import periodic
from compliance.models import Job
from compliance.storage import local_path
from evenhand.errors import InputError
from evenhand.ingest.source import DataFile
from evenhand.monitoring.windows import Period

periodic("monitoring.folders", timedelta(minutes=1))(folders.look_in_folders)
periodic("monitoring.evaluations", timedelta(seconds=30))(reminders.evaluate_where_owed)
periodic("monitoring.reminders", timedelta(hours=1))(reminders.remind)


def _reading_failed(job: Job, message: str) -> None:
    hold_batch(Batch.objects.get(id=job.subject_id), Problem(message=message))


@handler(READ, on_failure=_reading_failed)
def read(claim: Claim) -> None:
    batch = Batch.objects.select_related("monitor", "file").get(id=claim.job.subject_id)
    mapping, first, last = batch.monitor.mapping, batch.first_day, batch.last_day
    # The engine checks the hash while it reads.
    with local_path(batch.file, verify=False) as path:
        source = DataFile(path, batch.file.name, batch.file.sha256)
        try:
            reading = read_batch(
                source,
                mapping,
                batch.monitor.window,
                given=Period(start=first, end=last) if first and last else None,
                today=timezone.localdate(),
                progress=claim.progress,
            )
        except InputError as error:
            problem = diagnose(source, mapping, str(error))
            with claim.finishing():
                hold_batch(batch, problem)
            return
    with claim.finishing():
        store_reading(batch, mapping, reading)


def _evaluation_failed(job: Job, message: str) -> None:
    monitor = Monitor.objects.get(id=job.subject_id)
    text = "its newest data could not be evaluated. Evenhand tries again every hour."
    tell(monitor, f"failed:{monitor.revision}", text, monitor, "monitoring:detail")


@handler(EVALUATE, on_failure=_evaluation_failed)
def evaluate(claim: Claim) -> None:
    if assessment := assess(all_monitors().get(id=claim.job.subject_id)):
        with claim.finishing():
            latest = store_assessment(assessment)
        if latest:  # so that the page is ready
            rendered(latest)
            trend_html(latest, whole_history=False)


@handler(COLLECT)
def collect(claim: Claim) -> None:
    folders.collect(Monitor.objects.get(id=claim.job.subject_id))
