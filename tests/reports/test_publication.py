import io
import zipfile
from datetime import date

import pytest
from cryptography import x509
from django.http import Http404

from evenhand.errors import InputError
from reports.models import Publication
from reports.selectors.publications import posted_summary
from reports.services import exports
from reports.services.notes import add_comment
from reports.services.publication import publish_report, unpublish_report
from reports.services.signoff import approve_report, attest_report, refuse_report
from tests.support.documents import facts_with
from tests.support.reports import approved, attested, decide, downloaded, drafted, revised


def test_only_a_current_approved_independent_report_is_published(world):
    superseded = approved(world)
    decide(attest_report, world.auditor, revised(world, superseded))
    refused = decide(refuse_report, world.legal, attested(world), reason="No.")

    for report in (drafted(world), attested(world), refused, superseded, approved(world, "owner")):
        with pytest.raises(InputError, match="published"):
            publish_report(actor=world.governance, report_id=report.id)
        with pytest.raises(Http404):
            downloaded(world.governance, report, "summary.html")
    assert posted_summary(world.system.id) is None


def test_a_later_publication_takes_the_address_and_each_period_is_recorded(world):
    first, second = approved(world), approved(world)

    for report in (first, first, second):
        publish_report(actor=world.legal, report_id=report.id)

    assert posted_summary(world.system.id).report == second
    periods = Publication.objects.order_by("created_at")
    assert [(each.report, bool(each.ended_at)) for each in periods] == [
        (first, True),
        (second, False),
    ]
    unpublish_report(actor=world.legal, report_id=second.id, reason="The tool was retired.")
    assert posted_summary(world.system.id) is None


def test_a_download_is_the_same_bytes_after_approval_and_an_upgrade(world, monkeypatch):
    report = attested(world)
    before = {name: downloaded(world.viewer, report, name) for name in exports.export_names(report)}

    decide(approve_report, world.legal, report)
    monkeypatch.setattr(exports, "_make", lambda *_: b"a later release's rendering")

    assert len(before) == 8
    assert {name: downloaded(world.viewer, report, name) for name in before} == before


def test_the_bundle_holds_the_signed_pdf_and_no_export_holds_a_comment(world):
    report = approved(world)
    add_comment(actor=world.legal, report_id=report.id, text="Confidential remark")

    files = {name: downloaded(world.viewer, report, name) for name in exports.export_names(report)}

    bundle = zipfile.ZipFile(io.BytesIO(files["bundle-approved.zip"]))
    assert bundle.read("report.pdf") == files["report-approved.pdf"]
    assert len(x509.load_pem_x509_certificates(bundle.read("certificates.pem"))) == 2
    assert not any(b"Confidential remark" in content for content in files.values())


def test_an_older_audit_cannot_be_posted_as_the_most_recent(world):
    older = approved(world)
    later = attested(world, facts=facts_with(audit_date=date(2026, 3, 2)))
    decide(refuse_report, world.legal, later, reason="Unwelcome.")

    with pytest.raises(InputError, match="March 2, 2026"):
        publish_report(actor=world.legal, report_id=older.id)
