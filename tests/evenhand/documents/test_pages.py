import pytest
from lxml import html

from evenhand.documents.pages import summary_html, twin_html
from evenhand.documents.snapshot import build_snapshot
from tests.support.documents import FACTS, MARKUP, facts_with, grids, hiring_result


@pytest.mark.parametrize("render", [twin_html, summary_html])
def test_markup_stays_text_and_nothing_is_fetched(render):
    facts = facts_with(
        employer=MARKUP, tool={"name": MARKUP}, author={"firm": MARKUP, "logo": b"made up"}
    )
    results = [hiring_result(name=MARKUP), hiring_result()]
    page = html.fromstring(render(build_snapshot(facts, results)))
    assert page.xpath("//script") == []
    assert MARKUP in page.findtext(".//title")
    assert MARKUP in page.find(".//main").text_content()
    assert all(link.startswith(("#", "data:")) for _, _, link, _ in page.iterlinks())


def test_the_twin_has_every_table_and_contents_that_lead_somewhere():
    snapshot = build_snapshot(FACTS, [hiring_result()])
    page = html.fromstring(twin_html(snapshot))
    captions = [grid.caption for grid in grids(snapshot.document.sections)]
    assert page.xpath("//caption/text()") == captions
    for link in page.xpath("//nav//a"):
        assert page.get_element_by_id(link.get("href")[1:]).findtext(".//h2") == link.text
    assert page.xpath("//img")
    assert all(image.get("alt") for image in page.xpath("//img"))


def test_the_twin_of_an_internal_assessment_says_so_first():
    page = html.fromstring(
        twin_html(build_snapshot(facts_with(kind="internal"), [hiring_result()]))
    )
    assert page.body.text_content().strip().startswith("Internal assessment: not an independent")
