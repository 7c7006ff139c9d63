import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from PIL import Image

from evenhand.documents.signing.own_key import open_key, sign_with_own_key
from reports.models import Report
from reports.selectors.reports import read_snapshot
from reports.services.notes import add_comment
from tests.support.accounts import PASSWORD
from tests.support.documents import MARKUP, facts_with
from tests.support.reports import (
    approved,
    attested,
    downloaded,
    drafted,
    finished_run,
    revised,
    settled,
)
from tests.support.signing import own_key

TYPED = {
    "data_source": "The applicant tracking system.",
    "data_explanation": "Everyone who applied last year.",
    "data_type": "historical",
    "tool_distribution_date": "2024-06-03",
    "independence_no_involvement": "on",
    "independence_no_employment": "on",
    "independence_no_financial_interest": "on",
}


def submit(client, url, **typed):
    """Post the form as it was prefilled, with changes."""
    form = client.get(url).context["form"]
    prefilled = {field.name: field.value() for field in form if field.value()}
    return client.post(url, prefilled | typed)


def new_url(world):
    return f"{world.url('reports:new')}?run={finished_run(world.auditor, world.system).id}"


def logo():
    file = io.BytesIO()
    Image.new("RGB", (40, 10), "navy").save(file, "PNG")
    return SimpleUploadedFile("logo.png", file.getvalue())


def test_one_form_and_a_password_lead_from_results_to_a_signed_report(world):
    client = world.client("auditor")

    page = submit(client, new_url(world), **TYPED).url
    assert "Preparing the PDF" in client.get(page).text
    report = settled(Report.objects.get())
    assert "Attest and sign" in client.get(page).text
    submit(client, world.url("reports:attest", report.id), password=PASSWORD)

    assert "Signing the PDF" in client.get(page).text
    assert settled(report).state == "attested"
    assert "Waiting for you" in world.client("legal").get(world.url("home")).text


@pytest.mark.parametrize(
    ("role", "step", "make"),
    [("auditor", "attest", drafted), ("legal", "approve", attested), ("legal", "refuse", attested)],
)
def test_a_decision_needs_the_password(world, role, step, make):
    report = make(world)
    before, url = report.state, world.url(f"reports:{step}", report.id)

    response = submit(world.client(role), url, password="a wrong guess", reason="Keep this.")

    assert "That is not your password" in response.text
    assert settled(report).state == before


def test_an_incomplete_form_is_saved_only_on_purpose_and_cannot_be_signed(world):
    client, url = world.client("auditor"), new_url(world)

    refused = submit(client, url, **TYPED | {"data_type": "test", "narrative_opinion": "Keep me"})
    assert "Say why historical data was not used" in refused.text
    assert "Keep me" in refused.text
    assert not Report.objects.exists()

    page = submit(client, url, unfinished="").url
    settled(Report.objects.get())
    text = client.get(page).text
    assert "Say where the data came from" in text
    assert "Attest and sign" not in text


def test_a_logo_is_kept_across_versions_and_a_bad_one_is_named(world):
    client, url = world.client("auditor"), new_url(world)
    bad = submit(client, url, **TYPED, logo=SimpleUploadedFile("logo.png", b"%PDF-"))
    assert "not a PNG or JPEG" in bad.text

    assert "Choose the logo again" in submit(client, url, logo=logo()).text

    submit(client, url, **TYPED, logo=logo())
    submit(client, world.url("reports:revise", Report.objects.get().id), narrative_opinion="New.")

    first, second = (read_snapshot(report) for report in Report.objects.order_by("version"))
    assert second.document.logo == first.document.logo is not None
    assert second.results == first.results


def test_an_own_key_signature_is_uploaded_on_its_page(world):
    report = drafted(world)
    prepared = downloaded(world.auditor, report, "report-unsigned.pdf")
    key = open_key(own_key("secret", "Acme Auditor")[0], "secret", "key.p12")
    signed = sign_with_own_key(prepared, key, now=timezone.now(), name="report.pdf")

    def upload(pdf):
        url, file = world.url("reports:own_key", report.id), SimpleUploadedFile("a.pdf", pdf)
        return submit(world.client("auditor"), url, password=PASSWORD, signed_pdf=file)

    assert "not signed yet" in upload(prepared).text
    upload(signed)
    assert settled(report).state == "attested"


def test_the_comparison_shows_what_changed(world):
    second = revised(
        world, attested(world), facts=facts_with(narrative={"opinion": "Revised view."})
    )

    text = world.client("legal").get(world.url("reports:changes", second.id)).text

    assert "The gap deserves study." in text
    assert "Revised view." in text
    assert not re.search("[0-9a-f]{64}<", text)  # too long to wrap


def test_a_conditional_approval_is_never_listed_as_a_plain_one(world):
    client, url = world.client("viewer"), world.url("reports:list")
    approved(world)
    assert "with conditions" not in client.get(url).text

    approved(world, conditions="Retest by June.")

    assert client.get(url).text.count("Approved with conditions") == 1


def test_markup_stays_text(world):
    facts = facts_with(employer=MARKUP, narrative={"opinion": MARKUP})
    report = approved(world, conditions=MARKUP, facts=facts)
    add_comment(actor=world.legal, report_id=report.id, text=MARKUP)

    for name in ("detail", "read", "publish"):
        text = world.client("legal").get(world.url(f"reports:{name}", report.id)).text
        assert "&lt;script&gt;" in text
        assert "<script>alert" not in text


def test_pages_make_no_more_queries_as_reports_and_comments_grow(world):
    report, client = attested(world), world.client("legal")
    urls = [world.url("reports:list"), world.url("home"), world.url("reports:detail", report.id)]

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert all(client.get(url).status_code == 200 for url in urls)
        return len(made)

    before = queries()
    for _ in range(2):
        attested(world)
        drafted(world)
        add_comment(actor=world.legal, report_id=report.id, text="Again.")
    assert queries() == before
