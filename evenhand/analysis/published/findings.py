"""What checking a published table finds."""

from typing import Literal

from evenhand.analysis.published.rows import PublishedRow
from evenhand.record import Record

Kind = Literal["count", "rate", "ratio", "benchmark", "omission", "reference", "repeat", "total"]


class Discrepancy(Record):
    kind: Kind
    table: str
    category: str
    # In the file, as a spreadsheet numbers them.
    row: int
    message: str


class CheckedRow(Record):
    table: str
    category: str
    applicants: int | None
    selected: int | None
    published_rate: str | None
    published_ratio: str | None
    # From the counts or, where the number selected is not given, from the printed rates.
    rate: float | None
    impact_ratio: float | None


class PublishedCheck(Record):
    name: str
    reproduces: bool
    discrepancies: tuple[Discrepancy, ...]
    rows: tuple[CheckedRow, ...]
    # What could not be checked.
    notes: tuple[str, ...]


def discrepancy(kind: Kind, row: PublishedRow, message: str) -> Discrepancy:
    return Discrepancy(
        kind=kind, table=row.table, category=row.category, row=row.number, message=message
    )
