"""A first look at a file: its columns, its first rows and what they seem to be."""

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.columns import column_names
from evenhand.ingest.formats.opening import open_table
from evenhand.ingest.formats.workbook import SheetNeeded
from evenhand.ingest.lines import Lines
from evenhand.ingest.source import Source
from evenhand.ingest.suggest import suggest_columns
from evenhand.ingest.table import HEAD_ROWS, ROW, Batch
from evenhand.record import Record
from evenhand.spec import Layout

_ROWS_SHOWN = 10
_CHARACTERS_SHOWN = 200


class Preview(Record):
    """It holds applicant rows, so show it and never store it.

    If a workbook has several sheets and none was chosen, only `sheets` is filled.
    """

    format: str
    # As worked out, ready to be saved in a Spec.
    layout: Layout
    sheets: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    row_numbers: tuple[int, ...] = ()
    # A field of Spec ("sex", "outcome", "date_column") to the column that probably fills it.
    suggested: dict[str, str] = {}

    @property
    def needs_sheet(self) -> bool:
        return not self.columns


def preview(source: Source, layout: Layout | None = None) -> Preview:
    layout = layout or Layout()
    try:
        with open_table(source, layout, head_only=True) as table:
            columns = column_names(table)
            lines = Lines(table, range(len(columns)), (), counted=False)
            parts: list[pl.DataFrame] = []
            for batch in table.batches:
                # A ragged row is shown as it is. It stops the audit, but not a first look.
                top = Batch(batch.cells.head(HEAD_ROWS), batch.done, empty=batch.empty)
                parts.append(lines.people(top, lines.columns(top)))
                if sum(map(len, parts)) >= _ROWS_SHOWN:
                    break
    except SheetNeeded as needed:
        return Preview(format="Excel workbook", layout=layout, sheets=needed.sheets)
    except pl.exceptions.PolarsError:
        raise InputError("The file is damaged. Export it again.") from None
    if not any(map(len, parts)):
        lines.finish()

    head = pl.concat(parts)
    cells = head.select(map(str, range(len(columns)))).fill_null("")
    shown = cells.head(_ROWS_SHOWN).select(pl.all().str.head(_CHARACTERS_SHOWN))
    return Preview(
        format=table.format,
        layout=table.layout,
        sheets=table.sheets,
        columns=columns,
        rows=tuple(shown.rows()),
        row_numbers=tuple(head[ROW].head(_ROWS_SHOWN)),
        suggested=suggest_columns(dict(zip(columns, cells, strict=True))),
    )
