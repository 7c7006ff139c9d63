from datetime import date

import pytest

from compliance.notices.models import Notice
from compliance.register.selectors.ll144 import list_postings
from compliance.register.services.candidates import answer_request, receive_request
from compliance.register.services.ll144 import end_posting
from evenhand.errors import InputError
from evenhand_site.web.register.reminders import remind
from reports.models import Report
from reports.services.drafting import withdraw_report
from reports.services.publication import publish_report, unpublish_report
from tests.support import register as made
from tests.support.register import COVERED, days_from_now, standing

NOT_A_MODEL = {"learned": False}


def obstacles(world):
    return " ".join(standing(world).obstacles)


def told(words):
    return Notice.objects.filter(text__contains=words).count()


def request(world, reference="HR-1", days_ago=0):
    return receive_request(
        actor=world.analyst,
        system_id=world.system.id,
        reference=reference,
        received_on=days_from_now(-days_ago),
    )


def test_a_decision_with_an_open_test_is_refused(world):
    with pytest.raises(InputError, match="office in New York City"):
        made.decided(world, {id: True for id in COVERED if id != "city_office"})

    assert standing(world).use == "undecided"


@pytest.mark.parametrize(
    ("answers", "before", "after"),
    [(NOT_A_MODEL, "not_covered", "undecided"), (COVERED, "may_not_be_used", "may_not_be_used")],
)
def test_a_material_change_ends_a_clearance_but_not_a_duty(world, answers, before, after):
    made.decided(world, answers)
    assert standing(world).use == before

    made.edited(world, places="New York City")

    assert (standing(world).use, standing(world).needs_reassessment) == (after, True)


def test_a_summary_counts_only_while_published_and_on_the_careers_site(world):
    report = made.cleared(world)
    assert standing(world).use == "may_be_used"

    unpublish_report(actor=world.governance, report_id=report.id, reason="By mistake.")
    assert "is not posted" in obstacles(world)
    publish_report(actor=world.governance, report_id=report.id)
    assert standing(world).use == "may_be_used"

    posting = list_postings(world.viewer, world.system.id).get(kind="summary")
    end_posting(actor=world.legal, system_id=world.system.id, posting_id=posting.id)
    assert "is not posted" in obstacles(world)


def test_neither_an_internal_assessment_nor_a_withdrawn_audit_counts(world):
    report = made.cleared(world)
    made.audited_today(world, "analyst")

    withdraw_report(actor=world.auditor, report_id=report.id, reason="Wrong file.")

    assert "No independent bias audit" in obstacles(world)


def test_reminders_come_once_at_each_stage_before_the_audit_lapses(world, monkeypatch):
    made.cleared(world)

    counts = []
    for days in (0, 280, 1, 70, 16):
        made.let_days_pass(monkeypatch, days)
        remind()
        counts.append(told("Complete a new bias audit"))

    # 365 or 366 days to go, then about 85, 84, 14, and past it.
    assert counts == [0, 1, 1, 2, 3]
    assert told("may not be used today. A new audit is needed") == 1


def test_a_retired_tool_keeps_its_summary_posted_for_six_months(world, monkeypatch):
    report = made.cleared(world)
    made.edited(world, lifecycle="retired", last_used_on=days_from_now(0))
    unpublish_report(actor=world.governance, report_id=report.id, reason="Retired.")

    made.let_days_pass(monkeypatch, 180)
    assert "must be through" in obstacles(world)
    made.let_days_pass(monkeypatch, 5)
    assert (standing(world).use, obstacles(world)) == ("retired", "")


def test_a_notice_counts_only_once_it_is_recorded_as_given(world):
    made.decided(world)
    made.drafted_notice(world, days_from_now(-30))
    with pytest.raises(InputError, match="still to come"):
        made.noticed(world, days_from_now(1))
    assert "No notice" in obstacles(world)

    made.noticed(world, days_from_now(0))

    assert "notice period is still running" in obstacles(world)


def test_the_notice_states_the_tenth_business_day(world):
    # March 2 to 13, 2026 holds two whole working weeks, with no holiday.
    notice = made.noticed(world, date(2026, 2, 27))

    page = world.client("viewer").get(world.url("register:notice", world.system.id, notice.id))

    assert "will not be used to assess you before March 13, 2026" in page.text


@pytest.mark.parametrize("reference", ["Pat Example", "pat1@example.com", "Example"])
def test_a_request_cannot_name_a_person(world, reference):
    with pytest.raises(InputError, match="ticket number"):
        request(world, reference)


def test_a_request_is_overdue_after_thirty_days_until_it_is_answered(world):
    made.decided(world)
    late = request(world, days_ago=31)
    client, url = world.client("viewer"), world.url("register:ll144", world.system.id)
    assert "a data request is overdue" in client.get(url).text

    answer_request(
        actor=world.analyst,
        system_id=world.system.id,
        request_id=late.id,
        answered_on=days_from_now(0),
        answer="provided",
    )

    assert "Answered late" in client.get(url).text
    assert standing(world).deadlines == ()


def test_the_pages_work_out_penalties_and_fines(world):
    client = world.client("legal")
    days = {"days_of_use": 10, "missed_notices": 0, "missed_on_first_day": 0}

    penalties = client.get(world.url("register:penalties", world.system.id), days)
    size = {"turnover": 10**9, "size": "large"}
    fines = client.get(world.url("register:fines", world.system.id), size)

    assert "$4,500 to $14,000" in penalties.text  # 9 × 500, and 500 + 9 × 1,500
    assert "€70,000,000" in fines.text  # 7% of a billion


def test_an_audit_with_a_mistyped_year_counts_for_nothing_and_breaks_no_page(world):
    made.decided(world)
    Report.objects.filter(id=made.audited_today(world).id).update(audit_date=date(1926, 3, 1))

    for url in (world.url("home"), world.url("register:ll144", world.system.id)):
        assert "No independent bias audit" in world.client("viewer").get(url).text
