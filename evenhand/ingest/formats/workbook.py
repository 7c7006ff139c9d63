"""Reads one sheet of an Excel workbook."""

import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING

import polars as pl
from msgspec.structs import replace

from evenhand.errors import InputError
from evenhand.ingest.copies import copy_path, keep_copy
from evenhand.ingest.formats.frames import as_text, typed_batches
from evenhand.ingest.formats.merged_cells import Run, unmerge
from evenhand.ingest.formats.workbook_parts import first_rows_only, merged_runs
from evenhand.ingest.heading import header_index
from evenhand.ingest.matching import fold, listed, quoted
from evenhand.ingest.source import DataFile
from evenhand.ingest.table import HEAD_ROWS, Table
from evenhand.spec import Layout

if TYPE_CHECKING:
    from fastexcel import ExcelReader, ExcelSheet


class SheetNeeded(InputError):
    """The workbook has several sheets with data, and none, or a missing one, was chosen."""

    def __init__(self, message: str, sheets: tuple[str, ...]) -> None:
        super().__init__(message, option="sheet")
        self.sheets = sheets


def read_workbook(
    file: DataFile, layout: Layout, wanted: Collection[str], *, head_only: bool
) -> Table:
    copy = copy_path(file, "sheet", layout.sheet and fold(layout.sheet))
    if copy and copy.exists():
        about = pl.read_parquet_metadata(copy)
        sheet, sheets = about["sheet"], tuple(about["sheets"].split("/"))
        continued = int(about.get("continued", 0))
        grid = pl.scan_parquet(copy, glob=False, hive_partitioning=False)
    else:
        sheet, sheets, cells, continued = _load(file, layout, head_only)
        if copy and not head_only:
            # A sheet's name cannot contain a slash.
            keep_copy(
                cells,
                copy,
                {"sheet": sheet, "sheets": "/".join(sheets), "continued": str(continued)},
            )
        grid = cells.lazy()

    head = grid.head(HEAD_ROWS).collect().fill_null("").rows()
    index = header_index(file.name, head, layout.header_row, wanted)
    if continued > index + 1:
        raise InputError(
            f"Most cells in row {continued:,} of {file.name} are merged with the row above, so the "
            "two may be one person. Export one row for each application, or unmerge the cells and "
            "fill them in."
        )
    height = grid.select(pl.len()).collect().item()
    return Table(
        name=file.name,
        format="Excel workbook",
        header=head[index],
        batches=typed_batches(grid.slice(index + 1), height - index - 1, index + 2),
        layout=replace(layout, sheet=sheet, header_row=index + 1),
        sheets=sheets,
        above_header=tuple(any(map(str.strip, row)) for row in head[:index]),
    )


def _load(
    file: DataFile, layout: Layout, head_only: bool
) -> tuple[str, tuple[str, ...], pl.DataFrame, int]:
    import fastexcel

    with _damage_named(file.name):
        top = fastexcel.read_excel(first_rows_only(file))
        tops = [top.load_sheet(name, header_row=None, dtypes="string") for name in top.sheet_names]
        filled = [sheet for sheet in tops if sheet.height]
        likely = [sheet.name for sheet in filled if _may_be_the_data(sheet)]
        sheets = tuple(sheet.name for sheet in filled)
        sheet = _choose_sheet(file.name, layout.sheet, sheets, likely)
        if head_only:
            return sheet, sheets, *_cells(top, sheet, list)
        with ThreadPoolExecutor(1) as thread:
            # The search unpacks the whole sheet a second time, so it runs meanwhile.
            merged = thread.submit(merged_runs, file, sheet)
            book = fastexcel.read_excel(file.path.read_bytes())
            return sheet, sheets, *_cells(book, sheet, merged.result)


@contextmanager
def _damage_named(name: str) -> Iterator[None]:
    from fastexcel import FastExcelError

    try:
        yield
    except (FastExcelError, zipfile.BadZipFile, zlib.error, KeyError, SyntaxError, RuntimeError):
        raise InputError(
            f"{name} is damaged, cut short or locked. Open it in Excel and save it again as .xlsx."
        ) from None


def _may_be_the_data(sheet: "ExcelSheet") -> bool:
    """A hidden sheet is not, nor is one column of notes."""
    return sheet.visible == "visible" and sheet.width > 1


def _choose_sheet(name: str, chosen: str | None, sheets: tuple[str, ...], likely: list[str]) -> str:
    if not sheets:
        raise InputError(f"{name} is empty. Export the data again.")
    if chosen is None:
        if len(likely or sheets) == 1:
            return (likely or sheets)[0]
        raise SheetNeeded(
            f"{name} has several sheets with data: {listed(sheets)}. Choose the sheet to read.",
            sheets,
        )
    for sheet in sheets:
        if fold(sheet) == fold(chosen):
            return sheet
    raise SheetNeeded(
        f"{name} has no sheet {quoted(chosen)} with data. Choose from {listed(sheets)}.", sheets
    )


def _cells(
    book: "ExcelReader", sheet: str, merged: Callable[[], list[Run]]
) -> tuple[pl.DataFrame, int]:
    loaded = book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="string")
    cells, first_column = loaded.to_polars(), loaded.selected_columns[0].absolute_index
    del loaded
    # As text, numbers are rounded to nine places, which could tie scores that differ.
    rounded = [
        at for at, column in enumerate(cells) if column.str.contains(r"^-?\d+\.\d{9}$").any()
    ]
    if rounded:
        exact = book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="float").to_polars()
        cells = cells.with_columns(
            pl.when(pl.nth(at).str.contains(r"^-?\d+(\.\d+)?$"))
            .then(as_text(pl.lit(exact.to_series(at)), pl.Float64()))
            .fill_null(pl.nth(at))
            .alias(cells.columns[at])
            for at in rounded
        )
    return unmerge(cells, merged(), first_column)
