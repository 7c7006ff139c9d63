"""A Document as Markdown, in which no text of a user's becomes markup."""

import re
from collections.abc import Iterable, Iterator

from evenhand.documents.document import Document
from evenhand.presentation.blocks import Block, Bullets, Facts, Grid, Paragraph, Section
from evenhand.presentation.figures import long_date

# Inline markup; what starts a list or underlines a heading; and what GitHub turns into a link.
_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&$@]|^[-+=]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def markdown(document: Document) -> str:
    about = (document.issuer, document.reference, long_date(document.dated))
    parts = (
        f"# {_text(document.title)}: {_text(document.subtitle)}",
        _text(" · ".join(filter(None, about))),
        *_blocks((*document.first_page, *document.sections), level=2),
    )
    return "\n\n".join(parts) + "\n"


def _text(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def _blocks(blocks: Iterable[Block], level: int) -> Iterator[str]:
    """Charts are passed over: they only draw the figures of the tables beside them."""
    for block in blocks:
        match block:
            case Section():
                yield f"{'#' * level} {_text(block.title)}"
                yield from _blocks(block.blocks, level + 1)
            case Paragraph():
                yield ("> " if block.tone == "warning" else "") + _text(block.text)
            case Bullets():
                yield "\n".join(f"- {_text(item)}" for item in block.items)
            case Facts():
                yield "\n".join(f"- **{_text(k)}:** {_text(v)}" for k, v in block.items)
            case Grid():
                yield f"**{_text(block.caption)}**"
                yield _table(block)
                yield from map(_text, block.notes)


def _table(grid: Grid) -> str:
    rows = (
        [_text(column.title) for column in grid.columns],
        ["--:" if column.numeric else "---" for column in grid.columns],
        *([_text(cell) for cell in line.cells] for line in grid.lines),
    )
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
