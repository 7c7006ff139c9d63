"""A Document as a PDF. The same Document always gives the same bytes."""

from collections.abc import Iterator

import msgspec
from reportlab.pdfgen.canvas import Canvas

from evenhand.documents.document import Document, RenderedPdf
from evenhand.documents.pdf.body import Body
from evenhand.documents.pdf.front import contents, title_block
from evenhand.documents.pdf.margins import margins
from evenhand.documents.pdf.pages import Page, opening_sections, paginate
from evenhand.documents.pdf.signatures import signature_boxes, signature_section
from evenhand.documents.pdf.strips import MARGIN, PAGE_HEIGHT, PAGE_WIDTH, TOP, kept
from evenhand.presentation.fonts import REGULAR, printable, require_glyphs, typeface


def render_pdf(document: Document) -> RenderedPdf:
    for text in _texts(msgspec.to_builtins(document, builtin_types=(bytes,))):
        require_glyphs(text)
    pages = _pages(document)
    canvas = _canvas(document)
    for index, (page, section) in enumerate(zip(pages, opening_sections(pages), strict=True)):
        for top, strip in page.placed:
            for mark in strip.marks:
                mark.paint(canvas, MARGIN, top)
        for mark in margins(document, section, index + 1, len(pages)):
            mark.paint(canvas, MARGIN, TOP)
        canvas.showPage()
    return RenderedPdf(content=canvas.getpdfdata(), boxes=signature_boxes(pages))


def _pages(document: Document) -> list[Page]:
    body = Body(brief=document.brief)
    opening = [*title_block(document), *body.lay_out(document.first_page)]
    if document.brief:
        strips = [*opening, *body.lay_out(document.sections)]
        if document.signatures:
            number = str(next(body.section_numbers))
            # Both signatures on one page, under their heading.
            strips += kept(signature_section(document.signatures, number, brief=True))
        return paginate(strips)
    pages = paginate(body.lay_out(document.sections))
    if document.signatures:
        pages += paginate(signature_section(document.signatures, str(next(body.section_numbers))))
    entries = [
        (bookmark, number)
        for number, page in enumerate(pages, start=1)
        for bookmark in page.bookmarks()
        if bookmark.depth <= 2
    ]
    if not entries:
        return paginate(opening)

    def front(length: int) -> list[Page]:
        listed = contents([(bookmark, length + number) for bookmark, number in entries])
        first = paginate(opening)
        # The contents begin on the second page, below any of the summary that runs over.
        return [*first, *paginate(listed)] if len(first) == 1 else paginate([*opening, *listed])

    return [*front(len(front(0))), *pages]


def _canvas(document: Document) -> Canvas:
    canvas = Canvas(
        "",
        pagesize=(PAGE_WIDTH, PAGE_HEIGHT),
        invariant=True,
        lang="en-US",
        # The default, Helvetica, would be named without being embedded, which PDF/A forbids.
        initialFontName=typeface(REGULAR).fontName,  # type: ignore[arg-type]
    )
    canvas.setTitle(printable(document.title))
    canvas.setSubject(printable(document.subtitle))
    canvas.setAuthor(printable(document.issuer))
    canvas.setCreator("Evenhand")
    canvas.setDateFormatter(lambda *_: f"D:{document.dated:%Y%m%d}120000+00'00'")
    canvas.setViewerPreference("DisplayDocTitle", "true")
    canvas.showOutline()
    return canvas


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
