"""From an empty tab to a pack with an approved document, against the real server and its worker."""

import zipfile

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.browser import assert_accessible, sign_in

WAIT = {"timeout": 60_000}
SET_UP = f"""
from compliance.accounts.access import actor_for
from compliance.accounts.models import Organization, User
from compliance.accounts.services.members import admit_member
from compliance.services import register_system
org = Organization.objects.create(name="Acme", slug="acme")
for role in ("legal", "governance"):
    user = User.objects.create_user(role + "@example.com", role.title() + " Example", {PASSWORD!r})
    admit_member(org=org, user=user, role=role)
register_system(actor=actor_for(user, "acme"), name="Resume Ranker", purpose="Ranks applicants.")
"""


def sign(page, button, then):
    page.get_by_label("Your password").fill(PASSWORD, **WAIT)
    page.get_by_role("button", name=button).click()
    expect(page.get_by_text(then)).to_be_visible(**WAIT)


def test_a_plan_is_written_attested_approved_and_packed(server, new_page):
    server.python(SET_UP)
    lead, counsel = new_page(), new_page()
    sign_in(lead, server, "governance@example.com", PASSWORD)
    lead.get_by_role("link", name="Systems", exact=True).click()
    lead.get_by_role("link", name="Resume Ranker").click()
    lead.get_by_role("link", name="Documents", exact=True).click()
    lead.get_by_text("6 documents, and who owes them").click()
    assert_accessible(lead)
    lead.get_by_role("link", name="Write: Post-market monitoring plan").click()
    assert_accessible(lead)
    for box in lead.get_by_role("textbox").all():
        box.fill("Our words.")
    lead.get_by_role("button", name="Save the draft").click()
    sign(lead, "Attest and sign", "Legal reviews it")

    sign_in(counsel, server, "legal@example.com", PASSWORD)
    counsel.get_by_role("link", name="Review", exact=True).click()
    assert_accessible(counsel)
    sign(counsel, "Approve and sign", "Signed and approved")
    counsel.get_by_role("link", name="Documents", exact=True).click()
    counsel.get_by_role("button", name="Build the pack").click()
    with counsel.expect_download(**WAIT) as download:
        counsel.get_by_role("link", name="evidence-pack").click(**WAIT)

    with zipfile.ZipFile(download.value.path()) as pack:
        assert "documents/monitoring-plan-v1.pdf" in pack.namelist()
