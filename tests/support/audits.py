"""Audits made through the services, on small files whose answers can be worked by hand."""

from django.core.files.base import ContentFile

from audits.selectors import get_run
from audits.services.audits import confirm_labels, start_audit
from audits.services.datasets import upload_dataset
from audits.services.runs import start_run
from compliance.jobs.runner import run_due_jobs
from evenhand.spec import Spec

HEADER = "Email,Gender,Race,Decision,Job,Applied"
SPEC = Spec(
    sex="Gender",
    race="Race",
    outcome="Decision",
    favorable=("Advanced",),
    unfavorable=("Rejected",),
)


def applicants(women_advanced=3, *extra_rows):
    """Men: 6 of 10 advance. Women: 3 of 10, so their ratio is 1/2. Every fifth row is from 2025."""
    rows = [
        f"{sex.lower()}{n}@example.com,{sex},{'White' if n % 2 else 'Asian'},"
        f"{'Advanced' if n < advanced else 'Rejected'},{'Clerk' if n < 5 else 'Driver'},"
        f"{2025 if n % 5 == 0 else 2026}-03-15"
        for sex, advanced in (("Male", 6), ("Female", women_advanced))
        for n in range(10)
    ]
    return "\n".join([HEADER, *rows, *extra_rows, ""]).encode()


def upload(actor, system, data=None, name="applicants.csv"):
    content = ContentFile(applicants() if data is None else data, name)
    return upload_dataset(actor=actor, system_id=system.id, file=content)


def new_audit(actor, system, data=None, **options):
    dataset = upload(actor, system, data)
    options = {"title": "Annual audit", **options}
    return start_audit(actor=actor, system_id=system.id, dataset_id=dataset.id, **options)


def finish(actor, audit, spec=SPEC):
    confirm_labels(actor=actor, audit_id=audit.id, spec=spec)
    run = start_run(actor=actor, audit_id=audit.id)
    run_due_jobs()
    return get_run(actor, run.id)


def finished_run(actor, system, data=None, spec=SPEC, **options):
    return finish(actor, new_audit(actor, system, data, **options), spec)


def row_of(run, category, table="sex", analysis=0):
    [found] = (each for each in run.result.analyses[analysis].tables if each.name == table)
    return next(row for row in found.rows if row.category == category)
