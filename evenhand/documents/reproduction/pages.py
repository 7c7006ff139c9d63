"""Draws the pages again: a PDF could embed a true snapshot and still show other figures."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from pyhanko.pdf_utils.generic import ArrayObject, DictionaryObject, StreamObject
from pyhanko.pdf_utils.reader import PdfFileReader

from evenhand.documents.document import RenderedPdf
from evenhand.documents.pdf.render import render_pdf
from evenhand.documents.reproduction.outcome import Check, how_to_confirm
from evenhand.documents.snapshot import Snapshot, installed_libraries
from evenhand.presentation.figures import counted, listed
from evenhand.version import __version__

# Annotations are judged apart, since signing adds some.
_NOT_DRAWN = {"/Parent", "/Annots", "/Length"}


def check_pages(pdf: bytes, snapshot: Snapshot) -> Check:
    title = "Pages of the PDF"
    try:
        matches = list(_compare(PdfFileReader(BytesIO(pdf)), render_pdf(snapshot.document)))
        wrong = [f"page {number}" for number, same in enumerate(matches, start=1) if not same]
    except Exception:
        # Either the PDF or the snapshot may have been edited into any shape.
        wrong = ["the number or structure of the pages"]
    if not wrong:
        detail = f"All {counted(len(matches), 'page is', 'pages are')} drawn from the snapshot."
        return Check(name="pages", title=title, status="held", detail=detail)
    detail = f"Not as the snapshot would draw it: {listed(wrong)}."
    same_software = (
        snapshot.written_by == __version__
        and snapshot.libraries.get("reportlab") == installed_libraries()["reportlab"]
    )
    if same_software:
        return Check(name="pages", title=title, status="failed", detail=detail)
    detail += f" {how_to_confirm(snapshot)}"
    return Check(name="pages", title=title, status="unconfirmed", detail=detail)


def _compare(reader: PdfFileReader, rendered: RenderedPdf) -> Iterator[bool]:
    pairs = zip(_pages(reader), _pages(PdfFileReader(BytesIO(rendered.content))), strict=True)
    known: dict[tuple[int, int], bool] = {}
    for index, (shown, drawn) in enumerate(pairs):
        boxes = [box.corners for box in rendered.boxes if box.page == index]
        marks = [mark.get_object() for mark in shown["/Annots"]] if "/Annots" in shown else []
        yield _same(shown, drawn, known) and all(_covers_nothing(mark, boxes) for mark in marks)


def _pages(reader: PdfFileReader) -> list[Any]:
    return [page.get_object() for page in reader.root["/Pages"]["/Kids"]]


def _covers_nothing(mark: Any, signature_boxes: list[Any]) -> bool:
    if mark["/Subtype"] == "/Link":
        return "/AP" not in mark and mark.get("/Border") == [0, 0, 0] and "/BS" not in mark
    return mark["/Subtype"] == "/Widget" and tuple(mark["/Rect"]) in signature_boxes


def _same(shown: Any, drawn: Any, known: dict[tuple[int, int], bool]) -> bool:
    """Fonts and pictures count too: a font can draw a 6 as an 8. Our drawing bounds the work."""
    shown, drawn = shown.get_object(), drawn.get_object()
    if isinstance(drawn, ArrayObject):
        return (
            isinstance(shown, ArrayObject)
            and len(shown) == len(drawn)
            and all(_same(*pair, known) for pair in zip(shown, drawn, strict=True))
        )
    if not isinstance(drawn, DictionaryObject):
        return bool(shown == drawn)
    if (pair := (id(shown), id(drawn))) not in known:
        keys = drawn.keys() - _NOT_DRAWN
        known[pair] = (
            type(shown) is type(drawn)
            and shown.keys() - _NOT_DRAWN == keys
            and all(_same(shown[key], drawn[key], known) for key in keys)
            and (not isinstance(drawn, StreamObject) or _same_data(shown, drawn))
        )
    return known[pair]


def _same_data(shown: Any, drawn: StreamObject) -> bool:
    # The length bounds what a hostile stream can unpack to.
    return len(shown.encoded_data) <= 2 * len(drawn.encoded_data) and shown.data == drawn.data
