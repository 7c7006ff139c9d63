"""An AI Act document: its outline's sections, each with the author's words and then the record."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from evenhand.documents.document import Document, SignatureSlot
from evenhand.documents.facts import Superseded
from evenhand.documents.stated import paragraphs
from evenhand.law.ai_act.act import act
from evenhand.law.ai_act.outlines import OutlineSection, outlines
from evenhand.law.obligation import DocumentKey
from evenhand.presentation.blocks import Block, Facts, Paragraph, Section
from evenhand.presentation.classification import STANDING_TITLES

_APPROVAL = SignatureSlot(
    role="legal",
    title="Legal reviewer",
    statement="I have reviewed this version for the organization, and approve it.",
)
_PREPARED = "I prepared this document for {issuer}. To my knowledge, it is accurate and complete."
_DECLARED = "I make this declaration for {issuer}, and have the authority to do so."


def filing_document(
    key: DocumentKey,
    *,
    system: str,
    issuer: str,
    author: str,
    reference: str,
    dated: date,
    answers: Mapping[str, str],
    known: Mapping[str, Sequence[Block]],
    unanswered: Sequence[str],
    supersedes: Superseded | None,
) -> Document:
    """`known` is what the organization's record adds to each section."""
    outline = outlines()[key]
    statement = (_DECLARED if key == "declaration" else _PREPARED).format(issuer=issuer)
    return Document(
        title=outline.title,
        subtitle=system,
        marking="Incomplete draft" if unanswered else "",
        issuer=issuer,
        reference=reference,
        dated=dated,
        first_page=tuple(_opening(key, issuer, author, supersedes)),
        sections=tuple(
            _section(one, answers.get(one.key, ""), known.get(one.key, ()), one.key in unanswered)
            for one in outline.sections
        ),
        signatures=(
            SignatureSlot(role="preparer", title="Preparer", statement=statement),
            _APPROVAL,
        ),
        brief=True,
    )


def _opening(
    key: DocumentKey, issuer: str, author: str, supersedes: Superseded | None
) -> Iterator[Block]:
    outline = outlines()[key]
    items = [("Made under", f"{act().title}: {outline.source}"), ("Prepared by", author)]
    if outline.standing != "text":
        items.append(("Its sections", f"{outline.note} ({STANDING_TITLES[outline.standing]})"))
    if supersedes:
        items.append(("Replaces", f"Version {supersedes.version}. {supersedes.reason}"))
    yield Facts(items=(*items, ("Rules version", act().version)))
    yield Paragraph(
        text=f"The statements here are those of {issuer}, and only once signed. Evenhand set them "
        "out and added what the organization had on record. It has not assessed whether the "
        "system meets the law. Check the signatures with: evenhand verify FILE --trust trust.pem",
        tone="muted",
    )


def _section(section: OutlineSection, text: str, known: Sequence[Block], blank: bool) -> Section:
    blocks: list[Block] = [Paragraph(text=section.source, tone="muted"), *paragraphs(text)]
    if blank:
        blocks.append(Paragraph(text="Not written yet.", tone="warning"))
    if known and (text or blank):
        blocks.append(Paragraph(text="From the organization’s record:", tone="muted"))
    return Section(title=section.title, blocks=(*blocks, *known))
