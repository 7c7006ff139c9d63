"""A worksheet written from the top down, in the product's style. Text is only ever text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from xlsxwriter import Workbook
from xlsxwriter.format import Format

INK, MUTED, LINE = "#17222b", "#566470", "#d9dfe4"
ACCENT, ACCENT_TINT = "#0d5c63", "#e6f1f1"
FLAG, FLAG_TINT = "#9a4a06", "#fdf1e3"
# Spreadsheet convention: typed numbers are blue, and formulas are black.
TYPED = "#1f4fa3"

_CELL = {"bottom": 1, "bottom_color": LINE}
_STYLES: dict[str, dict[str, object]] = {
    "title": {"bold": True, "font_size": 16},
    "caption": {"bold": True, "font_size": 12, "font_color": ACCENT},
    "prose": {"text_wrap": True, "font_color": MUTED},
    "head": {"bold": True, "font_color": "#ffffff", "bg_color": ACCENT},
    "text": _CELL,
    "wrapped": {**_CELL, "text_wrap": True},
    "muted": {**_CELL, "font_color": MUTED},
    "typed": {**_CELL, "font_color": TYPED},
    "bold": {"bold": True, "top": 1},
    "right": {"align": "right"},
    "indent": {"indent": 2, "align": "left"},
    "count": {"num_format": "#,##0", "align": "right"},
    "rate": {"num_format": "0.0%", "align": "right"},
    "ratio": {"num_format": "0.000", "align": "right"},
    "fine": {"num_format": "0.000000"},
    "flagged": {"bg_color": FLAG_TINT, "font_color": FLAG},
    "reference": {"bg_color": ACCENT_TINT},
}


@dataclass(frozen=True)
class Cell:
    """With a formula, `value` is what shows until a spreadsheet recalculates it."""

    value: str | float
    # Names from `_STYLES`, separated by spaces.
    style: str = "text"
    formula: str = ""


class Styles:
    def __init__(self, book: Workbook) -> None:
        self.book = book
        self.get = cache(self._add)

    def _add(self, names: str) -> Format:
        options: dict[str, object] = {"font_color": INK, "valign": "top"}
        for name in names.split():
            options |= _STYLES[name]
        return self.book.add_format(options)


class Sheet:
    def __init__(self, styles: Styles, name: str, widths: Sequence[int], marking: str) -> None:
        self.styles, self.widths = styles, widths
        # The number of the next row, as a formula would write it.
        self.row = 1
        self.cells = styles.book.add_worksheet(name)
        self.cells.hide_gridlines(2)
        self.cells.set_landscape()
        self.cells.fit_to_pages(1, 0)
        self.cells.set_footer(f"&L{marking}&R&A, page &P")
        for column, width in enumerate(widths):
            self.cells.set_column(column, column, width)

    def add(self, *cells: Cell) -> None:
        for column, cell in enumerate(cells):
            place, style = (self.row - 1, column), self.styles.get(cell.style)
            if cell.formula:
                self.cells.write_formula(*place, cell.formula, style, cell.value)
            elif isinstance(cell.value, str):
                self._text(*place, cell.value, style)
            else:
                self.cells.write_number(*place, cell.value, style)
        self.row += 1

    def title(self, text: str) -> None:
        self.cells.set_row(self.row - 1, 26)
        self.add(Cell(text, "title"))

    def prose(self, text: str) -> None:
        """Wrap across the sheet. Spreadsheets do not fit a row's height to merged cells."""
        style, row = self.styles.get("prose"), self.row - 1
        self.cells.merge_range(row, 0, row, len(self.widths) - 1, "", style)
        self._text(row, 0, text, style)
        self.cells.set_row(row, 15 * (len(text) // sum(self.widths) + 1) + 2)
        self.row += 1

    def highlight(self, cells: str, condition: str, style: str) -> None:
        rule = {"type": "formula", "criteria": f"={condition}", "format": self.styles.get(style)}
        self.cells.conditional_format(cells, rule)

    def _text(self, row: int, column: int, text: str, style: Format) -> None:
        if not text:
            self.cells.write_blank(row, column, None, style)
        elif text.startswith("<r>"):
            # XlsxWriter copies a string of the form <r>...</r> into the file unescaped.
            self.cells.write_rich_string(row, column, text[0], style, text[1:], style)
        else:
            self.cells.write_string(row, column, text, style)
