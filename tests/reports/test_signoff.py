import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.utils import timezone

from compliance.accounts.log import verify_chain
from compliance.accounts.models import LogEntry, Membership
from compliance.accounts.services.members import admit_member
from compliance.flow import IllegalTransition
from evenhand.documents.signing.own_key import open_key, sign_with_own_key
from evenhand.documents.signing.verification import verify
from evenhand.errors import InputError
from reports.keys import installation_authority
from reports.models import REPORT_FLOW
from reports.selectors.reports import review_queue
from reports.services.drafting import draft_report
from reports.services.signoff import (
    approve_report,
    attest_report,
    attest_with_own_key,
    decline_report,
    refuse_report,
)
from tests.support.accounts import FIRM, build_world, make_user
from tests.support.documents import FACTS, facts_with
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
from tests.support.signing import own_key, timestamp_service


def verdict_on(world, report, **options):
    pdf = downloaded(world.viewer, report, f"report-{report.stage}.pdf")
    return verify(pdf, installation_authority().roots(), **options)


def test_each_sign_off_puts_a_signature_on_the_pdf(world):
    report = approved(world, conditions="Retest by June.\r\nPost the notice.")

    verdict = verdict_on(world, report)

    assert (report.state, verdict.status) == ("approved", "approved_with_conditions")
    assert [(s.name, s.organization, s.conditions) for s in verdict.signatures] == [
        ("Acme Auditor", FIRM, ""),
        ("Acme Legal", "Acme Inc.", "Retest by June.\nPost the notice."),
    ]
    assert verify_chain(world.org).fault is None


def test_a_members_signature_marks_an_internal_assessment(world):
    assert verdict_on(world, approved(world, "analyst")).kind == "internal"


@pytest.mark.parametrize(
    ("gap", "words"),
    [
        ({"data": {"source": ""}}, "where the data came from"),
        ({"independence": {"no_financial_interest": False}}, "all three conditions"),
    ],
)
def test_the_checklist_blocks_attestation(world, gap, words):
    report = drafted(world, facts=facts_with(**gap), unfinished=True)

    with pytest.raises(InputError, match=words):
        decide(attest_report, world.auditor, report)


def test_nothing_is_attested_before_its_pdf_exists(world):
    run = finished_run(world.auditor, world.system)
    report = draft_report(actor=world.auditor, run_ids=[run.id], facts=FACTS)

    with pytest.raises(InputError, match="not ready"):
        decide(attest_report, world.auditor, report)


def test_a_signature_is_bound_to_the_version_that_was_read(world):
    first = attested(world)
    second = revised(world, first)

    with pytest.raises(InputError, match="not the version that you read"):
        attest_report(actor=world.auditor, report_id=second.id, seen_digest=first.digest)
    with pytest.raises(IllegalTransition):
        decide(approve_report, world.legal, second)
    decide(attest_report, world.auditor, second)
    with pytest.raises(IllegalTransition):
        decide(approve_report, world.legal, first)


def test_an_auditor_who_joined_the_organization_cannot_attest(world):
    report = drafted(world)
    Membership.objects.create(
        org=world.org, user=world.users["auditor"], role="analyst", ended_at=timezone.now()
    )

    with pytest.raises(InputError, match="was a member"):
        decide(attest_report, world.auditor, report)


def test_a_change_of_role_does_not_let_a_preparer_approve(world):
    report = revised(world, drafted(world, "analyst"), "governance")
    decide(attest_report, world.governance, report)
    Membership.objects.filter(role__in=["analyst", "governance"]).update(role="legal")

    for preparer in (world.analyst, world.governance):
        assert not review_queue(preparer)
        with pytest.raises(PermissionDenied, match="You prepared"):
            decide(approve_report, preparer, report)


def test_a_refusal_leaves_the_auditors_signed_report_standing(world):
    report = decide(refuse_report, world.legal, attested(world), reason="The period is too short.")

    assert (report.state, verdict_on(world, report).status) == ("refused", "attested")
    with pytest.raises(IllegalTransition):
        decide(approve_report, world.legal, report)


def test_the_auditor_may_decline_even_an_unfinished_draft(world):
    report = drafted(world, facts=facts_with(data={"type": None}), unfinished=True)

    decline_report(actor=world.auditor, report_id=report.id, reason="The data is too thin.")

    assert (settled(report).state, verdict_on(world, report).status) == ("declined", "unsigned")


def test_each_reviewer_has_their_own_queue(world):
    own, signed, internal = drafted(world), attested(world), drafted(world, "analyst")

    queues = {role: list(review_queue(world.actor(role))) for role in world.users}

    waiting = {role: reports for role, reports in queues.items() if reports}
    assert waiting == {"auditor": [own], "legal": [signed], "analyst": [internal]}


def test_an_auditor_signs_with_their_own_key_and_legal_then_approves(world):
    report = drafted(world)
    key = open_key(own_key("secret", "Acme Auditor")[0], "secret", "key.p12")
    prepared = downloaded(world.auditor, report, "report-unsigned.pdf")
    signed = sign_with_own_key(prepared, key, now=timezone.now(), name="report.pdf")

    with pytest.raises(InputError, match="plus one signature"):
        decide(attest_with_own_key, world.auditor, drafted(world), signed_pdf=signed)
    decide(attest_with_own_key, world.auditor, report, signed_pdf=signed)
    decide(approve_report, world.legal, report)

    signatures = verdict_on(world, report).signatures
    assert [(s.name, s.key) for s in signatures] == [
        ("Acme Auditor", "own"),
        ("Acme Legal", "installation"),
    ]


def test_a_failed_timestamp_voids_the_decision_and_it_can_be_made_again(world, monkeypatch):
    with timestamp_service(broken=True) as (url, _):
        monkeypatch.setenv("EVENHAND_TIMESTAMP_URL", url)
        report = attested(world)
    assert (report.state, report.signoffs.count()) == ("draft", 0)

    with timestamp_service() as (url, clock):
        monkeypatch.setenv("EVENHAND_TIMESTAMP_URL", url)
        decide(attest_report, world.auditor, report)

    [signature] = verdict_on(world, report, timestamp_roots=[clock]).signatures
    assert signature.time_source == "timestamped"


@pytest.mark.parametrize("rival", [approve_report, partial(refuse_report, reason="No.")])
def test_two_simultaneous_decisions_give_one_outcome(transactional_db, monkeypatch, rival):
    world = build_world("acme")
    world.users["second"] = make_user("second@acme.example")
    admit_member(org=world.org, user=world.users["second"], role=world.legal.role)
    report = attested(world)
    if connection.vendor == "postgresql":
        # Hold each until both have seen the report as attested. SQLite admits one writer anyway.
        both, allows = threading.Barrier(2), REPORT_FLOW.allows
        monkeypatch.setattr(
            type(REPORT_FLOW), "allows", lambda _, *step: both.wait(20) >= 0 and allows(*step)
        )

    def attempt(service, actor):
        try:
            return service(actor=actor, report_id=report.id, seen_digest=report.digest).state
        except IllegalTransition:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        outcomes = list(
            pool.map(attempt, [approve_report, rival], map(world.actor, ["legal", "second"]))
        )
    monkeypatch.undo()

    [winner] = filter(None, outcomes)
    assert settled(report).state == {"approving": "approved", "refused": "refused"}[winner]
    assert report.signoffs.filter(role="legal").count() == 1
    assert LogEntry.objects.filter(action__in=["report.approved", "report.refused"]).count() == 1
