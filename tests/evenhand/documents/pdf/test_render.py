from concurrent.futures import ThreadPoolExecutor
from datetime import date
from io import BytesIO

from PIL import Image

from evenhand.documents.pdf.render import render_pdf
from evenhand.presentation.blocks import Bullets, Facts, Paragraph, Section
from tests.support.outlines import SLOTS, document, every_chart, grid
from tests.support.printed import page_texts, placed_words, reader

FILLER = Paragraph(text="A line.\n" * 60)
SECTIONS = (
    Section(title="Data", blocks=(FILLER, Section(title="Sources", blocks=(FILLER,)))),
    Section(title="Method", blocks=(FILLER,)),
)


def test_the_first_page_holds_the_issuer_logo_title_and_summary():
    logo = BytesIO()
    Image.new("RGB", (30, 10), "navy").save(logo, "PNG")
    summary = (Facts(items=(("People assessed", "4,526"),), style="figures"),)

    first = reader(render_pdf(document(first_page=summary, logo=logo.getvalue())).content).pages[0]

    for words in ("Example Assurance", "March 14, 2026", "Bias audit", "4,526", "People assessed"):
        assert words in first.extract_text()
    assert [image.image.size for image in first.images] == [(30, 10)]


def test_every_page_carries_the_marking_reference_and_its_place():
    pages = page_texts(render_pdf(document(sections=SECTIONS, marking="Unsigned")).content)

    assert len(pages) > 4
    for number, text in enumerate(pages, start=1):
        assert "Unsigned" in text
        assert "Report 7, version 2" in text
        assert f"Page {number} of {len(pages)}" in text


def test_contents_links_and_bookmarks_all_lead_to_the_page_with_the_heading():
    pdf = reader(render_pdf(document(sections=SECTIONS, signatures=SLOTS)).content)
    pages = [" ".join(page.extract_text().split()) for page in pdf.pages]
    headings = ["1 Data", "1.1 Sources", "2 Method", "3 Signatures"]
    places = [next(i for i in range(2, len(pages)) if each in pages[i]) for each in headings]

    data, (sources,), method, signatures = pdf.outline
    bookmarks = [data, sources, method, signatures]
    links = [link.get_object()["/Dest"][0].get_object() for link in pdf.pages[1]["/Annots"]]
    for heading, place in zip(headings, places, strict=True):
        assert f"{heading} {place + 1}" in pages[1]
    assert [bookmark.title for bookmark in bookmarks] == headings
    assert [pdf.get_destination_page_number(bookmark) for bookmark in bookmarks] == places
    assert [pdf.get_page_number(page) for page in links] == places


def test_the_header_names_the_section_that_a_page_continues():
    job = Section(title="Cashier", blocks=(grid([("Women", "1")] * 60),))

    pages = page_texts(render_pdf(document(job)).content)

    assert "Bias audit · 1.1 Cashier" in pages[-1]


def test_contents_stay_right_when_the_summary_and_the_contents_run_over():
    sections = tuple(
        Section(title=f"Job {n}.", blocks=(Paragraph(text="Text"),)) for n in range(60)
    )

    pdf = render_pdf(document(first_page=(FILLER,), sections=sections)).content

    pages = [" ".join(text.split()) for text in page_texts(pdf)]
    assert f"Job 59. {len(pages)}" in " ".join(pages)
    assert "Job 59. Text" in pages[-1]


def test_markup_stays_text_wherever_it_is_written():
    text = '<a href="x">R&D</a> (\\)'
    blocks = (
        Paragraph(text=text),
        Paragraph(text=text, tone="warning"),
        Bullets(items=(text,)),
        Facts(items=((text, text),)),
        grid([(text, "1")], titles=(text, "Count"), caption=text),
    )

    pdf = render_pdf(document(sections=(Section(title=text, blocks=blocks),))).content

    assert page_texts(pdf)[-1].count(text) == 9
    assert "/Annots" not in reader(pdf).pages[-1]


def test_metadata_comes_from_the_document():
    pdf = reader(render_pdf(document(title="Audyt Łódź")).content)

    assert pdf.metadata.title == "Audyt Łódź"
    assert pdf.metadata.author == "Example Assurance"
    assert pdf.metadata.creation_date.date() == date(2026, 3, 14)
    assert pdf.root_object["/Lang"] == "en-US"


def test_a_document_gives_the_same_bytes_even_while_others_are_rendered():
    documents = [document(*every_chart([name, "Men"])) for name in ("Żółć", "Ελένη", "Жанна")]
    alone = [render_pdf(each).content for each in documents]

    with ThreadPoolExecutor(3) as threads:
        together = [rendered.content for rendered in threads.map(render_pdf, documents)]

    assert together == alone


def test_no_signature_box_covers_any_word():
    rendered = render_pdf(document(FILLER, signatures=SLOTS))

    assert [box.role for box in rendered.boxes] == ["auditor", "legal"]
    for slot, box in zip(SLOTS, rendered.boxes, strict=True):
        left, bottom, right, top = box.corners
        covered = [
            word
            for word, x0, y0, x1, y1 in placed_words(rendered.content)[box.page]
            if x1 > left and x0 < right and 792 - y0 > bottom and 792 - y1 < top
        ]
        assert covered == []
        assert slot.statement in page_texts(rendered.content)[box.page]


def test_a_document_without_signers_has_no_signature_page():
    rendered = render_pdf(document(sections=()))

    assert rendered.boxes == ()
    assert len(page_texts(rendered.content)) == 1
