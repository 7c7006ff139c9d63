"""Picks the reader for a source by its content, and fingerprints the file meanwhile."""

import gzip
import hashlib
import os
import re
import zlib
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import BinaryIO, cast

from evenhand.errors import InputError
from evenhand.ingest import limits
from evenhand.ingest.copies import discard_copies
from evenhand.ingest.formats.delimited import read_delimited
from evenhand.ingest.formats.frames import read_frame, read_parquet
from evenhand.ingest.formats.json_lines import read_json_lines
from evenhand.ingest.formats.text_stream import TextStream
from evenhand.ingest.formats.workbook import read_workbook
from evenhand.ingest.source import DataFile, Source
from evenhand.ingest.table import Table
from evenhand.provenance import Fingerprint
from evenhand.spec import Layout

USABLE = "Save the rows as CSV or as an Excel workbook (.xlsx)."

_NOT_DATA = {
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|....ftyp": "an image or video",
    rb"\xd0\xcf\x11\xe0": "an old (.xls) or password-protected Office file",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|table|\?xml)": "a web page or XML",
    rb"\{\\rtf": "a word processor's document",
    rb"7z\xbc\xaf|Rar!\x1a|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar": "an archive",
    rb"SQLite format 3": "a database",
}
_GZIP, _ZIP, _PARQUET = b"\x1f\x8b", b"PK\x03\x04", b"PAR1\x15"
_SIGNATURE_BYTES = 512


def data_file(source: Source) -> DataFile | None:
    if isinstance(source, str | Path):
        return DataFile(Path(source), Path(source).name)
    return source if isinstance(source, DataFile) else None


@contextmanager
def open_table(
    source: Source, layout: Layout, wanted: Collection[str] = (), *, head_only: bool = False
) -> Iterator[Table]:
    """`wanted` columns help to find the header. With `head_only`, the rows may stop early."""
    file = data_file(source)
    if file is None:
        yield read_frame(source, layout)
        return
    size = _stat(file).st_size
    try:
        with file.path.open("rb") as stream:
            yield _read(file, stream, size, layout, wanted, head_only)
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise InputError(f"{file.name} is damaged or cut short. Get a fresh copy.") from None


@contextmanager
def fingerprinting(source: Source) -> Iterator[Callable[[], Fingerprint]]:
    """Hash the file on another thread. Call what this yields once reading is over."""
    file = data_file(source)
    if file is None:
        yield lambda: Fingerprint(name="DataFrame", size=None, sha256=None)
        return
    before = _stat(file)
    abandoned = Event()

    def digest() -> str:
        sha256 = hashlib.sha256()
        buffer = memoryview(bytearray(1 << 20))
        with file.path.open("rb", buffering=0) as stream:
            while not abandoned.is_set() and (size := stream.readinto(buffer)):
                sha256.update(buffer[:size])
        return sha256.hexdigest()

    def fingerprint() -> Fingerprint:
        sha256, after = hashed.result(), _stat(file)
        if (before.st_size, before.st_mtime_ns) != (after.st_size, after.st_mtime_ns):
            discard_copies(file)
            raise InputError(f"{file.name} changed while it was being read. Try again.")
        if file.sha256 not in (None, sha256):
            discard_copies(file)
            raise InputError(
                f"{file.name} is not the file that was received: its SHA-256 is {sha256}, "
                f"not {file.sha256}. Use the original file."
            )
        return Fingerprint(name=file.name, size=before.st_size, sha256=sha256)

    with ThreadPoolExecutor(1) as thread:
        hashed = thread.submit(digest)
        try:
            yield fingerprint
        except InputError:
            if file.cache and file.cache.exists():
                # A copy made on the way must not outlive a failed reading unchecked.
                fingerprint()
            raise
        finally:
            abandoned.set()


def _stat(file: DataFile) -> os.stat_result:
    try:
        stat = file.path.stat()
    except OSError as error:
        raise InputError(f"Cannot open {file.name}: {error.strerror}.") from None
    if not file.path.is_file():
        raise InputError(f"{file.name} is a folder or a stream. Give the path of a saved file.")
    if not os.access(file.path, os.R_OK):
        raise InputError(f"Cannot open {file.name}: you lack permission to read it.")
    if stat.st_size > limits.FILE_BYTES:
        raise InputError(
            f"{file.name} is larger than the limit of {limits.FILE_BYTES // 10**9} GB. "
            "Export only the columns that the audit needs."
        )
    return stat


def _read(
    file: DataFile,
    stream: BinaryIO,
    size: int,
    layout: Layout,
    wanted: Collection[str],
    head_only: bool,
) -> Table:
    signature = _signature(stream)
    if signature.startswith(_ZIP):
        return read_workbook(file, layout, wanted, head_only=head_only)
    if signature.startswith(_PARQUET):
        return read_parquet(file, layout)
    content = stream
    if signature.startswith(_GZIP):
        content = cast(BinaryIO, gzip.GzipFile(fileobj=stream))
        signature = _signature(content)
        if signature.startswith((_GZIP, _ZIP, _PARQUET)):
            raise InputError(f"{file.name} holds a packed file rather than text. Unpack it first.")
    for pattern, kind in _NOT_DATA.items():
        if re.match(pattern, signature, re.DOTALL):
            raise InputError(f"{file.name} is {kind}, not a table of data. {USABLE}")

    text = TextStream(file.name, content, layout.encoding, lambda: stream.tell() / (size or 1))
    if re.match(rb'\s*(\[\s*)?\{\s*"', text.head):
        return read_json_lines(text, layout)
    return read_delimited(text, layout, wanted)


def _signature(stream: BinaryIO) -> bytes:
    signature = stream.read(_SIGNATURE_BYTES)
    stream.seek(0)
    return signature
