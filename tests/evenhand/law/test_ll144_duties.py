from datetime import date, timedelta

import holidays
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from evenhand.errors import InputError
from evenhand.law.ll144_duties import clocks
from evenhand.law.ll144_duties.applicability import decide, scope_questions
from evenhand.law.ll144_duties.notice import DataDisclosure, NoticeFacts, write_notice
from evenhand.law.ll144_duties.penalties import penalty_range
from evenhand.law.ll144_duties.status import BiasAudit, DataRequest, ToolFacts, tool_status

TODAY = date(2027, 1, 2)
SEEDED = settings(derandomize=True, max_examples=60, deadline=None, database=None)
NEEDED = ("learned", "simplified_output", "overrules", "hiring_or_promotion", "city_office")
AUDIT = BiasAudit(audited_on=date(2026, 3, 10), summary_posted_on=date(2026, 3, 12))
READY = ToolFacts(
    decision="applies",
    audits=(AUDIT,),
    notice_given_on=date(2026, 3, 2),
    data_policy_posted_on=date(2026, 3, 2),
)
NOTICE = NoticeFacts(
    employer="Example Co.",
    tool="Sorter",
    audience="candidates",
    assesses=("typing speed", "years of experience"),
    contact="jobs@example.com",
    data=DataDisclosure(collected="Résumés.", source="You.", retention="Two years."),
)


def status(on=TODAY, **changes):
    return tool_status(replace(READY, **changes), on=on)


def missing(on=TODAY, **changes):
    return [each.id for each in status(on, **changes).missing]


def test_the_law_applies_when_all_five_tests_are_met():
    result = decide(dict.fromkeys(NEEDED, True), on=TODAY)

    assert (result.decision, len(result.reasons), result.open_questions) == ("applies", 5, ())


@pytest.mark.parametrize("id", NEEDED)
def test_one_unmet_test_is_enough_and_one_open_test_is_not(id):
    answers = {each: each in NEEDED for each in scope_questions()}
    unmet = decide(answers | {id: False}, on=TODAY)
    del answers[id]
    undecided = decide(answers, on=TODAY)

    assert (unmet.decision, len(unmet.reasons)) == ("does_not_apply", 1)
    assert (undecided.decision, undecided.open_questions) == ("incomplete", (id,))


@pytest.mark.parametrize(
    ("clock", "start", "end"),
    [
        (clocks.audit_current_through, "2027-03-01", "2028-03-01"),  # 366 days
        (clocks.audit_current_through, "2028-02-29", "2029-02-28"),
        (clocks.audit_current_through, "2027-02-28", "2028-02-28"),
        (clocks.keep_posted_through, "2027-01-15", "2027-07-15"),
        (clocks.keep_posted_through, "2027-08-31", "2028-02-29"),
        (clocks.answer_request_by, "2027-01-31", "2027-03-02"),
        (clocks.earliest_use, "2027-03-01", "2027-03-15"),  # Monday to Monday
        (clocks.earliest_use, "2027-03-06", "2027-03-19"),  # from a Saturday
        (clocks.earliest_use, "2027-01-04", "2027-01-19"),  # Martin Luther King Jr. Day
        (clocks.earliest_use, "2027-02-08", "2027-02-24"),  # Lincoln's and Washington's birthdays
        (clocks.earliest_use, "2026-12-21", "2027-01-06"),  # Christmas and New Year
        (clocks.earliest_use, "2027-12-20", "2028-01-05"),  # both observed on a Friday
    ],
)
def test_periods_end_where_a_calendar_says(clock, start, end):
    assert clock(date.fromisoformat(start)) == date.fromisoformat(end)


@SEEDED
@given(st.dates(date(2023, 1, 1), date(2040, 1, 1)))
def test_the_latest_notice_is_in_time_and_the_next_day_is_not(use_on):
    last = clocks.latest_notice(use_on)

    assert clocks.earliest_use(last) <= use_on < clocks.earliest_use(last + timedelta(days=1))


@SEEDED
@given(st.dates(date(2023, 1, 1), date(2040, 1, 1)))
def test_business_days_agree_with_the_holidays_package(notice_on):
    calendar = holidays.country_holidays("US", subdiv="NY")

    assert clocks.earliest_use(notice_on) == calendar.get_nth_working_day(notice_on, 10)


def test_a_mistyped_year_is_refused():
    with pytest.raises(InputError, match="Check the year"):
        clocks.audit_current_through(date(9999, 1, 1))


def test_a_tool_may_be_used_on_the_audits_anniversary_and_not_after():
    last, late = status(date(2027, 3, 10)), status(date(2027, 3, 11))

    assert (last.state, last.headline, last.missing) == ("may_be_used", "May be used today", ())
    assert (late.state, late.missing[0].id) == ("may_not_be_used", "audit_expired")
    assert [(each.due, each.overdue) for each in (*last.deadlines, *late.deadlines)] == [
        (date(2027, 3, 10), False),
        (date(2027, 3, 10), True),
    ]


def test_everything_missing_is_named_with_deadlines_for_a_planned_launch():
    result = tool_status(ToolFacts(decision="applies", first_use=date(2027, 3, 15)), on=TODAY)

    assert [each.id for each in result.missing] == [
        "no_audit",
        "summary",
        "no_notice",
        "data_policy",
    ]
    assert [(each.kind, each.due) for each in result.deadlines] == [
        ("notice", date(2027, 3, 1)),
        ("audit", date(2027, 3, 15)),
        ("summary", date(2027, 3, 15)),
    ]


def test_use_waits_for_the_notice_period():
    assert missing(date(2026, 3, 13)) == ["notice_period"]
    assert missing(date(2026, 3, 16)) == []


def test_a_new_audit_needs_its_own_summary_and_a_future_one_does_not_count():
    audits = (AUDIT, BiasAudit(audited_on=date(2027, 4, 1)))

    assert missing(date(2027, 3, 31), audits=audits) == ["audit_expired"]
    assert missing(date(2027, 4, 1), audits=audits) == ["summary"]


def test_the_summary_stays_up_for_six_months_after_last_use():
    retired = {"last_use": date(2026, 7, 2)}
    removed = {"audits": (replace(AUDIT, summary_removed_on=date(2026, 12, 1)),)}

    assert (status(**retired).state, missing(**retired)) == ("retired", [])
    assert [(each.kind, each.due) for each in status(**retired).deadlines] == [
        ("keep_posted", TODAY)
    ]
    assert missing(**removed) == missing(**retired, **removed) == ["summary"]
    assert missing(date(2027, 1, 3), **retired, **removed) == []


def test_a_data_request_is_overdue_on_its_thirty_first_day():
    requests = (
        DataRequest(reference="a", received_on=date(2026, 12, 2)),
        DataRequest(reference="b", received_on=date(2026, 12, 3)),
        DataRequest(reference="c", received_on=date(2026, 12, 1), answered_on=date(2026, 12, 9)),
    )
    result = status(requests=requests)

    open_requests = [(each.reference, each.overdue) for each in result.deadlines if each.reference]
    assert open_requests == [("a", True), ("b", False)]
    assert result.headline == "May be used today; a data request is overdue"


def test_dates_in_an_impossible_order_are_refused():
    eve = TODAY - timedelta(days=1)

    with pytest.raises(InputError, match="predate its audit"):
        BiasAudit(audited_on=TODAY, summary_posted_on=eve)
    with pytest.raises(InputError, match="before first use"):
        ToolFacts(decision="applies", first_use=TODAY, last_use=eve)


def test_an_undecided_tool_is_never_cleared():
    assert status(decision="incomplete").state == "undecided"
    assert status(decision="does_not_apply").state == "not_covered"


def test_the_law_starts_in_2023():
    assert status(date(2022, 12, 31)).state == "not_covered"
    assert status(date(2023, 1, 1)).state == "may_not_be_used"


def test_the_notice_states_what_the_law_lists():
    notice = write_notice(NOTICE, given_on=date(2027, 1, 4))

    for required in (
        "automated employment decision tool",
        "typing speed; years of experience",
        "alternative selection process",
        "jobs@example.com",
        "Two years.",
        "January 19, 2027",
    ):
        assert required in notice.text
    assert "does not define “business day”" in notice.guidance[-1]


def test_a_notice_cannot_leave_out_what_is_assessed():
    with pytest.raises(InputError, match="qualifications and characteristics"):
        write_notice(replace(NOTICE, assesses=(" ",)), given_on=TODAY)


@pytest.mark.parametrize(
    ("facts", "least", "most"),
    [
        ({"days_of_use": 0}, 0, 0),
        ({"days_of_use": 1}, 0, 500),
        ({"days_of_use": 30}, 29 * 500, 500 + 29 * 1500),
        ({"days_of_use": 2, "earlier_violation": True}, 1000, 3000),
        ({"days_of_use": 0, "missed_notices": 3}, 1000, 3500),
        ({"days_of_use": 2, "missed_notices": 10, "missed_on_first_day": 4}, 3500, 2500 + 10_500),
    ],
)
def test_penalties_are_lower_on_the_first_day(facts, least, most):
    result = penalty_range(**facts, on=TODAY)

    assert (result.least_dollars, result.most_dollars) == (least, most)


@pytest.mark.parametrize("facts", [{"missed_notices": -1}, {"missed_on_first_day": 1}])
def test_impossible_counts_are_refused(facts):
    with pytest.raises(InputError):
        penalty_range(days_of_use=1, **facts, on=TODAY)
