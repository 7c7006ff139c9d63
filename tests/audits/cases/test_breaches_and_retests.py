from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from audits.cases.models import Case, Severity
from audits.cases.selectors.cases import my_work, open_cases
from audits.cases.services import decisions
from audits.cases.services.reminders import remind_overdue
from audits.cases.services.signals import report_breach
from compliance.accounts.models import Membership
from compliance.notices.models import Notice
from evenhand.errors import InputError
from evenhand.presentation.blocks import Paragraph
from tests.support.accounts import build_world
from tests.support.cases import (
    EVEN,
    GAP,
    accepted,
    breach,
    diagnosed,
    finding,
    new_data,
    proposed,
    remedied,
    state_of,
    within,
)
from tests.support.races import race

YESTERDAY = timezone.localdate() - timedelta(days=1)


def test_every_cell_and_every_repeat_of_a_breach_share_one_case_and_one_notice(world):
    source = new_data()
    case = breach(world.system, GAP | {"Non-binary": (250, 1000)}, source)
    breach(world.system, source=source)
    breach(world.system)

    assert Case.objects.get() == case
    assert {category for _, category in case.groups} == {"Women", "Non-binary"}
    assert case.measurements.count() == 2
    assert Notice.objects.count() == 1


def test_another_guardrail_or_system_has_a_case_of_its_own(world):
    cases = [
        breach(world.system),
        breach(world.system, name="stricter", mandatory=True),
        breach(world.other_system),
    ]

    assert [case.number for case in cases] == [1, 2, 3]
    assert list(open_cases(world.viewer, world.system.id)) == [cases[1], cases[0]]
    assert cases[1].severity == Severity.HIGH
    assert not open_cases(world.auditor)


def test_the_database_refuses_a_second_case_for_a_fingerprint(world):
    twin = breach(world.system)
    twin.id, twin.number = None, 2

    with pytest.raises(IntegrityError), transaction.atomic():
        twin.save()


def test_a_callers_evidence_follows_the_gathered_evidence(world):
    own = Paragraph(text="The mix of jobs changed in May.")

    case = report_breach(
        system=world.system, finding=finding(GAP), source=new_data(), evidence=[own]
    )

    measurement = case.measurements.get()
    assert measurement.evidence[-1] == own
    assert "a ratio of 0.600 against Men" in measurement.summary


def test_new_data_within_the_limit_closes_a_case_only_after_a_remedy(world):
    case = diagnosed(world, breach(world.system))
    assert within(world.system) is None

    remedied(world, case)

    assert within(world.system) == case
    assert state_of(case) == "resolved"
    assert "Women at 1.000" in case.closing_note


@pytest.mark.parametrize(
    ("tallies", "source", "keys", "reason"),
    [
        (EVEN, {"digests": ("first", "other")}, {}, "needs new data"),
        (EVEN, {"received_at": timezone.now() - timedelta(days=9)}, {}, "Newer data"),
        (EVEN, {"first_date": YESTERDAY}, {}, "before the remedy"),
        (EVEN, {"first_date": None}, {}, "no dates"),
        ({"Men": (5, 10), "Women": (5, 10)}, {}, {}, "does not show"),
        ({"Men": (500, 1000), "Others": (500, 1000)}, {}, {}, "Women"),
        (GAP, {}, {"ratio_at_least": "0.5"}, "limit that was breached"),
        (GAP, {}, {"gap_at_most": "0.5"}, "something other"),
    ],
    ids=["same", "old file", "old rows", "undated", "too few", "group gone", "eased", "swapped"],
)
def test_what_does_not_count_as_a_retest_says_why(world, tallies, source, keys, reason):
    first = new_data(digests=("first",), first_date=YESTERDAY)
    case = remedied(world, breach(world.system, source=first))

    assert within(world.system, tallies, new_data(**source), **keys) is None

    assert state_of(case) == "awaiting_retest"
    assert reason in case.events.latest("number").note


def test_data_that_arrived_between_breach_and_remedy_is_no_retest(world):
    case, early = breach(world.system), new_data()
    remedied(world, case)

    assert within(world.system, source=early) is None


def test_a_gap_after_the_remedy_asks_for_another_but_one_from_before_it_does_not(world):
    case = remedied(world, breach(world.system))

    breach(world.system, source=new_data(first_date=YESTERDAY))
    assert state_of(case) == "awaiting_retest"

    breach(world.system)
    assert (state_of(case), case.remedy) == ("diagnosed", "")
    assert within(world.system) is None


@pytest.mark.parametrize("closed", ["resolved", "dismissed"])
def test_a_fresh_breach_reopens_a_closed_case_but_the_old_file_does_not(world, closed):
    case = remedied(world, breach(world.system, source=new_data(digests=("first",))))
    if closed == "resolved":
        within(world.system)
    else:
        decisions.dismiss_case(actor=world.governance, case_id=case.id, reason="Miscoded.")

    breach(world.system, source=new_data(digests=("first",)))
    assert state_of(case) == closed

    breach(world.system)
    assert (state_of(case), case.cause, case.remedied_at) == ("open", "", None)


@pytest.mark.parametrize(
    ("tallies", "keys", "state"),
    [
        ({"Men": (500, 1000), "Women": (295, 1000)}, {}, "accepted"),
        ({"Men": (500, 1000), "Women": (150, 1000)}, {}, "open"),
        (GAP | {"Non-binary": (300, 1000)}, {}, "open"),
        (GAP, {"mandatory": True}, "open"),
    ],
    ids=["the same gap", "twice the gap", "another group", "now mandatory"],
)
def test_an_acceptance_covers_only_the_gap_that_was_accepted(world, tallies, keys, state):
    case = accepted(world, breach(world.system))

    breach(world.system, tallies, **keys)

    assert state_of(case) == state


def test_a_graver_gap_sets_a_proposal_aside(world):
    case = proposed(world, breach(world.system))

    breach(world.system, mandatory=True)

    assert (state_of(case), case.proposed_by) == ("diagnosed", None)


def test_an_acceptance_holds_through_its_last_day_and_then_reopens(world):
    case = accepted(world, breach(world.system))

    for last_day, state in [(timezone.localdate(), "accepted"), (YESTERDAY, "open")]:
        Case.objects.update(accepted_until=last_day)
        decisions.expire_acceptances()
        assert state_of(case) == state


def test_an_overdue_case_is_announced_once(world):
    breach(world.system)
    remind_overdue()
    Case.objects.update(due_on=YESTERDAY)

    remind_overdue()
    remind_overdue()

    assert Notice.objects.filter(text__contains="overdue").count() == 1


def test_my_work_has_my_cases_and_what_i_must_decide(world):
    unowned, waiting = breach(world.system), proposed(world, breach(world.other_system))

    assert list(my_work(world.governance)) == [unowned]
    assert list(my_work(world.legal)) == list(my_work(world.analyst)) == [waiting]
    assert not my_work(world.viewer)


def test_a_case_whose_owner_has_left_goes_back_to_the_leads(world):
    case = diagnosed(world, breach(world.system))
    assert not my_work(world.governance)

    Membership.objects.filter(user=case.owner).update(ended_at=timezone.now())

    assert list(my_work(world.governance)) == [case]


@pytest.mark.django_db(transaction=True)
def test_racing_breaches_open_one_case():
    world = build_world("acme")

    cases = race(lambda source: breach(world.system, source=source), [new_data() for _ in "abcd"])

    assert set(cases) == {Case.objects.get()}
    assert cases[0].measurements.count() == 4


def test_backdating_the_remedy_does_not_make_older_data_a_retest(world):
    remedied(world, breach(world.system), applied_on=YESTERDAY - timedelta(days=400))

    assert within(world.system, source=new_data(first_date=YESTERDAY)) is None


def test_making_a_guardrail_mandatory_ends_an_acceptance_without_new_data(world):
    source = new_data()
    case = accepted(world, breach(world.system, source=source))

    breach(world.system, source=source, mandatory=True)

    assert (state_of(case), case.mandatory) == ("open", True)


def test_a_breach_of_an_eased_guardrail_lowers_no_bar(world):
    breach(world.system, mandatory=True)
    case = breach(world.system, ratio_at_least="0.7")

    with pytest.raises(InputError, match="mandatory"):
        proposed(world, case)
    remedied(world, case)
    three_quarters = {"Men": (5000, 10_000), "Women": (3750, 10_000)}
    assert within(world.system, three_quarters, ratio_at_least="0.7") is None


def test_a_stricter_limit_that_the_retest_breaches_reopens_the_case(world):
    case = remedied(world, breach(world.system))
    retest, nine_tenths = new_data(), {"Men": (5000, 10_000), "Women": (4500, 10_000)}
    assert within(world.system, nine_tenths, retest) == case

    breach(world.system, nine_tenths, retest, ratio_at_least="0.95")

    assert (state_of(case), case.guardrail.ratio_at_least) == ("open", "0.95")
