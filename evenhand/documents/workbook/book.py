"""The sheets of the workbook: a guide, the reconciliation, then each analysis and its strata."""

import re
from collections.abc import Sequence
from datetime import datetime, time
from io import BytesIO

from xlsxwriter import Workbook

from evenhand.documents.document import Document
from evenhand.documents.workbook import ratios
from evenhand.documents.workbook.sheet import Cell, Sheet, Styles
from evenhand.presentation.figures import score_text
from evenhand.presentation.parts import prefixes
from evenhand.result import Analysis, Result

_LONGEST_SHEET_NAME = 31
_GUIDE = (
    "Blue cells are counts and settings from the audit. Every rate, impact ratio and flag is a "
    "formula over them: select a cell to see it, or change a count to see its effect.",
    "An impact ratio is a category’s rate divided by the highest rate among the compared "
    "categories of its table. A dash means that a figure cannot be calculated; it is neither zero "
    "nor a pass.",
    "Role: “Compared” rows can have the highest rate. “Excluded” rows are under 2% and have no "
    "ratio. “Extra” rows lie outside the rule’s categories: they get a ratio, and never set it "
    "for others.",
    "The benchmark screens for gaps, and is not a legal pass mark. This workbook is a working "
    "paper: anyone can edit it, and it carries no signature.",
)


def workbook_xlsx(results: Sequence[Result], document: Document | None = None) -> bytes:
    """Build it from bare results, or give a snapshot's document too, to name the report."""
    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        if document:
            book.set_properties({"created": datetime.combine(document.dated, time())})
        styles = Styles(book)
        marking = document.marking if document else ""
        guide = Sheet(styles, "About", (34, 90), marking)
        _introduce(guide, results, document)
        _reconcile(Sheet(styles, "Rows", (70, 14), marking), results)
        analyses = [
            (prefix + analysis.title, result, analysis)
            for prefix, result in zip(prefixes(results), results, strict=True)
            for analysis in result.analyses
        ]
        guide.row += 1
        guide.add(Cell("Sheet", "head"), Cell("What it holds", "head"))
        guide.add(Cell("Rows"), Cell("Every row accounted for"))
        for number, (title, result, analysis) in enumerate(analyses, start=1):
            overall = _start(guide, f"{number} {title}", title, result, analysis, marking)
            for table in analysis.tables:
                ratios.add_table(overall, analysis, table, table.title)
            if analysis.strata:
                by = f"by {result.spec.by_period or result.spec.by}"
                split = _start(
                    guide, f"{number}b {by}", f"{title}, {by}", result, analysis, marking
                )
                for stratum in analysis.strata:
                    for table in stratum.tables:
                        ratios.add_table(split, analysis, table, f"{stratum.name}: {table.title}")
    return file.getvalue()


def _introduce(sheet: Sheet, results: Sequence[Result], document: Document | None) -> None:
    sheet.title("Rates and impact ratios")
    if document:
        about = (document.title, document.subtitle, document.reference, document.marking)
        sheet.prose(". ".join(filter(None, about)) + ".")
    sheet.row += 1
    for text in _GUIDE:
        sheet.prose(text)
    sheet.row += 1
    sheet.add(Cell("Data file", "head"), Cell("SHA-256", "head"))
    for file in dict.fromkeys(file for result in results for file in result.files):
        sheet.add(Cell(file.name, "wrapped"), Cell(file.sha256 or "None: not read from a file"))


def _reconcile(sheet: Sheet, results: Sequence[Result]) -> None:
    sheet.title("Every row accounted for")
    for prefix, result in zip(prefixes(results), results, strict=True):
        sheet.row += 1
        unit = "People" if result.spec.count else "Rows"
        sheet.add(Cell(f"{prefix}From received to assessed", "head"), Cell(unit, "head right"))
        first = sheet.row
        sheet.add(Cell("Received"), Cell(result.rows.read, "typed count"))
        for left in result.rows.excluded:
            sheet.add(Cell(f"Less: {left.reason}", "wrapped"), Cell(left.count, "typed count"))
        less = f"-SUM(B{first + 1}:B{sheet.row - 1})" if result.rows.excluded else ""
        total = Cell(result.rows.assessed, "bold count", f"=B{first}{less}")
        sheet.add(Cell("Assessed", "bold"), total)


def _start(
    guide: Sheet, name: str, title: str, result: Result, analysis: Analysis, marking: str
) -> Sheet:
    name = _sheet_name(name)
    guide.add(Cell(name), Cell(title, "wrapped"))
    sheet = Sheet(guide.styles, name, ratios.WIDTHS, marking)
    sheet.title(title)
    sheet.prose(analysis.definition)
    ratios.add_benchmark(sheet, result.benchmark)
    if analysis.median is not None:
        sheet.add(Cell("Median score"), Cell(score_text(analysis.median), "text right"))
    for left in analysis.excluded:
        sheet.add(Cell(f"Not in this analysis: {left.reason}"), Cell(left.count, "typed count"))
    if result.spec.exclude_small:
        sheet.prose(f"Why categories under 2% are excluded: {result.spec.exclude_small}")
    return sheet


def _sheet_name(title: str) -> str:
    """Excel forbids some characters, and counts length in UTF-16."""
    words = re.sub(r"[\[\]:*?/\\'\x00-\x1f\ufffe-\U0010ffff]", " ", title).split()
    return " ".join(words)[:_LONGEST_SHEET_NAME].rstrip()
