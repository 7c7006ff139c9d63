from datetime import date

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from icalendar import Calendar

from compliance.register.services.candidates import receive_request
from compliance.services import register_system
from evenhand_site.web.register.board import board_for
from tests.support import register as made

PAGES = ("home", "systems:list", "calendar:list")


def add_busy_system(world, number):
    world.system = register_system(actor=world.owner, name=f"Tool {number}", purpose="Ranks.")
    made.decided(world)
    made.signed(world, made.answered(world))
    made.evidence_for(world, current_through=made.days_from_now(number))
    made.noticed(world, made.days_from_now(-number))
    made.posted(world)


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
