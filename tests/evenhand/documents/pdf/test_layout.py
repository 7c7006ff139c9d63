import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.documents.pdf.render import render_pdf
from evenhand.presentation.blocks import Bullets, Facts, Paragraph, Section
from tests.support.outlines import document, every_chart, grid
from tests.support.printed import page_texts, placed_words


def body_pages(*blocks):
    return page_texts(render_pdf(document(*blocks)).content)[2:]


def test_a_long_table_repeats_its_titles_and_prints_each_row_once():
    pages = body_pages(grid([(f"Job {number}", "7") for number in range(150)]))

    assert len(pages) > 2
    assert all("Applicants" in page for page in pages)
    assert all("Rates (continued)" in page for page in pages[1:])
    assert re.findall(r"Job (\d+)", "\n".join(pages)) == [str(number) for number in range(150)]


@pytest.mark.parametrize("lines_before", range(34, 46))
def test_a_heading_and_caption_stay_with_the_first_rows(lines_before):
    table = grid([(f"Job {number}.", "7") for number in range(30)])

    pages = body_pages(Paragraph(text="x\n" * lines_before), Section(title="Jobs", blocks=(table,)))

    page = next(page for page in pages if "Jobs" in page)
    assert "Job 2." in page


@pytest.mark.parametrize(
    "block",
    [
        lambda text: Paragraph(text=text),
        lambda text: Paragraph(text=text, tone="notice"),
        lambda text: Bullets(items=(text,)),
        lambda text: Facts(items=(("Reason", text),)),
        lambda text: Facts(items=((text, "1"),), style="figures"),
        lambda text: grid([(text, "1")]),
        lambda text: grid([("a", "1")], titles=(text, "Count")),
    ],
)
@pytest.mark.parametrize("text", ["zz " * 5000, "z" * 10_000], ids=["words", "unbroken"])
def test_text_longer_than_a_page_runs_on_whole(block, text):
    pages = body_pages(block(text))

    assert len(pages) > 1
    assert "".join(pages).count("z") == 10_000


def test_each_jobs_tables_share_a_page():
    tables = tuple(grid([("Women", "1")] * count) for count in (4, 9, 16))
    jobs = tuple(Section(title=f"Job {number}", blocks=tables) for number in range(3))

    pages = body_pages(Paragraph(text="Overall."), Section(title="By job", blocks=jobs))

    assert [page.count("Women") for page in pages if "Women" in page] == [29, 29, 29]


def test_ten_columns_fit_without_breaking_a_figure():
    titles = ["Category", *["Selection rate"] * 7, "95% interval", "Applicants"]
    cells = ["Native Hawaiian or Pacific Islander", *["100.0%"] * 7, "0.712 to 0.881", "10,000,000"]

    (page,) = body_pages(grid([cells], titles))

    assert page.count("100.0%") == 7
    assert "0.712 to 0.881" in page
    assert "10,000,000" in page


def test_charts_taller_than_a_page_are_continued_with_every_group():
    labels = [f"G{number}x " + "with a long name " * 4 for number in range(40)]

    for chart in every_chart(labels):
        text = "\n".join(body_pages(chart))

        assert "(continued)" in text
        assert set(re.findall(r"G(\d+)x", text)) == {str(number) for number in range(40)}


CELLS = st.one_of(
    st.sampled_from(["", "0.795", "12,345", "Black or African American", "W" * 40]),
    st.integers(1, 60).map(lambda count: "word " * count),
)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.integers(1, 10).flatmap(
        lambda count: st.lists(st.tuples(*[CELLS] * count), min_size=1, max_size=6)
    )
)
def test_no_table_prints_words_over_each_other_or_outside_the_margins(rows):
    pdf = render_pdf(document(grid(rows[1:], rows[0]))).content

    for words in placed_words(pdf)[2:]:
        assert all(
            left > 59 and right < 553 and bottom < 765 for _, left, _, right, bottom in words
        )
        for (_, *a), (_, *b) in combinations(words, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or abs(a[1] - b[1]) > 6
