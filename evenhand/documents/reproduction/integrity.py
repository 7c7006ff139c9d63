"""Whether a bundle agrees with itself. None of this needs the data."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO

import msgspec
from pyhanko.pdf_utils.reader import PdfFileReader

from evenhand.analysis.comparison import Comparison, compare
from evenhand.documents.bundle import HASHES, hash_lines, mapping_names
from evenhand.documents.differences import document_changes
from evenhand.documents.document import SNAPSHOT_NAME
from evenhand.documents.reproduction.outcome import Check, how_to_confirm
from evenhand.documents.snapshot import Snapshot, build_snapshot
from evenhand.presentation.blocks import Block, Grid, Section
from evenhand.presentation.figures import listed
from evenhand.spec import Spec
from evenhand.version import __version__


def check_hashes(members: Mapping[str, bytes]) -> Check:
    recorded = set(members[HASHES].decode(errors="replace").splitlines())
    actual = hash_lines(members)
    wrong = {line.partition("  ")[2] for line in recorded.symmetric_difference(actual.values())}
    return Check(
        name="hashes",
        title="Files in the bundle",
        status="failed" if wrong else "held",
        detail=f"Changed, added or missing: {listed(sorted(wrong))}."
        if wrong
        else f"All {len(actual)} match their SHA-256.",
    )


def check_settings(members: Mapping[str, bytes], snapshot: Snapshot) -> Check:
    wrong = [
        name
        for name, result in zip(mapping_names(snapshot), snapshot.results, strict=True)
        if _spec(members.get(name, b"")) != result.spec
    ]
    return Check(
        name="settings",
        title="Settings",
        status="failed" if wrong else "held",
        detail=f"Not the settings that the report used: {listed(wrong)}."
        if wrong
        else "The mapping is the one that the report used.",
    )


def _spec(content: bytes) -> Spec | None:
    try:
        return msgspec.json.decode(content, type=Spec)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def check_embedded(pdf: bytes, snapshot_json: bytes) -> Check:
    try:
        name, file = PdfFileReader(BytesIO(pdf)).root["/Names"]["/EmbeddedFiles"]["/Names"]
        packed = file.get_object()["/EF"]["/F"].encoded_data
        embedded = zlib.decompressobj().decompress(packed, len(snapshot_json) + 1)
        same = name == SNAPSHOT_NAME and embedded == snapshot_json
    except Exception:
        # A damaged file can make the parser raise anything.
        same = False
    return Check(
        name="embedded",
        title="Snapshot in the PDF",
        status="held" if same else "failed",
        detail=f"The PDF {'embeds' if same else 'does not embed'} this very snapshot.",
    )


def check_printed(snapshot: Snapshot) -> Check:
    """Write the report again from its own results, so that no printed figure is taken on trust."""
    title = "Printed figures"
    try:
        fresh = build_snapshot(snapshot.facts, snapshot.results, comparisons=snapshot.comparisons)
    except (ArithmeticError, LookupError, RuntimeError, StopIteration, TypeError, ValueError):
        detail = "The results contradict themselves, so no report can follow from them."
        return Check(name="printed", title=title, status="failed", detail=detail)
    if (fresh.document, fresh.summary) == (snapshot.document, snapshot.summary):
        detail = "Every word and figure follows from the results."
        return Check(name="printed", title=title, status="held", detail=detail)
    if snapshot.written_by == __version__:
        changes = document_changes(snapshot.document, fresh.document)
        wrong = [f"{change.section} › {change.where}" for change in changes]
        detail = (
            f"These do not follow from the results: {listed(wrong or ['a chart or the summary'])}."
        )
        return Check(name="printed", title=title, status="failed", detail=detail)
    # Wording changes between releases, but every category's counts, rate and ratio must be there.
    printed = {line[:5] for line in _figure_lines(snapshot.document.sections)}
    if absent := [line[0] for line in _impact_lines(fresh) if line not in printed]:
        detail = f"The table lines for {listed(absent)} do not follow from the results."
        return Check(name="printed", title=title, status="failed", detail=detail)
    detail = f"The ratio tables hold, but other text differs. {how_to_confirm(snapshot)}"
    return Check(name="printed", title=title, status="unconfirmed", detail=detail)


def _figure_lines(blocks: Iterable[Block], heading: str = "") -> Iterator[tuple[str, ...]]:
    for block in blocks:
        if isinstance(block, Section):
            yield from _figure_lines(block.blocks, heading)
        elif isinstance(block, Grid) and heading in ("", *(each.title for each in block.columns)):
            yield from (line.cells for line in block.lines)


def _impact_lines(snapshot: Snapshot) -> Iterator[tuple[str, ...]]:
    return (line[:5] for line in _figure_lines(snapshot.document.sections, "Applicants"))


def check_comparison(comparison: Comparison, snapshot: Snapshot) -> Check:
    """Only its current side can be checked: the other rests on another audit's data."""
    title = "Comparison with the previous audit"
    claimed = _current_side(comparison)
    if any(claimed <= _current_side(compare(result, result)) for result in snapshot.results):
        detail = "Its current figures are this report’s. The earlier ones need that audit’s bundle."
        return Check(name="comparison", title=title, status="not_checked", detail=detail)
    detail = "Its current figures are not this report’s."
    return Check(name="comparison", title=title, status="failed", detail=detail)


def _current_side(comparison: Comparison) -> set[object]:
    return {
        comparison.current,
        *(
            (table.analysis, table.name, row.category, row.current)
            for table in comparison.tables
            for row in table.rows
            if row.current
        ),
    }
