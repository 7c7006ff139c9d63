"""Reads one sheet of an Excel workbook."""

import hashlib
import io
import re
import tempfile
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl
from msgspec.structs import replace

from evenhand.errors import InputError
from evenhand.ingest import limits
from evenhand.ingest.formats.frames import as_text, typed_batches
from evenhand.ingest.heading import header_index
from evenhand.ingest.matching import fold, listed, quoted
from evenhand.ingest.source import DataFile
from evenhand.ingest.table import HEAD_ROWS, Table
from evenhand.spec import Layout

if TYPE_CHECKING:
    from fastexcel import ExcelReader, ExcelSheet

_SHEET_PART = re.compile(r"xl/worksheets/[^/]+\.xml")
_ROW_END = re.compile(rb"</(\w+:)?row>")
_DIMENSION = re.compile(rb'dimension ref="(?:\w+:)?([A-Z]+)(\d+)"')
_HEAD_BYTES = 1 << 23
# Part of a copy's name. Raise it when a sheet would be converted differently.
_COPY_FORMAT = 1


class SheetNeeded(InputError):
    """The workbook has several sheets with data, and none, or a missing one, was chosen."""

    def __init__(self, message: str, sheets: tuple[str, ...]) -> None:
        super().__init__(message)
        self.sheets = sheets


def read_workbook(
    file: DataFile, layout: Layout, wanted: Collection[str], *, head_only: bool
) -> Table:
    copy = _copy_path(file, layout)
    if copy and copy.exists():
        about = pl.read_parquet_metadata(copy)
        sheet, sheets = about["sheet"], tuple(about["sheets"].split("/"))
        grid = pl.scan_parquet(copy, glob=False, hive_partitioning=False)
    else:
        sheet, sheets, cells = _load(file, layout, head_only)
        if copy and not head_only:
            # A sheet's name cannot contain a slash.
            _keep(cells, copy, {"sheet": sheet, "sheets": "/".join(sheets)})
        grid = cells.lazy()

    head = grid.head(HEAD_ROWS).collect().fill_null("").rows()
    index = header_index(file.name, head, layout.header_row, wanted)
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
) -> tuple[str, tuple[str, ...], pl.DataFrame]:
    import fastexcel

    with _damage_named(file.name):
        top = fastexcel.read_excel(_first_rows_only(file))
        tops = [top.load_sheet(name, header_row=None, dtypes="string") for name in top.sheet_names]
        filled = [sheet for sheet in tops if sheet.height]
        likely = [sheet.name for sheet in filled if _may_be_the_data(sheet)]
        sheets = tuple(sheet.name for sheet in filled)
        sheet = _choose_sheet(file.name, layout.sheet, sheets, likely)
        book = top if head_only else fastexcel.read_excel(file.path.read_bytes())
        return sheet, sheets, _cells(book, sheet)


@contextmanager
def _damage_named(name: str) -> Iterator[None]:
    from fastexcel import FastExcelError

    try:
        yield
    except (FastExcelError, zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError):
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


def _first_rows_only(file: DataFile) -> bytes:
    """The workbook with each sheet cut short, since the library parses a sheet whole."""
    short = io.BytesIO()
    with zipfile.ZipFile(file.path) as book, zipfile.ZipFile(short, "w") as copy:
        if "xl/workbook.xml" not in book.namelist():
            raise InputError(
                f"{file.name} is a ZIP archive or a document, not an Excel workbook (.xlsx). "
                "Unpack it, or save the rows as CSV or .xlsx."
            )
        if sum(part.file_size for part in book.infolist()) > limits.WORKBOOK_BYTES:
            raise InputError(
                f"{file.name} unpacks to more than the limit of "
                f"{limits.WORKBOOK_BYTES // 10**9} GB for a workbook. Save the sheet as CSV."
            )
        for part in dict.fromkeys(book.namelist()):
            if _SHEET_PART.fullmatch(part):
                with book.open(part) as sheet:
                    copy.writestr(part, _top_of_sheet(file.name, sheet.read(_HEAD_BYTES)))
            elif part.endswith((".xml", ".rels")) and "pivotCache" not in part:
                copy.writestr(part, book.read(part))
    return short.getvalue()


def _top_of_sheet(name: str, xml: bytes) -> bytes:
    # The library holds a sheet as a full rectangle, however few cells are filled.
    if corner := _DIMENSION.search(xml[:4096]):
        columns = sum((letter - 64) * 26**at for at, letter in enumerate(reversed(corner[1])))
        if columns * int(corner[2]) > limits.SHEET_CELLS:
            raise InputError(
                f"A sheet of {name} reaches cell {(corner[1] + corner[2]).decode()}, past the "
                f"limit of {limits.SHEET_CELLS:,} cells. Delete the unused rows and columns, or "
                "save the sheet as CSV."
            )
    row_ends = list(islice(_ROW_END.finditer(xml), HEAD_ROWS))
    if not row_ends:
        return xml
    prefix = row_ends[-1][1] or b""
    return xml[: row_ends[-1].end()] + b"</%bsheetData></%bworksheet>" % (prefix, prefix)


def _cells(book: "ExcelReader", sheet: str) -> pl.DataFrame:
    cells = book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="string").to_polars()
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
    return cells


def _copy_path(file: DataFile, layout: Layout) -> Path | None:
    if not (file.cache and file.sha256):
        return None
    key = repr((_COPY_FORMAT, file.sha256, layout.sheet and fold(layout.sheet)))
    return file.cache.resolve() / f"{hashlib.sha256(key.encode()).hexdigest()}.parquet"


def _keep(cells: pl.DataFrame, path: Path, about: dict[str, str]) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        cells.write_parquet(draft, compression="lz4", metadata=about)
        draft.replace(path)
