"""One table of counts, with the formulas that turn them into rates, ratios and flags."""

from evenhand.documents.workbook.sheet import Cell, Sheet
from evenhand.presentation.figures import UNDEFINED
from evenhand.presentation.tables import hangs_on_ties, headings
from evenhand.result import Analysis, Exact, Row, Table

WIDTHS = (50, 12, 16, 15, 14, 18, 14, 18)
COMPARED, EXCLUDED, EXTRA = "Compared", "Excluded", "Extra"

BENCHMARK_ROW = 4


def add_benchmark(sheet: Sheet, benchmark: Exact) -> None:
    numerator, denominator = benchmark
    sheet.row = BENCHMARK_ROW
    sheet.add(
        Cell("Benchmark: numerator, denominator and value"),
        Cell(numerator, "typed count"),
        Cell(denominator, "typed count"),
        Cell(numerator / denominator, "text ratio", f"=B{BENCHMARK_ROW}/C{BENCHMARK_ROW}"),
    )


def add_table(sheet: Sheet, analysis: Analysis, table: Table, caption: str) -> None:
    selected, rate = headings(analysis)
    sheet.row += 1
    sheet.add(Cell(caption, "caption"))
    numeric = ("Applicants", selected, rate, "Impact ratio", "Below benchmark")
    sheet.add(
        Cell("Category", "head"),
        *(Cell(title, "head right") for title in numeric),
        Cell("Role", "head indent"),
        Cell("Rate, if compared", "head right"),
    )
    first, last = sheet.row, sheet.row + len(table.rows) - 1
    if table.rows:
        for row in table.rows:
            sheet.add(*_category(row, sheet.row, first, last))
        _highlight(sheet, first, last)
    counts = (Cell(count, "typed count") for count in (table.unknown, table.unknown_selected))
    sheet.add(Cell("Unknown", "muted"), *counts, _rate(table.unknown_rate, sheet.row), *_blanks(4))
    sheet.add(*_totals(table, first, last + 1))
    if table.rows:
        sheet.add(*_highest(table, first, last))
    if table.note:
        sheet.prose(table.note)


def _category(row: Row, at: int, first: int, last: int) -> tuple[Cell, ...]:
    top = last + 3
    role = EXCLUDED if row.excluded else EXTRA if row.extra else COMPARED
    groups = f'COUNTIFS(B${first}:B${last},">0",G${first}:G${last},"<>{EXCLUDED}")'
    undefined = f'OR(B{at}=0,G{at}="{EXCLUDED}",C${top}=0,{groups}<2)'
    # Whole numbers are multiplied, not divided, so that exactly four-fifths is never "below".
    below = f"C{at}*B${top}*$C${BENCHMARK_ROW}<C${top}*B{at}*$B${BENCHMARK_ROW}"
    otherwise = "Depends on ties" if hangs_on_ties(row) else "No"
    flag = UNDEFINED if row.impact_ratio is None else "Yes" if row.below_threshold else otherwise
    return (
        Cell(row.category),
        Cell(row.count, "typed count"),
        Cell(row.selected, "typed count"),
        _rate(row.rate, at),
        Cell(
            _shown(row.impact_ratio),
            "text ratio",
            f'=IF({undefined},"{UNDEFINED}",C{at}*B${top}/(B{at}*C${top}))',
        ),
        Cell(
            flag,
            "text right",
            f'=IF(ISNUMBER(E{at}),IF({below},"Yes","{otherwise}"),"{UNDEFINED}")',
        ),
        Cell(role, "typed indent"),
        Cell(
            _shown(row.rate if role == COMPARED else None),
            "muted rate",
            f'=IF(G{at}="{COMPARED}",D{at},"{UNDEFINED}")',
        ),
    )


def _rate(rate: float | None, at: int) -> Cell:
    return Cell(_shown(rate), "text rate", f'=IF(B{at}=0,"{UNDEFINED}",C{at}/B{at})')


def _totals(table: Table, first: int, last: int) -> tuple[Cell, ...]:
    assessed = table.unknown + sum(row.count for row in table.rows)
    selected = table.unknown_selected + sum(row.selected for row in table.rows)
    return (
        Cell("All assessed", "bold"),
        Cell(assessed, "bold count", f"=SUM(B{first}:B{last})"),
        Cell(selected, "bold count", f"=SUM(C{first}:C{last})"),
        *_blanks(5, "bold"),
    )


def _highest(table: Table, first: int, last: int) -> tuple[Cell, ...]:
    rates = f"H{first}:H{last}"
    compared = [row for row in table.rows if row.count and not (row.excluded or row.extra)]
    top = max(compared, key=lambda row: row.rate or 0, default=None)

    def of_top(column: str) -> str:
        found = f"INDEX({column}{first}:{column}{last},MATCH(MAX({rates}),{rates},0))"
        return f"=IF(COUNT({rates})=0,0,{found})"

    return (
        Cell("Highest rate: the divisor of every ratio", "muted"),
        Cell(top.count if top else 0, "muted count", of_top("B")),
        Cell(top.selected if top else 0, "muted count", of_top("C")),
        _rate(top.rate if top else None, last + 3),
        *_blanks(4),
    )


def _highlight(sheet: Sheet, first: int, last: int) -> None:
    flagged = f'$F{first}="Yes"'
    # Three decimals would show 0.7996 as 0.800 beside a "Yes".
    rounds_up = f"IF({flagged},ROUND($E{first},3)>=$D${BENCHMARK_ROW},FALSE)"
    sheet.highlight(f"E{first}:E{last}", rounds_up, "flagged fine")
    sheet.highlight(f"A{first}:F{last}", flagged, "flagged")
    sheet.highlight(f"A{first}:F{last}", f'AND($E{first}=1,$G{first}="{COMPARED}")', "reference")


def _shown(value: float | None) -> str | float:
    return UNDEFINED if value is None else value


def _blanks(count: int, style: str = "text") -> list[Cell]:
    return [Cell("", style)] * count
