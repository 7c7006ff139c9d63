"""A report, frozen: its facts, its results and every word that it prints.

Renderers take the snapshot and calculate nothing, so an old one prints as it always did.
Store the bytes from `encode`: they, and not a later re-encoding, are what `digest` names.
"""

import hashlib
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version

import msgspec

from evenhand.analysis.comparison import Comparison
from evenhand.documents.document import Document
from evenhand.documents.facts import ReportFacts
from evenhand.documents.report.outline import report_document
from evenhand.documents.summary import public_summary
from evenhand.errors import InputError
from evenhand.presentation.blocks import Section
from evenhand.record import Record
from evenhand.result import Result
from evenhand.version import __version__

FORMAT = 1


class Snapshot(Record):
    format: int
    # The release of Evenhand that wrote the words.
    written_by: str
    libraries: dict[str, str]
    facts: ReportFacts
    results: tuple[Result, ...]
    comparisons: tuple[Comparison, ...] = ()
    document: Document
    # What 6 RCNY 5-303 has the employer post. Only an independent audit has one.
    summary: Section | None = None


class _Format(msgspec.Struct):
    format: int


def build_snapshot(
    facts: ReportFacts, results: Sequence[Result], *, comparisons: Sequence[Comparison] = ()
) -> Snapshot:
    """Write the report. A draft with an incomplete checklist says what it does not state."""
    if not results:
        raise InputError("A report needs at least one finished audit run.")
    return Snapshot(
        format=FORMAT,
        written_by=__version__,
        libraries=installed_libraries(),
        facts=facts,
        results=tuple(results),
        comparisons=tuple(comparisons),
        document=report_document(facts, results, comparisons),
        summary=public_summary(facts, results) if facts.kind == "independent" else None,
    )


def installed_libraries() -> dict[str, str]:
    """Give the versions of the libraries that read the data and draw the pages."""
    return {name: version(name) for name in ("polars", "reportlab")}


def encode(snapshot: Snapshot) -> bytes:
    """Give canonical JSON: UTF-8, no spaces, fields as declared, and none that has its default.

    Keys are not sorted, because the order of a spec's filters is part of what it says.
    """
    return msgspec.json.encode(_without_defaults(snapshot))


def decode(encoded: bytes) -> Snapshot:
    try:
        found = msgspec.json.decode(encoded, type=_Format).format
        if found > FORMAT:
            raise InputError(
                f"This snapshot has format {found}, and Evenhand {__version__} reads up to "
                f"format {FORMAT}. Upgrade Evenhand to open it."
            )
        return msgspec.json.decode(encoded, type=Snapshot)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"Evenhand {__version__} cannot read this snapshot: {error}.") from None


def digest(encoded: bytes) -> str:
    return hashlib.sha256(encoded).hexdigest()


def _without_defaults(value: object) -> object:
    """Results print their nulls for scripts; stored 40 jobs at a time, they would be half null."""
    if isinstance(value, tuple):
        return [_without_defaults(item) for item in value]
    if not isinstance(value, Record) or value.__struct_config__.omit_defaults:
        return value
    kept = {
        name: _without_defaults(getattr(value, name))
        for name, default in _defaults(type(value))
        if name == "format" or getattr(value, name) != default
    }
    config = value.__struct_config__
    return {str(config.tag_field): config.tag, **kept} if config.tag else kept


@cache
def _defaults(shape: type[Record]) -> tuple[tuple[str, object], ...]:
    return tuple((field.name, field.default) for field in msgspec.structs.fields(shape))
