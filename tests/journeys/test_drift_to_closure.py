"""A governance lead, in a browser on a real server, from a drifting batch to a closed case."""

import re

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.browser import assert_accessible, sign_in
from tests.support.monitoring import csv, rows, week

PATIENCE = 60_000
AUDITED_SYSTEM = """
from tests.support.accounts import build_world
from tests.support.monitoring import audit_and_set_policy
audit_and_set_policy(build_world("acme"))
"""


def click(page, name, role="link"):
    page.get_by_role("main").get_by_role(role, name=name).first.click()


def shows(page, text):
    expect(page.get_by_role("main").get_by_text(text).first).to_be_visible(timeout=PATIENCE)


def send(page, tab, name, lines):
    page.goto(tab)
    click(page, "Send a batch")
    file = {"name": name, "mimeType": "text/csv", "buffer": csv(lines)}
    page.locator("[type=file]").set_input_files(file)
    click(page, "Send", "button")


def test_a_drifting_batch_leads_to_an_alert_a_decision_a_retest_and_closure(
    server, new_page, pytestconfig
):
    server.python(f"import sys; sys.path.append({str(pytestconfig.rootpath)!r})\n{AUDITED_SYSTEM}")
    page = new_page()
    page.set_default_timeout(PATIENCE)
    sign_in(page, server, "governance@acme.example", PASSWORD)

    page.get_by_role("navigation", name="Main").get_by_role("link", name="Monitoring").click()
    click(page, "Set up a monitor for Resume Ranker")
    click(page, "Start monitoring", "button")
    shows(page, "No data yet")
    shows(page, "Overdue")
    tab = page.url

    # Half of men advance throughout. Women go from a half to a quarter, and more of them apply.
    steady = [line for ago in (6, 5, 4) for line in rows(week(ago).end, women=490 + ago)]
    drifting = rows(week(3).end, women=250)
    send(page, tab, "drifting.csv", [*steady, *drifting, *drifting[:1000], *drifting[:1000]])
    shows(page, "A guardrail is outside its limit")
    click(page, "See the monitor")
    shows(page, "a ratio of 0.500 against Male")
    shows(page, re.compile(r"Female went from 50.0% to 75.0%|Male went from 50.0% to 25.0%"))
    assert_accessible(page)

    page.goto(f"{server.url}/o/acme/notices/")
    shows(page, "This blocks a release.")
    click(page, re.compile("^Investigation 1"))
    case = page.url
    shows(page, "What changed since the baseline")
    click(page, "Record the cause")
    page.get_by_label("Decision policy").check()
    page.get_by_label("What shows it").fill("A new screening question was added.")
    click(page, "Record the cause", "button")
    click(page, "Record the remedy")
    page.get_by_label("What was changed").fill("The question was removed.")
    page.get_by_label("In effect from").fill(str(week(2).start))
    click(page, "Record the remedy", "button")
    shows(page, "Retest on new data")

    # The retest brings a label that the mapping has not met, and nothing closes until it is placed.
    send(page, tab, "retest.csv", [*rows(week(1).end), f"Female,On hold,{week(1).end}"])
    shows(page, "Why it was not counted")
    assert_accessible(page)
    assert server.query("SELECT state FROM cases_case") == [("awaiting_retest",)]
    page.get_by_label("“On hold” in column “Decision” counts as").select_option("Not assessed")
    click(page, "Save and try again", "button")
    shows(page, "Every guardrail is within its limit.")

    page.goto(case)
    shows(page, "Closed by a retest")
    page.goto(tab)
    shows(page, "Every guardrail is within its limit.")
    expect(page.get_by_text("Open investigations")).to_have_count(0)
