"""What a PDF shows, as read by libraries and programs that did not write it."""

import shutil
import subprocess
from io import BytesIO

import pytest
from lxml import etree
from pypdf import PdfReader


def reader(pdf):
    return PdfReader(BytesIO(pdf), strict=True)


def page_texts(pdf):
    return [page.extract_text() for page in reader(pdf).pages]


def run_program(name, *arguments, given=None):
    if shutil.which(name) is None:
        pytest.skip(f"{name} is not installed")
    return subprocess.run([name, *arguments], input=given, capture_output=True).stdout


def placed_words(pdf):
    """For each page, its words as (text, left, top, right, bottom), from the top left."""
    listing = etree.fromstring(run_program("pdftotext", "-bbox", "-", "-", given=pdf))
    return [
        [
            (word.text, *(float(word.get(side)) for side in ("xMin", "yMin", "xMax", "yMax")))
            for word in page
        ]
        for page in listing.iter("{*}page")
    ]


def archival_faults(pdf, folder):
    """The rules of PDF/A-3b that veraPDF finds broken."""
    path = folder / "checked.pdf"
    path.write_bytes(pdf)
    report = etree.fromstring(run_program("verapdf", "--flavour", "3b", str(path)))
    assert report.find(".//validationReport") is not None
    return [rule.findtext("description") for rule in report.iter("rule")]
