"""The report for `evenhand audit --pdf`: the calculation alone, with no server and no signer."""

from datetime import date, datetime

from evenhand.documents.facts import ReportFacts
from evenhand.documents.pdf.archive import archival_pdf
from evenhand.documents.pdf.render import render_pdf
from evenhand.documents.snapshot import build_snapshot, encode
from evenhand.result import Result


def unsigned_pdf(result: Result, *, dated: date | None = None) -> bytes:
    facts = ReportFacts(kind="unsigned", dated=dated or datetime.now().astimezone().date())
    snapshot = build_snapshot(facts, [result])
    return archival_pdf(render_pdf(snapshot.document), encode(snapshot))
