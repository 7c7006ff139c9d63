from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from compliance.flow import IllegalTransition
from compliance.notices.selectors import my_notices
from evenhand.errors import InputError
from reports.dossiers.selectors.records import deadlines
from reports.dossiers.services import incidents
from reports.dossiers.services.reminders import remind
from tests.support.dossiers import account, incident, risk


def told(actor):
    return [receipt.notice.text for receipt in my_notices(actor)]


@pytest.mark.parametrize(
    ("kinds", "status"),
    [
        (["health"], "12 days left"),
        (["health", "death"], "7 days left"),
        (["death", "widespread_infringement"], "1 day overdue"),
    ],
)
def test_the_shortest_limit_runs_from_the_day_of_awareness(world, kinds, status):
    assert incident(world, kinds=kinds, days_ago=3).status == status


def test_an_incident_needs_a_likely_day_and_a_kind(world):
    with pytest.raises(InputError, match="future"):
        incident(world, days_ago=-1)
    with pytest.raises(InputError, match="Check the year"):
        incident(world, days_ago=730_000)
    with pytest.raises(InputError, match="what kind"):
        incident(world, kinds=[])


def test_reminders_come_once_at_each_stage_and_stop_with_the_report(world, monkeypatch):
    opened, start = incident(world), timezone.now()
    for day in range(18):
        monkeypatch.setattr(timezone, "now", lambda day=day: start + timedelta(days=day))
        remind()

    stages = [text.rpartition("(")[2] for text in reversed(told(world.legal))]
    assert stages == [
        *(f"{days} days left)." for days in (15, 7, 3)),
        *("1 day left).", "due today).", "1 day overdue)."),
    ]
    assert not any(opened.title in text for text in told(world.legal))

    late = incidents.report_incident(
        actor=world.legal, incident_id=opened.id, reported_on=timezone.localdate(), reported_to="AP"
    )
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=40))
    remind()
    assert (late.status, len(told(world.legal))) == ("Reported, late", 6)


def test_only_those_who_decide_can_stop_or_put_off_the_clock(world):
    opened = incident(world, days_ago=5)
    step = {"incident_id": opened.id}
    with pytest.raises(InputError, match="puts off the limit"):
        incidents.correct_incident(actor=world.analyst, **step, **account(world))
    with pytest.raises(PermissionDenied):
        incidents.dismiss_incident(actor=world.analyst, **step, conclusion="Minor.")
    with pytest.raises(IllegalTransition):
        incidents.close_incident(actor=world.analyst, **step, conclusion="Fixed.")

    incidents.dismiss_incident(actor=world.legal, **step, conclusion="No causal link.")
    assert deadlines(world.viewer) == []
    assert incidents.reopen_incident(actor=world.analyst, **step).status == "10 days left"


def test_the_calendar_gets_limits_and_reviews_in_order(world, foreign):
    noted, opened = risk(world), incident(world)
    risk(world, state="retired")

    assert [one.row for one in deadlines(world.viewer)] == [opened, noted]
    assert deadlines(foreign.viewer) == []
    with pytest.raises(PermissionDenied):
        deadlines(world.auditor)


def test_accepting_a_risk_is_a_decision_that_an_analysts_edit_undoes(world):
    with pytest.raises(PermissionDenied):
        risk(world, "analyst", state="accepted", residual=1)
    with pytest.raises(InputError, match="Rate the residual"):
        risk(world, state="accepted")
    accepted = risk(world, state="accepted", residual=1)

    assert risk(world, "analyst", risk_id=accepted.id, seen_version=1, residual=3).state == "open"


def test_a_risks_owner_is_a_member_and_is_reminded_once(world, foreign):
    with pytest.raises(InputError, match="member"):
        risk(world, owner=foreign.analyst.user)
    risk(world, review_on=timezone.localdate())

    remind()
    remind()

    assert len(told(world.analyst)) == 1
