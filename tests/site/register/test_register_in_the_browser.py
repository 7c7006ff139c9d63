"""A governance lead and counsel, in a real browser against a real server."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.browser import assert_accessible, sign_in
from tests.support.server import installation

PRELUDE = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[3])!r})
from compliance.accounts.models import Organization, User
from compliance.models import AISystem
from tests.support.accounts import World, build_world
"""
SIGN_AN_AUDIT = """
from tests.support.register import audited_today
users = {user.email.partition("@")[0]: user for user in User.objects.all()}
world = World(Organization.objects.get(), users, AISystem.objects.get(name="Video Screener"))
world.engage(users["auditor"], world.system)
audited_today(world)
"""
CAREERS = "https://careers.example.com/tools"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with installation(tmp_path_factory.mktemp("register")) as empty:
        empty.serve().python(PRELUDE + "build_world('acme')")
        yield empty


@pytest.fixture
def people(server, new_page):
    pages = new_page(), new_page()
    for page, role in zip(pages, ("governance", "legal"), strict=True):
        sign_in(page, server, f"{role}@acme.example", PASSWORD)
    return pages


def follow(page, *links):
    for link in links:
        page.get_by_role("link", name=link, exact=True).first.click()


def press(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


def answer(page, yes):
    """Yes to the questions with these ids, and no to the others on the page."""
    for choice in page.locator("input[value=no]").all():
        id = choice.get_attribute("name")
        page.locator(f"input[name='{id}'][value={'yes' if id in yes else 'no'}]").check()


def verdict(page):
    return page.locator(".verdict h2")


def test_a_hiring_tool_is_classified_in_two_sittings_and_signed(people):
    lead, counsel = people
    hiring = ("ai_system", "eu_scope", "area.employment", "III.4.a", "profiling")
    follow(lead, "Resume Ranker", "EU AI Act", "Start the questions")
    lead.get_by_label("Deployer").last.check()
    press(lead, "Continue")
    assert_accessible(lead)
    answer(lead, hiring)
    press(lead, "Save and finish later")
    expect(verdict(lead)).to_have_text("Incomplete")

    follow(lead, "Continue the questions")
    asked = ""
    while "/questions/" in lead.url:
        asked += lead.locator("form.questions").inner_text()
        answer(lead, hiring)
        press(lead, "Continue")
    assert "Is it an AI system?" not in asked
    assert "point 4(a)" in asked
    assert "point 5(b)" not in asked
    expect(verdict(lead)).to_have_text("High risk")
    expect(lead.get_by_text("December 2, 2027").first).to_be_visible()
    assert_accessible(lead)

    counsel.goto(lead.url)
    follow(counsel, "Review and sign")
    counsel.get_by_label("Your password").fill("not the password")
    press(counsel, "Sign the classification")
    expect(counsel.get_by_text("That is not your password.")).to_be_visible()
    counsel.get_by_label("Your password").fill(PASSWORD)
    press(counsel, "Sign the classification")
    expect(counsel.get_by_text("Signed by legal")).to_be_visible()
    follow(counsel, "Duties")
    assert_accessible(counsel)


def test_a_tool_goes_from_registration_to_a_posted_summary(server, people):
    lead, counsel = people
    follow(lead, "Systems", "Register a system")
    lead.get_by_label("Name").fill("Video Screener")
    lead.get_by_label("Purpose").fill("Scores recorded interviews.")
    press(lead, "Register system")
    follow(lead, "Local Law 144")
    expect(verdict(lead)).to_contain_text("Not yet decided")

    counsel.goto(lead.url)
    follow(counsel, "Decide whether it applies")
    answer(
        counsel,
        ("learned", "simplified_output", "only_factor", "hiring_or_promotion", "city_office"),
    )
    counsel.get_by_label("What the decision rests on").fill("It alone picks who is hired.")
    press(counsel, "Record the decision")
    expect(verdict(counsel)).to_have_text("May not be used today")

    lead.reload()
    follow(lead, "Write the notice")
    for label in ("Qualifications", "Where people", "Type of data", "Source of", "Retention"):
        lead.get_by_label(label).fill("Made-up text.")
    lead.get_by_label("Date of the notice").fill("2026-03-02")
    press(lead, "Write the text")
    lead.get_by_label("Where or how it was given").fill(CAREERS)
    press(lead, "Record as given")
    follow(lead, "Record the data policy")
    lead.get_by_label("Address on the careers site").fill(CAREERS)
    press(lead, "Record the posting")
    status_page = lead.url

    server.python(PRELUDE + SIGN_AN_AUDIT)
    lead.reload()
    follow(lead, "Open the report")
    lead.get_by_role("link", name="Publish").first.click()
    lead.get_by_role("button", name="Publish").click()
    expect(lead.get_by_label("Public address")).to_be_visible()
    lead.goto(status_page)
    expect(verdict(lead)).to_have_text("May not be used today")
    follow(lead, "Record the summary")
    press(lead, "Record the posting")

    expect(verdict(lead)).to_have_text("May be used today")
    lead.set_viewport_size({"width": 360, "height": 740})
    assert_accessible(lead)
    follow(lead, "Home")
    expect(lead.get_by_role("listitem").filter(has_text="May be used")).to_contain_text("Video")
    assert_accessible(lead)
