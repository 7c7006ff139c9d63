"""A report's downloads. Each is made the first time that it is asked for, and then kept."""

from collections.abc import Callable
from uuid import UUID

from django.db import IntegrityError, transaction
from django.http import Http404

from compliance.accounts.access import Action, Actor, require
from compliance.models import StoredFile
from compliance.storage import read_bytes
from evenhand.documents.bundle import build_bundle
from evenhand.documents.document import SNAPSHOT_NAME
from evenhand.documents.pages import summary_html, twin_html
from evenhand.documents.snapshot import Snapshot
from evenhand.documents.tabular import results_json, tables_csv
from evenhand.documents.workbook.book import workbook_xlsx
from reports.models import Report, Stage, State
from reports.selectors.reports import get_signable, pdf_name, read_pdf, read_snapshot
from reports.services.signed_files import keep_file

TWIN = "report.html"
SUMMARY = "summary.html"

_FROM_SNAPSHOT: dict[str, Callable[[Snapshot], bytes]] = {
    TWIN: lambda snapshot: twin_html(snapshot).encode(),
    "workbook.xlsx": lambda snapshot: workbook_xlsx(snapshot.results, snapshot.document),
    "tables.csv": lambda snapshot: tables_csv(snapshot.results),
    "results.json": lambda snapshot: results_json(snapshot.results),
    SUMMARY: lambda snapshot: summary_html(snapshot).encode(),
}


def bundle_name(stage: str) -> str:
    return f"bundle-{stage}.zip"


def export_names(report: Report) -> list[str]:
    """What can be downloaded now. A PDF or bundle has a name of its own at each stage."""
    stages = Stage.values[: Stage.values.index(report.stage) + 1] if report.stage else []
    if report.is_document:
        return [*map(pdf_name, stages), SNAPSHOT_NAME]
    names = [name(stage) for stage in stages for name in (pdf_name, bundle_name)]
    publishable = report.is_independent and report.state == State.APPROVED
    return names + [name for name in _FROM_SNAPSHOT if name != SUMMARY or publishable]


def export(*, actor: Actor, report_id: UUID, name: str) -> StoredFile:
    report = get_signable(actor, report_id)
    require(actor, Action.DOWNLOAD_EXPORTS, report)
    kept = report.files.select_related("file").filter(name=name)
    if found := kept.first():
        return found.file
    if name not in export_names(report):
        raise Http404
    content = _make(report, name)
    try:
        with transaction.atomic():
            return keep_file(report, name, content).file
    except IntegrityError:  # someone else asked at the same moment
        return kept.get().file


def _make(report: Report, name: str) -> bytes:
    if name == SNAPSHOT_NAME:
        return read_bytes(report.snapshot)
    if name in _FROM_SNAPSHOT:
        return _FROM_SNAPSHOT[name](read_snapshot(report))
    stage = next(stage for stage in Stage.values if bundle_name(stage) == name)
    pdf = read_pdf(report, stage)
    certificates = b""
    if stage != Stage.UNSIGNED:
        from evenhand.documents.signing.verification import embedded_certificates

        certificates = embedded_certificates(pdf)
    return build_bundle(read_bytes(report.snapshot), pdf, certificates)
