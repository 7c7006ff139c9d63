from io import BytesIO

import pytest
from PIL import Image

from evenhand.documents.logo import read_logo
from evenhand.documents.pdf.archive import archival_pdf
from evenhand.documents.pdf.render import render_pdf
from evenhand.presentation.blocks import Section
from tests.support.outlines import SLOTS, document, every_chart, grid
from tests.support.printed import archival_faults, page_texts, reader

SNAPSHOT = '{"auditor": "Łukasz"}'.encode()


@pytest.fixture(scope="module")
def rendered():
    logo = BytesIO()
    Image.radial_gradient("L").save(logo, "PNG")
    blocks = (grid([("Ελένη", "1")]), *every_chart(["Żółć", "Жанна"]))
    return render_pdf(
        document(*blocks, title="Łódź <R&D>", logo=read_logo(logo.getvalue()), signatures=SLOTS)
    )


def test_verapdf_accepts_the_archival_file(rendered, tmp_path):
    assert archival_faults(archival_pdf(rendered, SNAPSHOT), tmp_path) == []


def test_the_snapshot_is_attached_byte_for_byte(rendered):
    assert dict(reader(archival_pdf(rendered, SNAPSHOT)).attachments) == {
        "snapshot.json": [SNAPSHOT]
    }


def test_pages_bookmarks_and_title_survive(rendered):
    pdf = archival_pdf(rendered, SNAPSHOT)

    assert page_texts(pdf) == page_texts(rendered.content)
    assert [bookmark.title for bookmark in reader(pdf).outline] == ["1 Results", "2 Signatures"]
    assert list(reader(pdf).xmp_metadata.dc_title.values()) == ["Łódź <R&D>"]


def test_a_report_with_hundreds_of_sections_can_be_archived():
    table = grid([("Women", "1")] * 8)
    sections = tuple(Section(title=f"Job {number}", blocks=(table,)) for number in range(400))

    pdf = archival_pdf(render_pdf(document(sections=sections)), SNAPSHOT)

    assert len(reader(pdf).outline) == 400
