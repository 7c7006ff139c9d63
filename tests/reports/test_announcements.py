"""What a report tells people, and what it keeps from an auditor."""

from datetime import date

import pytest
from django.http import Http404

from compliance.notices.selectors import my_notices
from reports.selectors.reports import get_report, read_snapshot
from reports.services.publication import publish_report
from reports.services.signoff import approve_report
from tests.support.cases import breach
from tests.support.documents import facts_with
from tests.support.reports import approved, attested, decide, drafted


def told(actor):
    return [receipt.notice.text for receipt in my_notices(actor)]


def test_legal_is_told_when_a_report_awaits_them(world):
    drafted(world)
    assert told(world.legal) == []

    report = attested(world)

    assert told(world.legal) == [f"{world.system}: {report} is signed, and awaits legal review."]


def test_governance_is_told_of_a_newer_audit_that_is_not_posted(world):
    publish_report(actor=world.governance, report_id=approved(world).id)
    approved(world, facts=facts_with(audit_date=date(2026, 2, 1)))
    approved(world, "analyst")
    assert len(told(world.governance)) == 1

    newer = attested(world, facts=facts_with(audit_date=date(2026, 4, 1)))
    assert "the posted summary is out of date" in told(world.governance)[0]
    decide(approve_report, world.legal, newer)
    assert "not yet posted" in told(world.governance)[0]


def test_open_investigations_go_into_an_internal_assessment_which_auditors_cannot_open(world):
    case = breach(world.system)

    audit, internal = drafted(world), drafted(world, "analyst")

    assert read_snapshot(audit).facts.findings == ()
    [finding] = read_snapshot(internal).facts.findings
    assert (finding.title, finding.due) == (f"Investigation 1: {case.title}", case.due_on)
    with pytest.raises(Http404):
        get_report(world.auditor, internal.id)
