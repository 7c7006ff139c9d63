"""What a signature says. It is the signature's /Reason, which lies inside the signed bytes.

These sentences are a stored format: every later release must read them as they stand here.
"""

from typing import Literal

from evenhand.record import Record

# The name of a signature field. A report has "auditor" or "preparer", then "legal".
Role = Literal["auditor", "preparer", "legal"]

_SENTENCES: dict[Role, str] = {
    "auditor": "Attested as the independent auditor",
    "preparer": "Attested as an internal assessment",
    "legal": "Approved",
}
_OF_DOCUMENT = "Attested as the document’s preparer"
_WITH_CONDITIONS = "Approved with conditions: "


class Declaration(Record):
    role: Role
    # Only the legal reviewer sets any.
    conditions: str = ""
    # What is signed is one of the organization's own documents, and no assessment.
    of_document: bool = False

    @property
    def sentence(self) -> str:
        if self.of_document and self.role == "preparer":
            return _OF_DOCUMENT
        return _WITH_CONDITIONS + self.conditions if self.conditions else _SENTENCES[self.role]


def read_declaration(role: Role, sentence: str) -> Declaration | None:
    """Return None if the sentence is not one that this role signs."""
    conditions = sentence.removeprefix(_WITH_CONDITIONS) if role == "legal" else ""
    for declaration in (
        Declaration(role=role),
        Declaration(role=role, of_document=True),
        Declaration(role=role, conditions=conditions),
    ):
        if declaration.sentence == sentence:
            return declaration
    return None
