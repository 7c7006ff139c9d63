from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.browser import assert_accessible, sign_in

SEED = """
import sys
sys.path.insert(0, {root!r})
from tests.support.accounts import build_world
from tests.support.policies import scored_run
world = build_world("acme")
scored_run(world)
print(world.url("guardrails:system", world.system.id))
"""


def test_from_a_template_through_a_conflict_to_a_release(server, new_page, pytestconfig):
    overview = server.url + server.python(SEED.format(root=str(pytestconfig.rootpath)))
    page = new_page()
    sign_in(page, server, "governance@acme.example", PASSWORD)

    def press(name, role="button"):
        assert_accessible(page)
        with page.expect_navigation():
            page.get_by_role(role, name=name).last.click()

    page.goto(overview)
    press("Start from this: Hiring", "link")
    while page.get_by_role("button", name="Remove").count() > 1:
        press("Remove")
    press("Add a guardrail")
    added = page.get_by_role("group", name="Guardrail 2")
    added.get_by_label("Name").fill("Capacity")
    added.get_by_label("Tolerance").select_option("Every group, at most")
    added.get_by_label("Reason").fill("Few interviewers.")
    added.get_by_label("Limit", exact=True).fill("0.35")
    page.get_by_label("Mandatory").first.uncheck()
    added.get_by_label("Limit", exact=True).press("Enter")
    expect(page.get_by_role("status")).to_have_text("Saved as policy version 1.")

    press("Search for a cutoff", "link")
    page.get_by_role("button", name="Search").click()
    slider = page.get_by_role("slider")
    expect(slider).to_be_enabled(timeout=60_000)
    # A cutoff of 3 selects 30% of men and 10% of women; one of 2 selects 60% and 50%.
    slider.press("End")
    expect(page.locator("[data-show=value]")).to_have_text(["0.333", "30.0%"])
    expect(page.locator("[data-show=state]")).to_have_text(["Misses", "Meets"])
    slider.press("ArrowLeft")
    expect(page.locator("[data-show=value]")).to_have_text(["0.833", "60.0%"])
    assert slider.get_attribute("aria-valuetext").startswith("2. Selects 55.0% of people")
    # The second curve falls through 100%, 60% and 30%, and the cursor is on its middle point.
    strip = page.locator(".strip").last
    expect(strip.locator("path")).to_have_attribute("d", "M0 0.080h0L1 0.560h0L2 0.920h0")
    expect(strip.locator("[data-show=cursor]")).to_have_attribute("transform", "translate(1)")

    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("() => document.querySelector('figure img').naturalWidth < 400")
    press("Record a decision", "link")
    page.get_by_label("give up “Capacity”").check()
    page.get_by_label("Reason").fill("We will add interviewers.")
    press("Record the decision")
    expect(page.get_by_role("heading", name="give up “Capacity”")).to_be_visible()

    page.goto(overview)
    press("Mark as released", "link")
    page.get_by_label("Why you release it").fill("It goes live with a cutoff of 2.")
    press("Record the decision and release")
    expect(page.get_by_text("Released by a decision")).to_be_visible()
