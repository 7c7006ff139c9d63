"""The steps of an audit, taken through its pages."""

from django.core.files.uploadedfile import SimpleUploadedFile

from audits.models import Run
from compliance.jobs.runner import run_due_jobs
from tests.support.audits import applicants
from tests.support.forms import Page

DECISIONS = {"Advanced": "favorable", "Rejected": "unfavorable"}


def file(data, name="applicants.csv"):
    return SimpleUploadedFile(name, data)


def upload_page(world, role="auditor"):
    return Page.open(world.client(role), world.url("audits:new", world.system.id))


def columns_page(world, data=None, name="applicants.csv"):
    data = applicants() if data is None else data
    return upload_page(world).submit(dataset_upload=file(data, name))


def after_jobs(page):
    run_due_jobs()
    return page.reload()


def labels_page(world, data=None):
    return after_jobs(columns_page(world, data).submit())


def step(page, name):
    """Follow the link to another step of the same audit."""
    [link] = {href for href in page.main.xpath("//a/@href") if href.endswith(f"/{name}/")}
    return Page.open(page.client, link)


def results_page(world, data=None):
    return after_jobs(labels_page(world, data).fill(DECISIONS).submit())


def last_run():
    return Run.objects.latest("created_at")
