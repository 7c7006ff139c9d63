"""Keeps users' text from running as a formula when a CSV file is opened in a spreadsheet."""

import re

# East Asian spreadsheets also act on the full-width forms. Python and polars read it alike.
FORMULA_START = "^(\\s*[-=+@\uff1d\uff0b\uff0d\uff20]|[\t\r])"


def as_text(cell: str) -> str:
    return f"'{cell}" if re.match(FORMULA_START, cell) else cell
