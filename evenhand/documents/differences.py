"""What changed between two versions of a report, for a reviewer who has read the earlier one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from evenhand.documents.document import Document
from evenhand.documents.snapshot import Snapshot
from evenhand.presentation.blocks import (
    Block,
    Bullets,
    Column,
    Facts,
    Grid,
    Line,
    Paragraph,
    Section,
)
from evenhand.presentation.figures import counted

_ABSENT = "(not there)"
# A whole SHA-256 cannot wrap, and would push the table off the page.
_HASH = re.compile(r"\b([0-9a-f]{16})[0-9a-f]{48}\b")
_COLUMNS = (Column(title="Where"), Column(title="Before"), Column(title="After"))

# A section's title, then the titles and labels that lead to an item in it.
Address = tuple[str, ...]


@dataclass(frozen=True)
class Change:
    section: str
    where: str
    before: str | None
    after: str | None


def differences(earlier: Snapshot, later: Snapshot) -> tuple[Block, ...]:
    """List every printed word or figure that differs, under the title of its section."""
    changes = document_changes(earlier.document, later.document)
    same_results = earlier.results == later.results
    if not changes and same_results:
        return (Paragraph(text="The two versions print the same words and figures."),)
    headline = (
        "The data, settings and results are the same."
        if same_results
        else "The data, settings or results differ."
    )
    count = counted(len(changes), "printed item has", "printed items have")
    return (
        Paragraph(text=f"{headline} {count} changed.", tone="lead" if same_results else "warning"),
        *change_grids(changes),
    )


def change_grids(changes: Iterable[Change]) -> list[Grid]:
    sections: dict[str, list[Line]] = {}
    for change in changes:
        cells = (change.where, _shown(change.before), _shown(change.after))
        sections.setdefault(change.section, []).append(Line(cells=cells))
    return [
        Grid(caption=title, columns=_COLUMNS, lines=tuple(lines))
        for title, lines in sections.items()
    ]


def document_changes(earlier: Document, later: Document) -> list[Change]:
    before, after = _items(earlier), _items(later)
    changes = []
    for address in after | before:
        old, new = before.get(address, []), after.get(address, [])
        # Paragraphs share an address, so one that is added leaves its neighbors unchanged.
        removed, added = _only_in(old, new), _only_in(new, old)
        where = " › ".join(address[1:]) or "Text"
        if removed or added:
            changes.append(Change(address[0], where, _joined(removed), _joined(added)))
        elif old != new:
            changes.append(Change(address[0], f"{where} (order)", _joined(old), _joined(new)))
    if earlier.logo != later.logo:
        logos = ("A logo" if earlier.logo else None, "A new logo" if later.logo else None)
        changes.append(Change("Heading", "Logo", *logos))
    return changes


def _shown(text: str | None) -> str:
    return _ABSENT if text is None else _HASH.sub(r"\1…", text)


def _joined(texts: list[str]) -> str | None:
    return " ".join(texts) if texts else None


def _only_in(texts: list[str], others: list[str]) -> list[str]:
    return list((Counter(texts) - Counter(others)).elements())


def _items(document: Document) -> dict[Address, list[str]]:
    heading = {
        "Title": document.title,
        "Subtitle": document.subtitle,
        "Marking": document.marking,
        "Issuer": document.issuer,
        "Reference": document.reference,
        "Date": document.dated.isoformat(),
    }
    items: dict[Address, list[str]] = {}
    for address, text in (
        *((("Heading", label), text) for label, text in heading.items() if text),
        *_walk(document.first_page, ("First page",)),
        *_walk(document.sections, ()),
        *((("Signatures", slot.title), slot.statement) for slot in document.signatures),
    ):
        items.setdefault(address, []).append(text)
    return items


def _walk(blocks: Iterable[Block], address: Address) -> Iterator[tuple[Address, str]]:
    """Charts are passed over: they only draw the figures of the tables beside them."""
    for block in blocks:
        match block:
            case Section():
                yield from _walk(block.blocks, (*address, block.title))
            case Paragraph():
                yield address, block.text
            case Bullets():
                yield from ((address, item) for item in block.items)
            case Facts():
                yield from (((*address, label), value) for label, value in block.items)
            case Grid():
                yield from _grid_items(block, (*address, block.caption))


def _grid_items(grid: Grid, address: Address) -> Iterator[tuple[Address, str]]:
    for line in grid.lines:
        pairs = list(zip(grid.columns, line.cells, strict=False))[1:]
        text = "; ".join(f"{column.title}: {cell}" for column, cell in pairs if cell)
        yield (*address, *line.cells[:1]), text
    yield from (((*address, "Note"), note) for note in grid.notes)
