"""Fast copies of a stored file, kept in its private `DataFile.cache` folder."""

import hashlib
import shutil
import tempfile
from pathlib import Path

import polars as pl

from evenhand.ingest.source import DataFile
from evenhand.version import __version__


def copy_path(file: DataFile | None, kind: str, made_from: object) -> Path | None:
    """`made_from` is everything but the file's bytes that decides what the copy holds."""
    if not (file and file.cache and file.sha256):
        return None
    key = hashlib.sha256(repr((__version__, file.sha256, made_from)).encode()).hexdigest()
    return file.cache.resolve() / f"{kind}-{key}.parquet"


def keep_copy(cells: pl.DataFrame, path: Path, about: dict[str, str]) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        cells.write_parquet(draft, compression="lz4", statistics=False, metadata=about)
        draft.replace(path)


def discard_copies(file: DataFile) -> None:
    if file.cache:
        shutil.rmtree(file.cache, ignore_errors=True)
