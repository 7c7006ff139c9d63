"""From a drifting batch to a closed investigation, in Chromium, against the real server."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.browser import assert_accessible, sign_in
from tests.support.monitoring import csv, days_ago, rows
from tests.support.server import installation, wait_for

SET_UP = """
import sys
sys.path.insert(0, {root!r})
from django.db import transaction
from tests.support.accounts import build_world
from tests.support.monitoring import new_monitor
with transaction.atomic():
    world = build_world("acme")
    print(world.url("monitoring:send", new_monitor(world).id))
"""


@pytest.fixture
def site(tmp_path):
    with installation(tmp_path) as empty:
        send_path = empty.serve().python(SET_UP.format(root=str(Path(__file__).parents[3])))
        yield empty, empty.url + send_path


def send(page, site, lines, until):
    server, url = site
    page.goto(url)
    batch = {"name": "week.csv", "mimeType": "text/csv", "buffer": csv(lines)}
    page.get_by_label("The newest decisions").set_input_files(batch)
    page.get_by_role("button", name="Send").click()
    wait_for(lambda: server.query("SELECT state FROM cases_case") == [(until,)], f"a case {until}")
    expect(page.get_by_role("heading", name="Where the monitor stands")).to_be_visible()
    expect(page.locator("[data-job]")).to_have_count(0)


def step(page, link, fields, button=None):
    page.get_by_role("link", name=link).click()
    for label, text in fields.items():
        page.get_by_label(label).check() if text is True else page.get_by_label(label).fill(text)
    page.get_by_role("button", name=button or link).click()


def test_a_drifting_batch_is_alerted_investigated_remedied_retested_and_closed(site, new_page):
    server, lead, counsel = site[0], new_page(), new_page()
    sign_in(lead, server, "governance@acme.example", PASSWORD)
    sign_in(counsel, server, "legal@acme.example", PASSWORD)

    send(lead, site, rows(days_ago(21), women=250), until="open")
    lead.get_by_role("link", name="Notices").first.click()
    lead.get_by_text("Investigation 1, Resume Ranker").click()
    expect(lead.locator("#evidence")).to_contain_text("a ratio of 0.500 against Male")
    assert_accessible(lead)
    case_url = lead.url

    step(lead, "Record the cause", {"Model:": True, "What shows it": "It began with version 2.1."})
    proposal = {"Reason": "A fix takes time.", "Last day": str(days_ago(-30))}
    step(lead, "Propose accepting the risk", proposal)
    expect(lead.get_by_role("link", name="Accept the risk")).to_have_count(0)

    counsel.goto(case_url)
    step(counsel, "Decline", {"Reason": "Roll it back."}, "Set the proposal aside")
    counsel.get_by_role("link", name="Counsel’s notes").click()
    expect(counsel.get_by_text("A label alone creates no privilege.")).to_be_visible()
    counsel.get_by_role("button", name="Keep notes on this case").click()
    counsel.get_by_label("Add a note").fill("Ask the vendor for its logs.")
    counsel.get_by_role("button", name="Add the note").click()
    expect(counsel.get_by_role("listitem").filter(has_text="for its logs")).to_be_visible()

    lead.reload()
    remedy = {"What was changed": "Rolled back.", "In effect from": str(days_ago(14))}
    step(lead, "Record the remedy", remedy)
    expect(lead.get_by_role("heading", name="Retest on new data")).to_be_visible()
    send(lead, site, rows(days_ago(7)), until="resolved")

    lead.goto(case_url)
    expect(lead.get_by_role("heading", name="Closed by a retest")).to_be_visible()
    expect(lead.get_by_text("for its logs")).to_have_count(0)
    step(lead, "Export a signed PDF", {"Your password": PASSWORD}, "Sign the record")
    expect(lead.get_by_role("link", name="investigation-1-signed.pdf")).to_be_visible()
