"""From an empty installation to an engaged auditor, with no mail server."""

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.browser import assert_accessible, sign_in

PHONE = {"width": 360, "height": 740}


def check(page):
    desktop = page.viewport_size
    assert_accessible(page)
    page.set_viewport_size(PHONE)
    assert_accessible(page)
    page.set_viewport_size(desktop)


def choose_password(page, name):
    page.get_by_label("Your full name").fill(name)
    page.get_by_label("Choose a password").fill(PASSWORD)
    page.get_by_label("Type it again").fill(PASSWORD)


def test_the_first_user_sets_up_and_brings_in_an_auditor(server, new_page):
    owner, auditor = new_page(), new_page()
    owner.goto(server.url)
    expect(owner.get_by_text("setup link")).to_be_visible()
    owner.goto(server.setup_url)
    choose_password(owner, "Olive Owner")
    owner.get_by_label("Your email address").fill("olive@acme.example")
    owner.get_by_label("Organization name").fill("Acme <Hiring> & Sons")
    check(owner)
    owner.get_by_role("button", name="Create organization").click()

    expect(owner.get_by_role("heading", level=1)).to_have_text("Acme <Hiring> & Sons")
    check(owner)
    owner.get_by_role("link", name="Register a system").first.click()
    owner.get_by_label("Name").fill("Resume Ranker")
    owner.get_by_label("Purpose").fill("Ranks applicants for an interview.")
    owner.get_by_label("First-use date").fill("2024-03-01")
    check(owner)
    owner.get_by_role("button", name="Register system").click()
    expect(owner.get_by_text("March 1, 2024")).to_be_visible()

    owner.get_by_role("link", name="Engage an auditor").first.click()
    owner.get_by_label("email address").fill("olive@acme.example")
    owner.get_by_label("Audit firm").fill("Example Audit LLP")
    owner.get_by_role("button", name="Engage auditor").click()
    expect(owner.get_by_role("alert")).to_contain_text("cannot be its independent auditor")
    check(owner)
    owner.get_by_label("email address").fill("ada@audit.example")
    owner.get_by_role("button", name="Engage auditor").click()
    link = owner.get_by_label("Invitation link").input_value()
    check(owner)

    auditor.goto(link)
    choose_password(auditor, "Ada Auditor")
    check(auditor)
    auditor.get_by_role("button", name="Accept invitation").click()
    auditor.get_by_role("link", name="Resume Ranker").first.click()
    expect(auditor.get_by_text("agreed to audit Resume Ranker")).to_be_visible()

    owner.get_by_role("link", name="Done").click()
    check(owner)
    for section in ("Systems", "People", "Activity"):
        owner.get_by_role("navigation").get_by_role("link", name=section).click()
        expect(owner.get_by_role("heading", level=1)).to_have_text(section)
        check(owner)
    owner.get_by_role("button", name="Verify the chain").click()
    expect(owner.get_by_role("status")).to_contain_text("The chain is whole")

    auditor.get_by_role("banner").get_by_text("Ada Auditor").click()
    auditor.get_by_role("button", name="Sign out").click()
    expect(auditor.get_by_role("heading", level=1)).to_have_text("Sign in")
    check(auditor)
    sign_in(auditor, server, "ADA@audit.example", PASSWORD)
    expect(auditor.get_by_role("heading", name="Your engagements")).to_be_visible()
    assert "Traceback" not in server.output
