from uuid import UUID

from django.conf import settings
from django.core.files import File
from django.db import transaction

from audits.models import Dataset
from audits.selectors import firm_of, usable_datasets
from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.selectors import get_system
from compliance.storage import store_file
from evenhand.errors import InputError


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
