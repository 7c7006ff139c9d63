"""What reproducing a report found."""

from typing import Literal

from evenhand.documents.snapshot import Snapshot
from evenhand.record import Record

Value = str | int | float | bool | None


class Check(Record):
    name: Literal[
        "hashes", "settings", "embedded", "printed", "pages", "data", "figures", "comparison"
    ]
    title: str
    # "unconfirmed": it differs, and the bundle says that other software wrote it. Anyone could
    # write that into a bundle, so it is no pass. "not_checked": there is nothing to compare with.
    status: Literal["held", "failed", "unconfirmed", "not_checked"]
    detail: str


class Difference(Record):
    # The result, analysis, stratum, table and category, as far as they apply.
    where: tuple[str, ...]
    # The field's name in the JSON of a result.
    figure: str
    reported: Value
    recomputed: Value


class Reproduction(Record):
    reproduced: bool
    report: str
    checks: tuple[Check, ...]
    figures_compared: int
    differences: tuple[Difference, ...]


def how_to_confirm(snapshot: Snapshot) -> str:
    return (
        f"The bundle says that Evenhand {snapshot.written_by} wrote it, with ReportLab "
        f"{snapshot.libraries.get('reportlab')}. Run this command with those versions."
    )
