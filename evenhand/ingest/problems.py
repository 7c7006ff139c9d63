"""The row numbers behind every count of skipped, excluded, unknown or unmatched rows."""

import csv
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TextIO

import polars as pl

from evenhand.csv_cells import as_text
from evenhand.ingest.gather import gather
from evenhand.ingest.reduce import assess
from evenhand.ingest.source import Source
from evenhand.ingest.table import ROW
from evenhand.spec import Spec


class ProblemRow(NamedTuple):
    file: str
    row: int
    reason: str


def problem_rows(source: Source, spec: Spec, *, join: Source | None = None) -> Iterator[ProblemRow]:
    """In file order. A row with two problems comes twice. Bad input raises before the first row."""
    rows = gather(source, spec, join, None, list_rows=True)
    assess(rows, spec)
    by_file: dict[str, list[pl.DataFrame]] = {file.name: [] for file in rows.files}
    for listing in rows.listings or ():
        by_file[listing.file].append(listing.rows)
    return (
        ProblemRow(name, row, reason)
        for name, parts in by_file.items()
        if parts
        for row, reason in pl.concat(parts).sort(ROW, maintain_order=True).iter_rows()
    )


def write_problem_rows(problems: Iterable[ProblemRow], out: TextIO) -> None:
    """Write CSV to a stream that was opened with `newline=""`."""
    writer = csv.writer(out)
    writer.writerow(ProblemRow._fields)
    # A reason starts with our own words, but a file's name could start a spreadsheet formula.
    writer.writerows((as_text(file), row, reason) for file, row, reason in problems)
