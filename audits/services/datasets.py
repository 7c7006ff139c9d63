from collections.abc import Iterator
from uuid import UUID

from django.conf import settings
from django.core.files import File
from django.db import transaction

from audits.files import data_files
from audits.models import Dataset
from audits.selectors import firm_of, get_run, usable_datasets
from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.selectors import get_system
from compliance.storage import store_file
from evenhand.errors import InputError
from evenhand.ingest.problems import ProblemRow, problem_rows


def upload_dataset(*, actor: Actor, system_id: UUID, file: File) -> Dataset:
    """Keep a file whatever it holds: one that cannot be read may only need a setting."""
    system = get_system(actor, system_id)
    require(actor, Action.UPLOAD_DATA, system)
    if file.size > settings.MAX_UPLOAD_BYTES:
        raise InputError(
            f"{file.name} is larger than the upload limit of "
            f"{settings.MAX_UPLOAD_BYTES // 1024**3} GB. Compress it with gzip, or export only "
            "the columns that the audit needs."
        )
    firm = firm_of(actor, system.id)
    same = {"file__sha256": getattr(file, "sha256", ""), "file__name": file.name}
    if earlier := usable_datasets(actor, system.id).filter(**same, firm=firm).first():
        return earlier
    stored = store_file(system.org_id, file)
    with transaction.atomic():
        dataset = Dataset.objects.create(
            org=actor.org, system=system, file=stored, uploaded_by=actor.user, firm=firm
        )
        summary = f"uploaded {stored.name}"
        record(actor, "dataset.uploaded", dataset, summary, sha256=stored.sha256, size=stored.size)
    return dataset


def list_problem_rows(*, actor: Actor, run_id: UUID) -> Iterator[ProblemRow]:
    """It reads the files again, and tells of single applicants, so the log records who asked."""
    run = get_run(actor, run_id)
    require(actor, Action.VIEW_ROWS, run)
    with data_files(run) as (main, joined):
        rows = problem_rows(main, run.spec, join=joined)
    summary = f"downloaded the problem rows of run {run.number} of “{run.audit}”"
    record(actor, "run.problem_rows_listed", run, summary)
    return rows
