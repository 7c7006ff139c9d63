"""A real Chromium. Every page fails its test on a script error or a content-policy violation."""

import os
import shutil

import pytest

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def browser():
    """Playwright runs an event loop in this thread, where the ORM and pyHanko refuse to work.

    So a browser test drives a `server`, and the loop ends with the test's module.
    """
    from playwright.sync_api import expect, sync_playwright

    on_path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    program = os.environ.get("EVENHAND_TEST_CHROMIUM") or on_path
    if not program:
        pytest.skip("needs Chromium on PATH, or its path in EVENHAND_TEST_CHROMIUM")
    expect.set_options(timeout=60_000)  # a busy machine is slow, not wrong
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def new_page(browser):
    """Call it for each person: every page has cookies of its own."""
    contexts, faults = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", note_violation)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def sign_in(page, server, email, password):
    page.goto(f"{server.url}/accounts/login/")
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(lambda url: "/accounts/login/" not in url)


def assert_accessible(page):
    """No serious axe violation, and nothing wider than the window."""
    from axe_playwright_python.sync_playwright import Axe

    # Left to itself, axe fetches imported stylesheets in a way that the content policy forbids.
    found = Axe().run(page, options={"preload": False}).response["violations"]
    serious = [
        (violation["id"], [node["html"] for node in violation["nodes"]])
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]
    assert not serious, page.url
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
