"""The most that one file may hold. docs/data-formats.md states the same figures."""

FILE_BYTES = 50 * 10**9  # also once unpacked
ROWS = 500_000_000
COLUMNS = 5_000
ROW_BYTES = 4_000_000
CELL_BYTES = 2_000  # in a column that the audit uses
EMPTY_ROWS = 2_000_000  # more than there are people
WORKBOOK_BYTES = 4 * 10**9  # unpacked
SHEET_CELLS = 200_000_000
CATEGORIES = 1_000
STRATA = 5_000
UNPLACED_LABELS = 100
PEOPLE_IN_A_ROW = 10**9
