"""From an upload to results, in Chromium, against the real server and its worker."""

import pytest
from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.audits import applicants
from tests.support.browser import assert_accessible, sign_in
from tests.support.server import installation

WAIT = {"timeout": 60_000}
SET_UP = """
from compliance.accounts.access import actor_for
from compliance.accounts.models import Organization, User
from compliance.accounts.services.members import admit_member
from compliance.services import register_system
org = Organization.objects.create(name="Acme", slug="acme")
user = User.objects.create_user("pat@example.com", "Pat Example", {password!r})
admit_member(org=org, user=user, role="governance")
register_system(actor=actor_for(user, "acme"), name="Resume Ranker", purpose="Ranks applicants.")
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with installation(tmp_path_factory.mktemp("site")) as empty:
        empty.serve().python(SET_UP.format(password=PASSWORD))
        yield empty


def start(page, site):
    sign_in(page, site, "pat@example.com", PASSWORD)
    page.get_by_role("link", name="Audits", exact=True).click()
    page.get_by_role("link", name="Start an internal assessment").click()
    export = {"name": "applicants.csv", "mimeType": "text/csv", "buffer": applicants()}
    page.get_by_label("Everyone the tool assessed").set_input_files(export)


def press(page, button, then):
    page.get_by_role("button", name=button).click()
    expect(page.get_by_text(then).first).to_be_visible(**WAIT)


def decide(page):
    for value, meaning in (("Advanced", "Favorable"), ("Rejected", "Unfavorable")):
        page.get_by_role("radiogroup", name=value).get_by_label(meaning, exact=True).check()


@pytest.mark.parametrize("width", [1280, 390])
def test_an_export_becomes_results_on_accessible_pages(site, new_page, width):
    page = new_page(viewport={"width": width, "height": 900})
    start(page, site)
    assert_accessible(page)
    press(page, "Continue", then="Who people are")
    page.get_by_text("More about people").click()
    assert_accessible(page)
    press(page, "Continue", then="Value in the file")
    decide(page)
    assert_accessible(page)
    press(page, "Make judgment calls first", then="Categories under 2%")
    assert_accessible(page)
    press(page, "Save and run the audit", then="Lowest impact ratio")

    sex = page.get_by_role("table", name="Sex", exact=True).first
    expect(sex.get_by_role("row", name="Female")).to_contain_text("0.500")
    assert_accessible(page)


def test_it_all_works_without_javascript(site, new_page):
    page = new_page(java_script_enabled=False)
    start(page, site)
    press(page, "Continue", then="Who people are")
    press(page, "Continue", then="Value in the file")
    decide(page)
    press(page, "Confirm and run the audit", then="Lowest impact ratio")


def test_an_upload_shows_its_progress_and_survives_a_dropped_connection(site, new_page):
    page, held = new_page(), []
    start(page, site)
    page.route("**/audits/new/", lambda route: held.append(route), times=1)

    with page.expect_request("**/audits/new/"):
        page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("progressbar", name="Upload")).to_be_visible()
    held[0].abort()

    expect(page.get_by_role("alert")).to_contain_text("The upload was cut off")
    page.get_by_label("Name of this audit").fill(" ")
    press(page, "Continue", then="Give this audit a name")
    page.get_by_label("Name of this audit").fill("Spring")
    press(page, "Continue", then="Who people are")
