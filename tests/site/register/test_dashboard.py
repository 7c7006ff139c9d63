from datetime import date

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from icalendar import Calendar

from compliance.register.services.candidates import receive_request
from compliance.register.services.classifications import save_answers
from compliance.services import register_system
from evenhand_site.web.register.board import board_for
from tests.support import dossiers, policies
from tests.support import register as made

PAGES = ("home", "systems:list", "calendar:list")


def add_busy_system(world, number):
    world.system = register_system(actor=world.owner, name=f"Tool {number}", purpose="Ranks.")
    made.decided(world)
    made.signed(world, made.answered(world))
    made.evidence_for(world, current_through=made.days_from_now(number))
    made.noticed(world, made.days_from_now(-number))
    made.posted(world)
    dossiers.risk(world)
    dossiers.incident(world)


@pytest.mark.parametrize("stored", [True, False])
def test_pages_take_as_many_queries_for_many_systems_as_for_few(world, stored):
    client = world.client("owner")

    def queries(page):
        cache.clear()
        if stored:
            board_for(world.owner)
        with CaptureQueriesContext(connection) as captured:
            assert client.get(world.url(page)).status_code == 200
        return len(captured)

    add_busy_system(world, 0)
    few = list(map(queries, PAGES))
    for number in range(1, 6):
        add_busy_system(world, number)

    assert list(map(queries, PAGES)) == few


def test_a_board_kept_up_to_date_equals_one_made_afresh(world):
    for step in (made.decided, made.answered, made.evidence_for, made.cleared):
        board_for(world.viewer)
        step(world)
        kept = board_for(world.viewer)
        cache.clear()

        assert kept == board_for(world.viewer)


def test_each_figure_leads_to_the_systems_that_it_counts(world, foreign):
    made.decided(world)
    made.answered(world)
    client = world.client("viewer")

    dashboard = client.get(world.url("home")).context["dashboard"]

    figures = [*dashboard["figures"], *dashboard["uses"], *dashboard["tiers"]]
    assert {one.label: one.count for one in figures if one.count} == {
        "Audits due in 90 days": 1,
        "Classifications to sign": 1,
        "May not be used": 1,
        "Undecided": 1,
        "High risk": 1,
        "Not classified": 1,
    }
    for figure in figures:
        if "/systems/" in figure.url:
            assert len(client.get(figure.url).context["page"]) == figure.count


def test_an_auditor_sees_no_tier_or_status(world):
    made.decided(world)
    made.answered(world)
    client = world.client("auditor")

    for url in (*map(world.url, PAGES[:2]), world.url("systems:detail", world.system.id)):
        text = client.get(url).text
        assert "Resume Ranker" in text
        assert not any(word in text for word in ("High risk", "May not be used", "EU AI Act"))


def test_the_calendar_file_keeps_text_as_text_and_each_event_its_id(world):
    made.edited(world, name="Ranker; A, B\nEND:VEVENT")
    made.decided(world)
    receive_request(
        actor=world.legal, system_id=world.system.id, reference="R1", received_on=date(2026, 3, 1)
    )
    client, url = world.client("viewer"), world.url("calendar:export")

    (first,), (second,) = (Calendar.from_ical(client.get(url).getvalue()).events for _ in "12")

    assert first.start == date(2026, 3, 31)
    assert first["summary"].startswith("Ranker; A, B\nEND:VEVENT: Answer the data request")
    assert first["uid"] == second["uid"]


def test_the_calendar_has_incident_limits_and_risk_reviews(world):
    risk, incident = dossiers.risk(world), dossiers.incident(world, kinds=["death"])
    expected = [
        (made.days_from_now(10), world.url("dossiers:incident", incident.id)),
        (made.days_from_now(30), world.url("dossiers:risk", risk.id)),
    ]
    client = world.client("viewer")

    page = client.get(world.url("calendar:list")).context["page"]
    soonest = client.get(world.url("home")).context["dashboard"]["agenda"]
    events = Calendar.from_ical(client.get(world.url("calendar:export")).getvalue()).events

    assert [(one.due.day, one.path) for one in page] == expected
    assert [(one.due.day, one.path) for one in soonest] == expected
    assert [(one.start, one["url"]) for one in events] == [
        (day, f"http://testserver{path}") for day, path in expected
    ]


def test_a_breach_in_an_audit_counts_until_later_data_lifts_it(world):
    client = world.client("viewer")

    def counted_and_listed():
        figures = client.get(world.url("home")).context["dashboard"]["figures"]
        (tile,) = (one for one in figures if "guardrail" in one.label)
        return tile.count, len(client.get(tile.url).context["page"])

    policies.write_policy(world, policies.rates(action="notify"))
    assert counted_and_listed() == (0, 0)
    policies.run_with(world, 0.2)
    assert counted_and_listed() == (1, 1)
    policies.run_with(world, 0.5, day="2026-06-01")
    assert counted_and_listed() == (0, 0)


def test_what_waits_for_someone_comes_before_what_merely_happened(world):
    made.audited_today(world)
    dossiers.incident(world)

    text = world.client("governance").get(world.url("home")).text

    titles = ("Serious incidents to report", "may be used today</h2>", "Recent reports")
    assert sorted(titles, key=text.index) == list(titles)
    assert text.count("Recent reports") == 1


def test_an_admitted_prohibition_is_not_cleared_while_its_exception_is_open(world):
    def use_after(changes):
        save_answers(
            actor=world.analyst, system_id=world.system.id, roles=["deployer"], changes=changes
        )
        return made.standing(world).use

    made.cleared(world)
    in_scope = {"ai_system": True, "eu_scope": True, "area.exclusions": False}

    assert use_after(in_scope) == "may_be_used"
    assert use_after({"5.1.f": True}) == "undecided"
    assert "open question" in made.standing(world).obstacles[0]
    assert use_after({"5.1.f.exception": False}) == "may_not_be_used"
    tab = world.client("viewer").get(world.url("register:ll144", world.system.id)).text
    assert "May be used today" not in tab
    assert use_after({"5.1.f.exception": True}) == "may_be_used"


def test_retiring_a_prohibited_system_does_not_clear_it_for_its_last_day(world):
    made.cleared(world)
    made.answered(world, (*made.HIRING, "5.1.f"))

    made.edited(world, lifecycle="retired", last_used_on=made.days_from_now(0))

    assert made.standing(world).use == "may_not_be_used"


def test_a_data_request_entered_by_mistake_leaves_only_its_log_entries(world):
    made.decided(world)
    asked = receive_request(
        actor=world.analyst, system_id=world.system.id, reference="R1", received_on=date(2026, 3, 1)
    )
    client, url = (
        world.client("legal"),
        world.url("register:remove_request", world.system.id, asked.id),
    )
    assert url in client.get(world.url("register:ll144", world.system.id)).text
    assert [one.kind for one in made.standing(world).deadlines] == ["data_request"]

    client.post(url)

    assert made.standing(world).deadlines == ()
    log = client.get(world.url("activity:list")).text
    assert "removed the data request of March 1, 2026" in log
