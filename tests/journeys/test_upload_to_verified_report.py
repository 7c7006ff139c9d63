"""The main job in Chromium: an empty installation, three people, and a report that verifies."""

import json
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.accounts import PASSWORD
from tests.support.audits import applicants
from tests.support.browser import assert_accessible
from tests.support.offline import evenhand

WAIT = {"timeout": 90_000}


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def press(page, button, then):
    page.get_by_role("button", name=button).click()
    expect(page.get_by_text(then).first).to_be_visible(**WAIT)


def create_account(page, link, name):
    page.goto(link)
    page.get_by_label("Your full name").fill(name)
    page.get_by_label("Choose a password").fill(PASSWORD)
    page.get_by_label("Type it again").fill(PASSWORD)


def accept(page, inviter, name):
    create_account(page, inviter.get_by_label("Invitation link").input_value(), name)
    page.get_by_role("button", name="Accept invitation").click()


def download(page, link, path):
    with page.expect_download() as started:
        follow(page, link)
    started.value.save_as(path)
    return str(path)


def set_up(server, owner, auditor, counsel):
    create_account(owner, server.setup_url, "Olive Owner")
    owner.get_by_label("Your email address").fill("olive@acme.example")
    owner.get_by_label("Organization name").fill("Acme <Hiring> & Sons")
    press(owner, "Create organization", then="Getting started")
    home = owner.url

    follow(owner, "Invite a legal reviewer")
    owner.get_by_label("email address").fill("lee@acme.example")
    owner.get_by_role("button", name="Create invitation link").click()
    accept(counsel, owner, "Lee Counsel")

    owner.goto(home)
    follow(owner, "Register a system")
    owner.get_by_label("Name").fill("Resume Ranker")
    owner.get_by_label("Purpose").fill("Ranks applicants for an interview.")
    owner.get_by_label("First-use date").fill("2024-03-01")
    owner.get_by_role("button", name="Register system").click()
    follow(owner, "Engage an auditor")
    owner.get_by_label("email address").fill("lukasz@audit.example")
    owner.get_by_label("Audit firm").fill("Example Audit LLP")
    owner.get_by_role("button", name="Engage auditor").click()
    accept(auditor, owner, "Łukasz Auditor")
    return home


def run_audit(page):
    follow(page, re.compile("Start an audit"))
    export = {"name": "applicants.csv", "mimeType": "text/csv", "buffer": applicants()}
    page.get_by_label("Everyone the tool assessed").set_input_files(export)
    press(page, "Continue", then="Who people are")
    press(page, "Continue", then="Value in the file")
    for value, meaning in (("Advanced", "Favorable"), ("Rejected", "Unfavorable")):
        page.get_by_role("radiogroup", name=value).get_by_label(meaning, exact=True).check()
    press(page, "Confirm and run the audit", then="Lowest impact ratio")


def attest(page):
    follow(page, "Draft the report")
    page.get_by_label("Source of the data").fill("The applicant tracking system.")
    page.get_by_label("Explanation of the data").fill("Everyone assessed; self-reported.")
    page.get_by_label("this employer’s own use").check()
    for declaration in page.get_by_role("group", name="Independence").get_by_role("checkbox").all():
        declaration.check()
    press(page, "Save and review", then="Read it, then attest")
    assert_accessible(page)
    page.get_by_label("Your password").fill(PASSWORD)
    press(page, "Attest and sign", then="Legal reviews it")


def test_an_upload_becomes_a_report_that_verifies_offline(server, new_page, tmp_path):
    owner, auditor, counsel, public = new_page(), new_page(), new_page(), new_page()
    home = set_up(server, owner, auditor, counsel)

    run_audit(auditor)
    # Women 3 of 10, men 6 of 10.
    women = auditor.get_by_role("table", name="Sex", exact=True).first.get_by_role("row").nth(2)
    expect(women).to_contain_text(re.compile(r"Female.*30\.0%.*0\.500.*Below 0\.80"))
    attest(auditor)

    counsel.goto(home)
    follow(counsel, re.compile("^Review"))
    counsel.get_by_label("Your password").fill(PASSWORD)
    press(counsel, "Approve and sign", then="Publish the summary")
    report = download(counsel, "Download PDF", tmp_path / "report.pdf")
    trust = download(counsel, "trust.pem", tmp_path / "trust.pem")
    follow(counsel, "Preview and publish")
    counsel.get_by_role("button", name="Publish").click()

    public.goto(counsel.locator("a[href*='/bias-audits/']").first.evaluate("link => link.href"))
    expect(public.get_by_role("row", name="Female").first).to_contain_text("0.500")

    verified = evenhand("verify", report, "--trust", trust, "--require=approved", "--format=json")
    signatures = json.loads(verified)["signatures"]
    assert [(one["role"], one["name"]) for one in signatures] == [
        ("auditor", "Łukasz Auditor"),
        ("legal", "Lee Counsel"),
    ]
    text = "".join(page.extract_text() for page in PdfReader(report).pages)
    assert "Acme <Hiring> & Sons" in text
    assert "@example.com" not in text + server.output, "an applicant's id left the file"
    assert "Traceback" not in server.output
