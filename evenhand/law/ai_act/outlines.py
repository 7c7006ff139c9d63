"""What each of the Act's documents must hold. `Classification.documents` says which are owed."""

from functools import cache

from evenhand.law.obligation import DocumentKey
from evenhand.law.provision import Standing, load_law
from evenhand.record import Record


class OutlineSection(Record):
    # Stable: what users write is stored under it.
    key: str
    title: str
    source: str
    prompt: str


class Outline(Record):
    title: str
    source: str
    owed_when: str
    standing: Standing
    note: str = ""
    sections: tuple[OutlineSection, ...]


@cache
def outlines() -> dict[DocumentKey, Outline]:
    return load_law("ai_act/outlines", dict[DocumentKey, Outline])
