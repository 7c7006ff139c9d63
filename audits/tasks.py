"""The jobs that read a whole file."""

import msgspec

from audits.files import data_files
from audits.mappings import survey_spec
from audits.models import LabelSurvey, Run
from audits.rendering import render_parts
from audits.services import problem_rows
from audits.services.runs import store_failure, store_result
from compliance.jobs.claim import Claim
from compliance.jobs.runner import handler
from compliance.jobs.schedule import follow_up
from compliance.models import Job
from evenhand.engine import run_audit
from evenhand.ingest.survey import survey


@handler("audits.survey")
def list_labels(claim: Claim) -> None:
    # A change of files or columns deletes the row, and with it the need for this job.
    wanted = LabelSurvey.objects.filter(id=claim.job.subject_id)
    if not (row := wanted.select_related("audit").first()):
        return
    with data_files(row.audit) as (main, joined):
        spec = survey_spec(row.audit.spec, joined=joined is not None)
        found = survey(main, spec, join=joined, progress=claim.progress)
    with claim.finishing():
        wanted.update(survey_json=msgspec.json.encode(found).decode())


@handler(problem_rows.JOB)
def list_problem_rows(claim: Claim) -> None:
    problem_rows.write_list(Run.objects.get(id=claim.job.subject_id))


def _mark_failed(job: Job, message: str) -> None:
    store_failure(Run.objects.get(id=job.subject_id), message)


@handler("audits.run", on_failure=_mark_failed)
def compute(claim: Claim) -> None:
    run = Run.objects.get(id=claim.job.subject_id)
    with data_files(run) as (main, joined):
        result = run_audit(main, run.spec, join=joined, progress=claim.progress)
    render_parts(run.id, result)  # so that the page is ready when the run is
    with claim.finishing():
        store_result(run, result)
        follow_up(claim.job, "guardrails.judge")
