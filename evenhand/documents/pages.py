"""A report and its public summary as self-contained, accessible HTML files."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from jinja2 import Template

from evenhand.documents.document import Document
from evenhand.documents.snapshot import Snapshot
from evenhand.errors import InputError
from evenhand.presentation.blocks import Block, Facts, Paragraph, Section
from evenhand.presentation.figures import long_date
from evenhand.presentation.html import render_blocks, stylesheet, templates


def twin_html(snapshot: Snapshot) -> str:
    """Give the whole report for screen readers and phones, which the PDF serves badly."""
    document = snapshot.document
    return _template("twin.html").render(
        page=_template("page.html"),
        stylesheet=stylesheet(),
        document=document,
        title=document.title,
        subtitle=document.subtitle,
        dated=long_date(document.dated),
        logo=b64encode(document.logo or b"").decode(),
        content=render_blocks(document.first_page),
        sections=(*document.sections, *_signatures(document)),
        render_blocks=render_blocks,
    )


def summary_html(snapshot: Snapshot) -> str:
    """Give the page for a careers site. Whether the report is approved is the caller's to check."""
    if snapshot.summary is None:
        raise InputError(
            "Only an independent audit has a public summary. This report is not one, "
            "so it cannot be posted under Local Law 144."
        )
    return page_html(snapshot.summary.title, snapshot.facts.tool.name, snapshot.summary.blocks)


def page_html(title: str, subtitle: str, blocks: Iterable[Block]) -> str:
    return _template("page.html").render(
        stylesheet=stylesheet(), title=title, subtitle=subtitle, content=render_blocks(blocks)
    )


def _signatures(document: Document) -> Iterator[Section]:
    if document.signatures:
        note = Paragraph(text="Only the PDF shows who has signed. Each signer affirms:")
        statements = Facts(
            items=tuple((slot.title, slot.statement) for slot in document.signatures)
        )
        yield Section(title="Signatures", blocks=(note, statements))


@cache
def _template(name: str) -> Template:
    source = files("evenhand.documents") / "templates" / name
    return templates.from_string(source.read_text("utf-8"))
