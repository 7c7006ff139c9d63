"""Keeps a stored file's last scan, so that a changed label or setting needs no second reading."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
import polars as pl

from evenhand.ingest.copies import copy_path, keep_copy
from evenhand.ingest.fields import Field, distinct_limits, people_fields
from evenhand.ingest.scan import Scan, scan
from evenhand.ingest.source import DataFile, Progress
from evenhand.ingest.table import Table
from evenhand.spec import Spec


def scan_once(
    file: DataFile | None,
    table: Table,
    fields: Sequence[Field],
    spec: Spec,
    *,
    merge: bool,
    progress: Progress,
) -> Scan:
    # These are the only parts of a spec that a scan looks at.
    asked = (fields, people_fields(spec), distinct_limits(spec), spec.id, spec.count, merge)
    path = copy_path(file, "scan", (table.layout, asked))
    if path:
        with suppress(FileNotFoundError):
            return _read(table.name, path)
    done = scan(table, fields, spec, merge=merge, progress=progress)
    if path:
        for earlier in path.parent.glob("scan-*"):
            earlier.unlink(missing_ok=True)
        skipped = {kind: list(rows) for kind, rows in done.skipped.items()}
        keep_copy(done.frame, path, {"scan": msgspec.json.encode((done.headers, skipped)).decode()})
    return done


def _read(name: str, path: Path) -> Scan:
    with path.open("rb") as copy:  # once open, another worker's unlink cannot take it away
        headers, skipped = msgspec.json.decode(pl.read_parquet_metadata(copy)["scan"])
        copy.seek(0)
        return Scan(name, pl.read_parquet(copy).rechunk(), headers, skipped)
