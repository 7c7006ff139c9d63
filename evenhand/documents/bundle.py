"""bundle.zip: all that an outsider needs to check a report, except the applicant rows."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import msgspec

from evenhand.documents.document import SNAPSHOT_NAME
from evenhand.documents.snapshot import Snapshot, decode
from evenhand.errors import InputError
from evenhand.options import mapping_json

REPORT = "report.pdf"
HASHES = "SHA256SUMS"

MOST_MEMBERS = 1_000
MOST_BYTES = 256 * 1024 * 1024

_README = """\
{title}
{reference}

report.pdf        The report, with any signatures that it had when this bundle was made.
snapshot.json     Every fact, result and word in the report. The PDF embeds the same bytes.
mapping*.json     The columns, labels and settings of each audit run.
data-files.json   The name, size and SHA-256 of each data file. The data itself is not here.
certificates.pem  The signers' certificates, if the report is signed.
versions.json     The versions of the software and of the rules.
SHA256SUMS        The SHA-256 of each file above.

To recompute every figure, get the data from its owner and run:

    evenhand reproduce bundle.zip{data}

To check the signatures, run:

    evenhand verify report.pdf --trust trust.pem

Get trust.pem from the issuer, by another route than this bundle. Whoever could
forge the report could also replace the certificates that came with it.
"""


def build_bundle(snapshot_json: bytes, report_pdf: bytes, certificates_pem: bytes = b"") -> bytes:
    """Pack the stored snapshot and PDF. The same inputs give the same bytes."""
    snapshot = decode(snapshot_json)
    runs = dict(zip(mapping_names(snapshot), snapshot.results, strict=True))
    members = {
        "README.txt": _readme(snapshot),
        REPORT: report_pdf,
        SNAPSHOT_NAME: snapshot_json,
        **{name: mapping_json(result.spec) for name, result in runs.items()},
        "data-files.json": _json({name: result.files for name, result in runs.items()}),
        "versions.json": _json(_versions(snapshot)),
    }
    if certificates_pem:
        members["certificates.pem"] = certificates_pem
    return hashed_zip(members)


def hashed_zip(members: Mapping[str, bytes]) -> bytes:
    """Pack the members, with a list of their hashes."""
    hashes = "".join(f"{line}\n" for line in hash_lines(members).values()).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in {**members, HASHES: hashes}.items():
            # Uncompressed and undated, so that neither zlib nor the clock changes a byte.
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content)
    return packed.getvalue()


def mapping_names(snapshot: Snapshot) -> list[str]:
    count = len(snapshot.results)
    return ["mapping.json"] if count == 1 else [f"mapping-{n + 1}.json" for n in range(count)]


def hash_lines(members: Mapping[str, bytes]) -> dict[str, str]:
    """Give each member's line in the form that `sha256sum --check` reads."""
    return {
        name: f"{hashlib.sha256(content).hexdigest()}  {name}"
        for name, content in members.items()
        if name != HASHES
    }


def read_bundle(path: Path) -> dict[str, bytes]:
    """Unpack into memory, so that no name inside the archive ever reaches the disk."""
    try:
        with zipfile.ZipFile(path) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            _check_entries(path, entries)
            members = {entry.filename: _read(archive, entry) for entry in entries}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError) as error:
        raise InputError(
            f"{path.name} cannot be opened as a ZIP file ({error}). "
            "Give the bundle.zip that was downloaded with the report."
        ) from None
    if missing := [name for name in (REPORT, SNAPSHOT_NAME, HASHES) if name not in members]:
        raise InputError(f"{path.name} is not a report's bundle: it has no {', '.join(missing)}.")
    return members


def _check_entries(path: Path, entries: list[zipfile.ZipInfo]) -> None:
    if len(entries) > MOST_MEMBERS or sum(entry.file_size for entry in entries) > MOST_BYTES:
        raise InputError(
            f"{path.name} is too large: a bundle holds at most {MOST_MEMBERS:,} files and "
            f"{MOST_BYTES >> 20} MiB when unpacked."
        )
    if len({entry.filename for entry in entries}) < len(entries):
        raise InputError(f"{path.name} holds two files of the same name, which no bundle does.")
    # Python unpacks the other methods with no bound on memory.
    if {entry.compress_type for entry in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise InputError(f"{path.name} uses a compression method other than Deflate.")


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as member:
        return member.read(entry.file_size + 1)


def _readme(snapshot: Snapshot) -> bytes:
    files = {file.sha256 or file.name for result in snapshot.results for file in result.files}
    return _README.format(
        title=f"{snapshot.document.title}: {snapshot.document.subtitle}",
        reference=snapshot.document.reference,
        data=" --data FILE" * len(files),
    ).encode()


def _versions(snapshot: Snapshot) -> dict[str, object]:
    return {
        "snapshot_format": snapshot.format,
        "written_by": snapshot.written_by,
        "libraries": snapshot.libraries,
        "results": [
            {"engine": result.engine_version, "rules": result.rules_version}
            for result in snapshot.results
        ],
    }


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value, order="deterministic")) + b"\n"
