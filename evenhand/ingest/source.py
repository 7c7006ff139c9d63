"""What can be read."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, Union

import polars as pl

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class DataFile:
    """A stored file whose path has no useful name or suffix."""

    path: Path
    name: str
    # If given, reading fails unless the bytes have this hash.
    sha256: str | None = None
    # A private folder, for this file alone, of copies that are quick to read. It needs `sha256`.
    # They hold applicant rows, so delete the folder with the file.
    cache: Path | None = None


Source: TypeAlias = Union[Path, DataFile, pl.DataFrame, "pd.DataFrame"]

# Called with the fraction of the work that is done.
Progress: TypeAlias = Callable[[float], None]
