import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from evenhand.documents.dossier.datasheet import QUESTIONS
from reports.dossiers.models import OVERSIGHT_QUESTIONS
from tests.support.cases import breach
from tests.support.documents import MARKUP
from tests.support.dossiers import card, classified, countersigned, incident, risk, signed, written
from tests.support.forms import Page
from tests.support.reports import downloaded, finished_run


def opened(world, role, name, *arguments):
    return Page.open(world.client(role), world.url(name, *arguments))


def test_the_tab_does_not_take_no_classification_for_nothing_owed(world):
    tab = opened(world, "viewer", "dossiers:overview", world.system.id)
    assert "it is not known which documents it owes" in tab.text

    classified(world)

    assert "Article 47; Annex V · called for, and not written" in tab.reload().text


def test_a_stale_document_says_so_on_the_tab_and_on_its_page(world):
    plan = countersigned(world)
    incident(world)

    for page in (("dossiers:overview", world.system.id), ("reports:detail", plan.id)):
        text = opened(world, "viewer", *page).text
        assert "Out of date" in text
        assert "Changed since it was written: the serious incidents." in text


def test_an_overtaken_writer_keeps_their_words_and_can_save_them(world):
    form = opened(world, "analyst", "dossiers:write", world.system.id, "monitoring_plan")
    written(world)

    refused = form.fill({"scope": MARKUP}).submit()
    assert "Someone saved another version" in refused.text
    saved = refused.submit()

    assert "version 2" in saved.text
    assert MARKUP in saved.text


def test_a_correction_starts_from_the_signed_words_and_shows_what_changed(world):
    form = opened(world, "analyst", "reports:revise", signed(world).id)

    saved = form.fill({"scope": "A wider scope.", "reason": "It grew."}).submit()

    assert "Our words on review." in saved.text
    changes = Page.open(saved.client, saved.url.replace("documents", "reports") + "changes/")
    assert "Our words on scope. A wider scope." in " ".join(
        " ".join(changes.main.itertext()).split()
    )


def test_those_who_sign_a_declaration_are_shown_the_open_findings(world):
    classified(world)
    case = breach(world.system)

    page = opened(world, "legal", "reports:detail", signed(world, "declaration").id)

    assert "Before anyone signs" in page.text
    assert case.title in page.text


@pytest.mark.parametrize("step", ["decline", "withdraw", "discard", "attest"])
def test_a_documents_step_pages_do_not_call_it_a_report(world, step):
    document = signed(world) if step == "withdraw" else written(world)

    assert "report" not in opened(world, "governance", f"reports:{step}", document.id).text.lower()


def test_the_public_check_knows_a_document(world):
    pdf = downloaded(world.viewer, countersigned(world), "report-approved.pdf")

    answer = Client().post("/check/", {"pdf": SimpleUploadedFile("plan.pdf", pdf)})

    assert "This document has not been superseded" in answer.text


def test_an_auditors_pages_show_no_document_or_incident(world):
    document, opened_incident = signed(world), incident(world)

    for page in (("home",), ("reports:list",), ("systems:detail", world.system.id)):
        text = opened(world, "auditor", *page).text
        assert document.title not in text
        assert opened_incident.title not in text
    assert opened_incident.title in opened(world, "viewer", "home").text
    for name, *more in (("reports:detail",), ("reports:file", "report-attested.pdf")):
        assert world.client("auditor").get(world.url(name, document.id, *more)).status_code == 404


def test_the_records_can_be_kept_through_their_forms(world):
    system, dataset = world.system.id, finished_run(world.analyst, world.system).dataset_id
    for name, row, questions in (
        ("write_oversight", system, OVERSIGHT_QUESTIONS),
        ("write_datasheet", dataset, QUESTIONS),
    ):
        form = opened(world, "legal", f"dossiers:{name}", row)
        assert "Answered." in form.fill(dict.fromkeys(questions, "Answered.")).submit().text

    form = opened(world, "legal", "dossiers:new_risk", system)
    typed = {"title": "Proxy", "harm": "Age.", "likelihood": "1", "severity": "3"}
    assert "Not rated" in form.fill(typed).submit().text

    form = opened(world, "legal", "dossiers:write_card", system)
    typed = dict.fromkeys(("out_of_scope", "training", "ethics", "caveats"), "No known bias.")
    refused = form.fill(typed).submit()
    assert "the record has open findings" in refused.text
    assert "Metrics by group" in refused.fill(dict.fromkeys(typed, "Said.")).submit().text


def test_an_incident_is_reported_and_closed_through_its_pages(world):
    classified(world)
    noted = incident(world).id
    assert (
        "15 days left" in opened(world, "legal", "dossiers:correct_incident", noted).submit().text
    )

    form = opened(world, "legal", "dossiers:report_incident", noted)
    form.fill({"reported_on": str(timezone.localdate()), "reported_to": "The authority"}).submit()
    form = opened(world, "legal", "dossiers:close_incident", noted)
    closed = form.fill({"conclusion": "Fixed."}).submit()

    assert "Reported and closed" in closed.heading
    assert "Report serious incidents" in closed.text


def test_the_tabs_queries_do_not_grow_with_the_record(world):
    def queries():
        for add in (risk, incident, card, written):
            add(world)
        with CaptureQueriesContext(connection) as made:
            assert client.get(world.url("dossiers:overview", world.system.id)).status_code == 200
        finished_run(world.analyst, world.system)
        return len(made)

    client = world.client("governance")
    finished_run(world.analyst, world.system)

    assert queries() == queries()


def test_a_document_is_not_said_to_be_uncalled_for_before_the_system_is_classified(world):
    written(world)
    tab = opened(world, "viewer", "dossiers:overview", world.system.id)
    assert "Article 72 · not yet known to be called for" in tab.text

    classified(world, role="deployer")

    assert "Article 72 · not called for" in tab.reload().text
