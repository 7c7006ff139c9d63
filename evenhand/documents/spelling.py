"""Text from other records, made printable: one emoji there must not block a document for good."""

from typing import Any

import msgspec

from evenhand.documents.document import Document
from evenhand.errors import InputError
from evenhand.presentation.fonts import require_glyphs


def spelled_out(text: str) -> str:
    """Write each character that the PDF's fonts lack as its code point."""
    if _can_print(text):
        return text
    return "".join(one if _can_print(one) else f"[U+{ord(one):04X}]" for one in text)


def spelled_document(document: Document) -> Document:
    return msgspec.convert(_spelled(msgspec.to_builtins(document)), Document)


def _spelled(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _spelled(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_spelled(part) for part in value]
    return spelled_out(value) if isinstance(value, str) else value


def _can_print(text: str) -> bool:
    try:
        require_glyphs(text)
    except InputError:
        return False
    return True
