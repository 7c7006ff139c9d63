import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from compliance.accounts.selectors import timeline
from compliance.register.selectors.duties import tracked_duty
from evenhand.documents.signing.explanation import verdict_blocks
from evenhand.documents.signing.verification import verify
from evenhand.errors import InputError
from evenhand.law.ai_act.outlines import outlines
from reports.dossiers.models import OVERSIGHT_QUESTIONS
from reports.dossiers.selectors.evidence import proofs
from reports.dossiers.selectors.sources import SECTION_SOURCES
from reports.dossiers.selectors.standing import standing_of
from reports.dossiers.services.risks import write_oversight
from reports.dossiers.services.wording import Overtaken
from reports.keys import installation_authority
from reports.selectors.contents import read_filing
from reports.selectors.reports import get_signable, list_reports, review_queue, signed_reports
from reports.services.drafting import discard_draft, withdraw_report
from reports.services.publication import publish_report
from reports.services.signoff import approve_report, attest_report, refuse_report
from tests.support.cases import breach
from tests.support.documents import document_words, section, words
from tests.support.dossiers import (
    classified,
    countersigned,
    every_answer,
    incident,
    known,
    risk,
    signed,
    written,
)
from tests.support.printed import page_texts
from tests.support.reports import decide, downloaded, finished_run


def test_an_approved_document_verifies_and_is_never_called_an_audit(world):
    classified(world)
    document = countersigned(world, "declaration")
    pdf = downloaded(world.viewer, document, "report-approved.pdf")

    verdict = verify(pdf, installation_authority().roots())

    assert (verdict.status, verdict.kind) == ("approved", "document")
    assert verdict.title == f"EU declaration of conformity: {world.system}"
    said = (words(*verdict_blocks(verdict)) + " ".join(page_texts(pdf))).lower()
    assert "audit" not in said
    assert "internal assessment" not in said
    assert pdf == downloaded(world.legal, document, "report-approved.pdf")


def test_it_waits_in_the_same_queue_and_is_no_report(world):
    draft = written(world)
    assert list(review_queue(world.governance)) == [draft]
    with pytest.raises(InputError, match="not the version that you read"):
        attest_report(actor=world.governance, report_id=draft.id, seen_digest="0" * 64)

    decide(attest_report, world.governance, draft)

    assert list(review_queue(world.legal)) == [draft]
    assert not list_reports(world.legal)
    assert not signed_reports(world.legal, world.system.id)
    with pytest.raises(PermissionDenied):
        decide(approve_report, world.governance, draft)
    decide(approve_report, world.legal, draft)
    with pytest.raises(Http404):
        publish_report(actor=world.governance, report_id=draft.id)


def test_an_auditor_sees_neither_a_document_nor_its_log(world):
    before = timeline(world.auditor).count()
    document = countersigned(world)
    withdraw_report(actor=world.governance, report_id=document.id, reason="Wrong system.")

    with pytest.raises(Http404):
        get_signable(world.auditor, document.id)
    assert timeline(world.auditor).count() == before


def test_the_product_never_words_the_statement_of_conformity(world):
    classified(world)
    draft = written(world, "declaration", answers={})
    printed = read_filing(draft).document

    said = [block.text for block in section(printed, "Conformity").blocks]
    assert said == ["Annex V, point 4", "Not written yet."]
    assert str(world.system.id) in words(section(printed, "The system"))
    with pytest.raises(InputError, match="Write “Conformity”"):
        decide(attest_report, world.governance, draft)


def test_a_section_that_the_record_answers_needs_no_words(world):
    answers = every_answer("technical_documentation") | {"oversight": ""}
    assert read_filing(written(world, "technical_documentation", answers)).unanswered == (
        "oversight",
    )

    overseen = dict.fromkeys(OVERSIGHT_QUESTIONS, "Two recruiters.")
    write_oversight(actor=world.legal, system_id=world.system.id, answers=overseen)

    assert signed(world, "technical_documentation", answers=answers).state == "attested"


def test_a_private_employer_cannot_write_an_impact_assessment_and_a_public_body_can(world):
    classified(world, "deployer")
    with pytest.raises(InputError, match="does not call for this document"):
        written(world, "impact_assessment")

    classified(world, "deployer", public_body=True)
    assert written(world, "impact_assessment").version == 1

    classified(world, "deployer")
    assert "no longer calls for it" in standing_of(known(world), "impact_assessment").stale


def test_technical_documentation_is_filled_from_the_record(world):
    classified(world)
    finished_run(world.analyst, world.system)
    case = breach(world.system)
    risk(world)
    incident(world)

    printed = read_filing(written(world, "technical_documentation", answers={})).document

    assert "High risk" in words(section(printed, "General description"))
    # Women's 60/200 over men's 90/200.
    assert "Female 200 30.0% 0.667" in words(section(printed, "Validation and testing"))
    control = words(section(printed, "Monitoring, functioning and control"))
    assert f"Investigation {case.number}" in control
    assert "Deaf applicants" in control
    assert "Proxy for age" in words(section(printed, "Risk management"))


def test_the_record_feeds_only_sections_that_the_outlines_have():
    assert SECTION_SOURCES.keys() == outlines().keys()
    for key, fed in SECTION_SOURCES.items():
        assert fed.keys() <= {one.key for one in outlines()[key].sections}


def test_a_document_is_evidence_once_approved_and_until_the_record_changes(world):
    def duty():
        return tracked_duty(world.governance, world.system, "eu_ai_act.72", proofs(known(world)))

    classified(world)
    noted = risk(world)
    plan = signed(world)
    assert [proof.stale for proof in duty().proofs] == ["Legal has not approved it yet."]

    decide(approve_report, world.legal, plan)
    risk(world, risk_id=noted.id, seen_version=1, owner=world.legal.user)
    assert duty().is_proven

    risk(world, risk_id=noted.id, seen_version=2, severity=1)
    assert not duty().is_proven
    assert duty().proofs[0].stale == "Changed since it was written: the risk register."


def test_a_refused_document_is_no_evidence(world):
    decide(refuse_report, world.legal, signed(world), reason="Too vague.")

    assert [proof.stale for proof in proofs(known(world))] == ["Legal refused to approve it."]


def test_a_signed_version_stands_until_the_next_is_signed(world):
    first = countersigned(world)
    with pytest.raises(InputError, match="Say why"):
        written(world)
    discard_draft(actor=world.governance, report_id=written(world, reason="A slip.").id)
    third = written(world, reason="A new cadence.")
    assert known(world).approved("monitoring_plan") == first

    decide(attest_report, world.governance, third)

    first.refresh_from_db()
    assert (first.state, third.number, third.version) == ("superseded", first.number, 3)
    assert "Version 1. A new cadence." in document_words(read_filing(third).document)


def test_a_writer_does_not_overwrite_a_version_that_they_never_saw(world):
    written(world)
    with pytest.raises(Overtaken):
        written(world, seen_version=0)


def test_an_emoji_is_refused_when_typed_and_spelled_out_when_on_record(world):
    with pytest.raises(InputError, match="🙂"):
        written(world, answers=every_answer("monitoring_plan") | {"scope": "All 🙂"})

    breach(world.system, name="Gap 🙂")
    pdf = downloaded(world.viewer, written(world), "report-unsigned.pdf")

    assert "[U+1F642]" in " ".join(page_texts(pdf))
