"""What the workbook library does not offer: a quick first look, size limits and merged cells."""

import io
import re
import zipfile
from itertools import islice
from xml.etree import ElementTree

from evenhand.errors import InputError
from evenhand.ingest import limits
from evenhand.ingest.formats.merged_cells import Run
from evenhand.ingest.source import DataFile
from evenhand.ingest.table import HEAD_ROWS

_SHEET_PART = re.compile(r"xl/worksheets/[^/]+\.xml")
_ROW_END = re.compile(rb"</(\w+:)?row>")
_DIMENSION = re.compile(rb'dimension ref="(?:\w+:)?([A-Z]+)(\d+)"')
_HEAD_BYTES = 1 << 23
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')


def first_rows_only(file: DataFile) -> bytes:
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
    corner = _DIMENSION.search(xml[:4096])
    if corner and _column_number(corner[1]) * int(corner[2]) > limits.SHEET_CELLS:
        raise InputError(
            f"A sheet of {name} reaches cell {(corner[1] + corner[2]).decode()}, past the limit of "
            f"{limits.SHEET_CELLS:,} cells. Delete the unused rows and columns, or save the sheet "
            "as CSV."
        )
    row_ends = list(islice(_ROW_END.finditer(xml), HEAD_ROWS))
    if not row_ends:
        return xml
    prefix = row_ends[-1][1] or b""
    return xml[: row_ends[-1].end()] + b"</%bsheetData></%bworksheet>" % (prefix, prefix)


def merged_runs(file: DataFile, sheet: str) -> list[Run]:
    """Each cell merged downward, in order."""
    runs = set()
    with zipfile.ZipFile(file.path) as book, book.open(_sheet_part(book, sheet)) as xml:
        # The list comes after the rows. A tag may straddle two reads.
        text = b""
        while chunk := xml.read(_HEAD_BYTES):
            text = text[-100:] + chunk
            for letters, top, bottom in _MERGED.findall(text):
                if top != bottom:
                    runs.add((_column_number(letters) - 1, int(top) - 1, int(bottom) - 1))
    return sorted(runs)


def _sheet_part(book: zipfile.ZipFile, sheet: str) -> str:
    sheets = ElementTree.fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    entry = {each.get("name"): each for each in sheets}[sheet]
    link = {name.rpartition("}")[2]: value for name, value in entry.items()}["id"]
    links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
    target = {each.get("Id"): each.attrib["Target"] for each in links}[link]
    return "xl/" + target.removeprefix("/").removeprefix("xl/")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters)))
