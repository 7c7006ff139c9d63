import shutil

import pytest
from playwright.sync_api import sync_playwright

from evenhand.presentation.charts.draw import svg
from tests.support.outlines import every_chart

CLIPPED_OR_OVERLAPPING = """() => {
    const frame = document.querySelector("svg").getBoundingClientRect();
    const texts = [...document.querySelectorAll("text")];
    const boxes = texts.map(text => text.getBoundingClientRect());
    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right
        && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
    const faulty = box => box.left < frame.left - 1 || box.right > frame.right + 1
        || boxes.some(other => meet(box, other));
    return texts.filter((_, index) => faulty(boxes[index])).map(text => text.textContent);
}"""


def test_no_text_is_clipped_or_overlaps_in_a_browsers_own_font():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("Chromium is not installed")
    labels = ["Native Hawaiian or Pacific Islander (Not Hispanic or Latino)"] * 5

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        for chart in every_chart(labels):
            page.set_content(svg(chart))

            assert page.evaluate(CLIPPED_OR_OVERLAPPING) == []
