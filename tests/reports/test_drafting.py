import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from audits.models import Run
from compliance.accounts.models import Engagement
from evenhand.errors import InputError
from reports.models import Report
from reports.selectors.drafts import suggested_facts
from reports.selectors.reports import list_comments, list_reports, read_snapshot
from reports.services.drafting import discard_draft, draft_report, withdraw_report
from reports.services.notes import add_comment
from reports.services.signed_files import abandon_signature
from reports.services.signoff import attest_report
from tests.support.accounts import FIRM, make_user
from tests.support.documents import FACTS, facts_with, hiring_result
from tests.support.reports import (
    approved,
    attested,
    decide,
    downloaded,
    drafted,
    finished_run,
    revised,
    settled,
)


def test_a_member_gets_an_internal_assessment_whatever_the_facts_claim(world):
    report = drafted(world, "governance", FACTS)

    snapshot = read_snapshot(report)
    assert report.kind == "internal"
    assert snapshot.document.marking.startswith("Internal assessment")
    assert snapshot.facts.author.name == "Acme Governance"
    assert not snapshot.facts.independence.no_employment
    assert snapshot.summary is None


def test_an_auditor_cannot_report_on_the_clients_own_run(world):
    own, clients = (
        finished_run(world.auditor, world.system),
        finished_run(world.owner, world.system),
    )

    with pytest.raises(PermissionDenied, match="runs that the auditor made"):
        draft_report(actor=world.auditor, run_ids=[own.id, clients.id], facts=FACTS)


def test_runs_must_be_finished_visible_and_of_one_system(world, foreign):
    run, failed = (finished_run(world.analyst, world.system) for _ in range(2))
    Run.objects.filter(id=failed.id).update(state="failed")
    refusals = [
        (finished_run(world.analyst, world.other_system), InputError),
        (failed, InputError),
        (finished_run(foreign.analyst, foreign.system), Http404),
    ]
    for other, refusal in refusals:
        with pytest.raises(refusal):
            draft_report(actor=world.analyst, run_ids=[run.id, other.id], facts=FACTS)
    assert not Report.objects.exists()


def test_a_report_prints_each_run_as_it_was_computed(world):
    results = [hiring_result(name=name) for name in ("Drivers", "Clerks")]
    runs = [finished_run(world.auditor, world.system, result) for result in results]

    report = draft_report(actor=world.auditor, run_ids=[run.id for run in runs], facts=FACTS)

    assert list(read_snapshot(report).results) == [run.result for run in runs]


def test_a_character_that_the_pdf_lacks_is_refused_before_anything_is_saved(world):
    with pytest.raises(InputError, match="山"):
        drafted(world, facts=facts_with(narrative={"opinion": "山"}))
    assert not Report.objects.exists()


def test_a_change_makes_an_unsigned_version_and_the_old_one_stays(world):
    first = approved(world)
    signed = downloaded(world.viewer, first, "report-approved.pdf")

    second = revised(world, first, facts=facts_with(employer="Made-up Haulage"))

    assert (second.number, second.version, second.state) == (first.number, 2, "draft")
    assert not second.signoffs.exists()
    assert first.state == "approved"
    with pytest.raises(InputError, match="Version 2 already"):
        revised(world, first)

    decide(attest_report, world.auditor, second)

    assert (settled(first).state, first.end_reason) == ("superseded", "A date was wrong.")
    assert downloaded(world.viewer, first, "report-approved.pdf") == signed
    with pytest.raises(InputError, match="superseded"):
        revised(world, first)


def test_later_drafts_still_name_the_signed_version_that_they_replace(world):
    signed = attested(world)
    with pytest.raises(InputError, match="Say why"):
        revised(world, signed, reason=" ")

    third = revised(world, revised(world, signed), reason="")

    replaced = read_snapshot(third).facts.supersedes
    assert (replaced.version, replaced.digest) == (1, signed.digest)


@pytest.mark.parametrize("role", ["owner", "governance", "analyst", "legal", "rival"])
def test_nobody_else_can_edit_or_withdraw_the_auditors_report(world, role):
    world.users["rival"] = make_user("rival@audit.example")
    world.engage(world.users["rival"], world.system)
    report = attested(world)

    with pytest.raises(PermissionDenied):
        revised(world, report, role)
    with pytest.raises(PermissionDenied):
        withdraw_report(actor=world.actor(role), report_id=report.id, reason="Unwelcome.")


def test_an_auditor_cannot_take_over_an_internal_assessment(world):
    with pytest.raises(PermissionDenied):
        revised(world, drafted(world, "analyst"), "auditor")


def test_a_new_report_starts_from_the_last_but_never_from_its_judgments(world):
    attested(world)

    facts = suggested_facts(world.auditor, [finished_run(world.auditor, world.system)])

    assert (facts.tool.name, facts.author.firm) == ("Resume Ranker", FIRM)
    assert facts.data.source == FACTS.data.source
    assert (facts.narrative.opinion, facts.data.type) == ("", None)
    assert not facts.independence.no_involvement


def test_a_report_is_compared_with_the_previous_signed_audit_only(world):
    drafted(world)
    first = attested(world)

    assert not read_snapshot(first).comparisons
    assert len(read_snapshot(drafted(world)).comparisons) == 1
    assert not read_snapshot(drafted(world, compare=False)).comparisons
    assert not read_snapshot(revised(world, first)).comparisons


def test_a_discarded_correction_leaves_the_signed_version_open_to_another(world):
    signed = approved(world)

    discard_draft(actor=world.auditor, report_id=revised(world, signed).id)

    assert settled(signed).state == "approved"
    assert revised(world, signed).version == 3


def test_a_correction_supersedes_a_version_that_legal_is_just_signing(world):
    first = approved(world)
    second = revised(world, first)
    Report.objects.filter(id=first.id).update(state="approving")

    decide(attest_report, world.auditor, second)
    abandon_signature(settled(first).signoffs.get(role="legal"))

    assert settled(first).state == "superseded"


def test_an_analyst_cannot_withdraw_a_colleagues_assessment(world):
    with pytest.raises(PermissionDenied, match="an owner or a governance lead"):
        withdraw_report(actor=world.analyst, report_id=attested(world, "owner").id, reason="No.")
    withdraw_report(actor=world.owner, report_id=attested(world, "analyst").id, reason="Wrong.")


def test_another_firm_sees_the_signed_report_but_no_draft_or_discussion(world):
    for name in ("colleague", "rival"):
        world.users[name] = make_user(f"{name}@audit.example")
        world.engage(world.users[name], world.system)
    Engagement.objects.filter(auditor=world.users["rival"]).update(firm="Made-up Rivals")
    signed, draft = attested(world), drafted(world)
    add_comment(actor=world.legal, report_id=signed.id, text="Between us.")
    colleague, rival = world.actor("colleague"), world.actor("rival")

    assert (list(list_reports(rival)), len(list_comments(rival, signed))) == ([signed], 0)
    assert list(list_reports(colleague)) == [draft, signed]
    assert len(list_comments(colleague, signed)) == 1
