"""One version of an AI Act document, frozen. The signed PDF embeds these bytes."""

from typing import Literal

import msgspec

from evenhand.documents.document import Document
from evenhand.documents.facts import Superseded
from evenhand.law.obligation import DocumentKey
from evenhand.record import Record


class Filing(Record):
    format: Literal["evenhand-document/1"] = "evenhand-document/1"
    key: DocumentKey
    written_by: str
    rules_version: str
    # The author's words, under the keys of the outline's sections.
    answers: dict[str, str]
    # The keys of the sections that nothing answers yet.
    unanswered: tuple[str, ...]
    # A fingerprint of each part of the organization's record that it draws on.
    basis: dict[str, str]
    supersedes: Superseded | None
    # The newest hash in the organization's activity log when it was drafted.
    log_head: str
    document: Document


def decode_filing(encoded: bytes) -> Filing:
    return msgspec.json.decode(encoded, type=Filing)
