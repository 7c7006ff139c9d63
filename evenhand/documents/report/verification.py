"""The hashes that tie a report to its data, and how a reader checks them."""

from collections.abc import Sequence

from evenhand.documents.facts import ReportFacts
from evenhand.documents.report import titles
from evenhand.presentation.blocks import Block, Bullets, Facts, Paragraph, Section
from evenhand.presentation.figures import whole
from evenhand.provenance import Fingerprint
from evenhand.result import Result

_SIGNED_STEPS = (
    "Who signed, and whether anything has changed since: run “evenhand verify report.pdf --trust "
    "trust.pem”. Get trust.pem from the issuer, separately from the report. A PDF reader that "
    "checks PAdES signatures can use the same certificate.",
    "Whether the figures follow from the data: run “evenhand reproduce bundle.zip --data FILE”. "
    "It recomputes every figure and names any that differs.",
    "Whether the arithmetic is right: open workbook.xlsx, where each rate and ratio is a formula "
    "over the counts.",
    "Whether this version is still the current one: ask the issuer. A file cannot show that it "
    "was later replaced or withdrawn.",
)
_UNSIGNED_STEPS = (
    "Nothing protects this file from being changed, because nobody has signed it.",
    "To check the figures, run “evenhand audit” on the same data with the same settings. The "
    "settings and results are in snapshot.json, which is attached to the PDF.",
)


def verification_section(facts: ReportFacts, results: Sequence[Result]) -> Section:
    files = dict.fromkeys(file for result in results for file in result.files)
    hashes = [(_file_label(file), file.sha256 or "None: not read from a file") for file in files]
    if facts.supersedes:
        hashes.append((f"Snapshot of version {facts.supersedes.version}", facts.supersedes.digest))
    if facts.log_head:
        hashes.append(("Activity log when drafted", facts.log_head))
    software = dict.fromkeys(
        f"Evenhand {result.engine_version}, with rules version {result.rules_version}"
        for result in results
    )
    blocks: tuple[Block, ...] = (
        Paragraph(
            text=(
                "A fingerprint (SHA-256) identifies a file exactly: a change to one character "
                f"gives another. The figures were computed by {' and '.join(software)}."
            )
        ),
        Facts(items=tuple(hashes), style="code"),
        Section(
            title="How to check this report",
            blocks=(Bullets(items=_UNSIGNED_STEPS if facts.kind == "unsigned" else _SIGNED_STEPS),),
        ),
    )
    return Section(title=titles.VERIFICATION, blocks=blocks)


def _file_label(file: Fingerprint) -> str:
    return file.name if file.size is None else f"{file.name} ({whole(file.size)} bytes)"
