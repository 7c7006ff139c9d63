"""A dataset's datasheet: where it came from, in people's words, and who is in it, in totals."""

from collections.abc import Mapping
from datetime import date

from evenhand.documents.document import Document
from evenhand.documents.dossier.groups import make_up_grids
from evenhand.documents.stated import NOT_STATED, paragraphs
from evenhand.presentation.accounting import data_notes, reconciliation_grid
from evenhand.presentation.blocks import Block, Facts, Paragraph, Section
from evenhand.provenance import Fingerprint
from evenhand.result import Result

# Answers are stored under these keys: never rename one.
QUESTIONS = {
    "purpose": ("Purpose", "Why was it put together, and is it for training, testing or an audit?"),
    "collection": ("Collection", "Where did it come from, and how were people’s groups recorded?"),
    "preparation": ("Preparation", "What was filtered, cleaned or labeled, and by whom?"),
    "gaps": ("Known gaps", "Who is missing or scarce? Could the outcomes carry past bias?"),
    "limits": ("Use and retention", "What may it be used for, and when is it to be deleted?"),
}


def datasheet_document(
    file: Fingerprint,
    answers: Mapping[str, str],
    result: Result | None,
    *,
    issuer: str,
    dated: date,
) -> Document:
    counts: tuple[Block, ...] = (
        Paragraph(text="No audit has been run on this file, so nobody in it has been counted."),
    )
    if result:
        source = Paragraph(text="As counted by the latest run on this file, after its filters.")
        counts = (source, reconciliation_grid(result), *data_notes(result.rows))
        counts += tuple(make_up_grids(result))
    written = (
        Section(title=title, blocks=paragraphs(answers.get(key) or NOT_STATED))
        for key, (title, _) in QUESTIONS.items()
    )
    return Document(
        title="Datasheet",
        subtitle=file.name,
        issuer=issuer,
        reference="Datasheet",
        dated=dated,
        first_page=(Facts(items=(("SHA-256 of the file", file.sha256 or ""),), style="code"),),
        sections=(*written, Section(title="Make-up", blocks=counts)),
        brief=True,
    )
