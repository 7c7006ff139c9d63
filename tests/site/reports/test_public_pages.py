from types import SimpleNamespace

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from evenhand.documents.signing.certificates import read_trust
from evenhand.documents.signing.verification import verify
from evenhand_site.web.reports import public
from reports.services.drafting import withdraw_report
from reports.services.publication import publish_report
from reports.services.signoff import attest_report
from tests.support.documents import FACTS
from tests.support.reports import approved, decide, downloaded, revised
from tests.support.signing import pem, timestamp_service


def check(client, pdf, **headers):
    return client.post(
        reverse("public:check"), {"pdf": SimpleUploadedFile("a.pdf", pdf)}, **headers
    )


def test_the_summary_is_public_only_once_published_and_only_in_part(world, client):
    report = approved(world, conditions="A private condition.")
    address = reverse("public:summary", args=[world.system.id])
    assert client.get(address).status_code == 404

    world.client("governance").post(world.url("reports:publish", report.id))

    text = client.get(address).text
    assert FACTS.data.source in text
    assert "0.667" in text  # women 60/200 against men 90/200
    assert FACTS.narrative.opinion not in text
    assert "A private condition." not in text


def test_the_public_learns_of_supersession_and_withdrawal_but_not_the_reasons(world, client):
    first = approved(world)
    publish_report(actor=world.legal, report_id=first.id)
    address = reverse("public:summary", args=[world.system.id])
    pdf = downloaded(world.viewer, first, "report-approved.pdf")
    assert "Current." in check(client, pdf).text

    second = revised(world, first, reason="A private reason.")
    assert "Current." in check(client, pdf).text
    assert "corrected version" not in client.get(address).text

    decide(attest_report, world.auditor, second)
    assert "Superseded." in check(client, pdf).text
    assert "corrected version" in client.get(address).text
    assert "A private reason." not in check(client, pdf).text + client.get(address).text

    withdraw_report(actor=world.auditor, report_id=second.id, reason="The data was wrong.")
    assert "Withdrawn." in check(client, pdf).text
    assert client.get(address).status_code == 410


def test_the_check_tells_files_apart(world, client):
    report = approved(world)
    pdf = {s: downloaded(world.viewer, report, f"report-{s}.pdf") for s in ("unsigned", "attested")}

    assert "A later copy also carries a legal approval" in check(client, pdf["attested"]).text
    assert "Acme Auditor" in check(client, pdf["attested"]).text
    assert "Not verified" in check(client, pdf["attested"] + b"\n").text
    assert "Not verified" in check(client, pdf["unsigned"]).text
    assert "not a PDF" in check(client, b"sex,race\n").text


def test_the_check_has_a_size_limit(db, client):
    assert check(client, b"%PDF-", CONTENT_LENGTH=str(51 * 1024**2)).status_code == 413


def test_the_check_has_a_rate_limit_for_each_address(db, client, monkeypatch):
    monkeypatch.setattr(public, "time", SimpleNamespace(time=lambda: 0))

    statuses = [check(client, b"%PDF-").status_code for _ in range(21)]

    assert statuses == [200] * 20 + [429]
    assert check(client, b"%PDF-", REMOTE_ADDR="192.0.2.7").status_code == 200


def test_the_published_trust_file_verifies_a_report(world, client):
    pdf = downloaded(world.viewer, approved(world), "report-approved.pdf")

    trust = b"".join(client.get(reverse("public:trust")).streaming_content)

    assert verify(pdf, read_trust(trust, "trust.pem")).approved


def test_discarding_a_correction_does_not_take_the_posting_down(world, client):
    report = approved(world)
    publish_report(actor=world.legal, report_id=report.id)
    draft = revised(world, report)

    world.client("auditor").post(world.url("reports:discard", draft.id))

    draft.refresh_from_db()
    assert draft.state == "discarded"
    assert "0.667" in client.get(reverse("public:summary", args=[world.system.id])).text


def test_the_check_credits_a_timestamp_that_the_operator_trusts(
    world, client, monkeypatch, tmp_path
):
    with timestamp_service() as (url, clock):
        monkeypatch.setenv("EVENHAND_TIMESTAMP_URL", url)
        pdf = downloaded(world.viewer, approved(world), "report-approved.pdf")
    assert "not trusted here" in check(client, pdf).text

    (tmp_path / "clock.pem").write_bytes(pem(clock))
    monkeypatch.setenv("EVENHAND_TIMESTAMP_TRUST", str(tmp_path / "clock.pem"))

    assert check(client, pdf).text.count("timestamped by Example Clock") == 2
