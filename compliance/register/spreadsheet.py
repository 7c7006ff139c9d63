"""The register as rows of a spreadsheet, read and written."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from compliance.models import AISystem, Lifecycle
from compliance.models.system import FACT_LABELS
from evenhand.csv_cells import as_text
from evenhand.errors import InputError
from evenhand.ingest.columns import column_names
from evenhand.ingest.dates import UNREADABLE, read_dates, settle_dates
from evenhand.ingest.fields import Field
from evenhand.ingest.formats.opening import open_table
from evenhand.ingest.lines import TOTALS, Lines
from evenhand.ingest.matching import listed, words
from evenhand.ingest.source import DataFile
from evenhand.ingest.table import ROW, Table
from evenhand.spec import Layout

MAX_ROWS = 20_000
_DATES = ("first_used_on", "last_used_on")
_HEADINGS = {
    **{words(label): name for name, label in FACT_LABELS.items()},
    **{words(name): name for name in FACT_LABELS},
    **dict.fromkeys(("system", "system name", "tool", "tool name"), "name"),
    **dict.fromkeys(("first used", "first use", "distribution date"), "first_used_on"),
    **dict.fromkeys(("last used", "last use"), "last_used_on"),
    "description": "purpose",
    "role": "roles",
    "locations": "places",
}


@dataclass(frozen=True)
class Sheet:
    name: str
    # By the row's number as a spreadsheet shows it.
    rows: dict[int, dict[str, Any]]
    problems: dict[int, str]
    unused_columns: tuple[str, ...]
    totals_rows: tuple[int, ...]


def read_sheet(file: DataFile, layout: Layout) -> Sheet:
    try:
        with open_table(file, layout, ("Name", "Purpose")) as table:
            positions, unused = _columns(table)
            lines = Lines(table, positions.values(), positions.values(), counted=False)
            parts = []
            for batch in table.batches:
                parts.append(lines.people(batch, lines.columns(batch)))
                if lines.count > MAX_ROWS:
                    raise InputError(f"{file.name} has more than {MAX_ROWS:,} rows. Split it.")
            lines.finish()
    except pl.exceptions.PolarsError:
        raise InputError(f"{file.name} is damaged. Export it again.") from None
    cells = pl.concat(parts).select(
        ROW, **{name: pl.col(str(at)).fill_null("") for name, at in positions.items()}
    )
    problems: dict[int, str] = {}
    for name in _DATES:
        if name in positions:
            cells = _with_dates(cells, name, layout, problems)
    rows = {row.pop(ROW): _facts(row) for row in cells.iter_rows(named=True)}
    return Sheet(file.name, rows, problems, unused, tuple(lines.skipped[TOTALS]))


def write_sheet(
    more_headings: Sequence[str], rows: Iterable[tuple[AISystem, Sequence[str]]]
) -> bytes:
    """CSV that `read_sheet` reads back. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow((*FACT_LABELS.values(), *more_headings))
    for system, more in rows:
        spelled = {"roles": system.roles_text, "lifecycle": Lifecycle(system.lifecycle).label}
        facts = (spelled.get(name, getattr(system, name)) for name in FACT_LABELS)
        writer.writerow(as_text(str(cell or "")) for cell in (*facts, *more))
    return text.getvalue().encode("utf-8-sig")


def _columns(table: Table) -> tuple[dict[str, int], tuple[str, ...]]:
    shown = column_names(table)
    positions: dict[str, int] = {}
    for at, heading in enumerate(table.header):
        if (name := _HEADINGS.get(words(heading))) and positions.setdefault(name, at) != at:
            both = listed((shown[positions[name]], shown[at]))
            raise InputError(f"Two columns could be {FACT_LABELS[name]}: {both}. Rename one.")
    if "name" not in positions:
        raise InputError(f'{table.name} has no column "Name". Its columns are {listed(shown)}.')
    return positions, tuple(one for at, one in enumerate(shown) if at not in positions.values())


def _with_dates(
    cells: pl.DataFrame, name: str, layout: Layout, problems: dict[int, str]
) -> pl.DataFrame:
    field, label = Field("date", name), FACT_LABELS[name]
    moments, forms = read_dates(cells[name])
    for row in cells[ROW].filter(forms == UNREADABLE):
        problems[row] = f"{label} is not a date. Write it like 2026-01-31."
    read = pl.DataFrame({ROW: cells[ROW], field.column: moments, field.form: forms})
    read = settle_dates(read.filter(forms != UNREADABLE), field, label, layout.date_order)
    days = read.select(ROW, pl.col(field.column).dt.date().alias(name))
    return cells.drop(name).join(days, on=ROW, how="left", maintain_order="left")


def _facts(row: dict[str, Any]) -> dict[str, Any]:
    facts = {
        name: _unguarded(cell) if isinstance(cell, str) else cell for name, cell in row.items()
    }
    if "roles" in facts:
        named = re.split(r"[,;/&\n]|\band\b", facts["roles"])
        facts["roles"] = [_id(role) for role in named if _id(role)]
    if lifecycle := _id(facts.pop("lifecycle", "")):
        facts["lifecycle"] = lifecycle
    return facts


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


def _id(label: str) -> str:
    return words(label).replace(" ", "_")
