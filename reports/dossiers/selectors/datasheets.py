from django.utils import timezone

from audits.models import Dataset
from compliance.accounts.access import Actor
from evenhand.documents.document import Document
from evenhand.documents.dossier.datasheet import datasheet_document
from evenhand.provenance import Fingerprint
from reports.dossiers.selectors.records import datasheet_of, latest_run_on


def current_datasheet(actor: Actor, dataset: Dataset) -> Document:
    sheet, run, file = datasheet_of(actor, dataset.id), latest_run_on(actor, dataset), dataset.file
    return datasheet_document(
        Fingerprint(name=file.name, size=file.size, sha256=file.sha256),
        sheet.answers if sheet else {},
        run.result if run else None,
        issuer=actor.org.name,
        dated=timezone.localdate(),
    )
