"""Tells people from the other lines of an export: empty rows, repeated headers and totals."""

from array import array
from collections import defaultdict
from collections.abc import Collection

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest import limits
from evenhand.ingest.columns import column_names
from evenhand.ingest.matching import quoted
from evenhand.ingest.table import ROW, Batch, Table

TITLE, EMPTY, HEADER, TOTALS = "title row", "empty row", "repeated header", "totals row"
UNITS = "row of units"

_SUMMARY = "sum|average|avg|mean|count"
TOTAL_LABEL = (
    rf"^(?:(?:grand |sub-? ?|overall |report )?totals?|{_SUMMARY})"
    r"(?: (?:applicants|applications|candidates|count|records|rows|people))?[ :=(]*[\d,]*[ ):]*$"
)
# Excel's Subtotal command writes "Engineering Total".
_SUBTOTAL_LABEL = r" (?:sub)?total:?$"
# In a table of counts, what a row that adds up other rows has in place of a job or a group.
MARGIN_LABEL = (
    r"^(?:(?:.* )?(?:sub-?)?totals?|overall|combined|everyone|both(?: sexes| genders)?|\(all\)"
    r"|all(?: (?:job|position|role|requisition|department|site|location|region|state|year|quarter"
    r"|month|age|group|race|gender|applicant|candidate)s| sexes| categories| ethnicities)?):?$"
)
_FIGURE = r"^[-+$€£(]*[\d.,' ]*(?:e[-+]?\d+)?[%)]?$"
_UNIT = r"^(?:[-–=_% ]*|\(.*\)|\[.*\])$"
_PADDING = " \t\r\n\xa0\ufeff\x00"


def _plain(position: int) -> pl.Expr:
    return pl.col(str(position)).fill_null("").str.strip_chars(_PADDING).str.to_lowercase()


class Lines:
    """Sifts one table's batches, in order."""

    def __init__(
        self, table: Table, used: Collection[int], about_people: Collection[int], *, counted: bool
    ) -> None:
        """`about_people` are columns that a totals row leaves blank. `counted` rows are groups."""
        self.table = table
        self.used = used
        self.about_people = about_people
        self.counted = counted
        self.skipped: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
        for row, has_text in enumerate(table.above_header, 1):
            self.skipped[TITLE if has_text else EMPTY].append(row)
        self.first_person: int | None = None
        self.last_person = 0
        self.count = 0
        self._people_called_total = 0
        self._header = [text.strip(_PADDING).lower() for text in table.header]
        self._lead = next((at for at, text in enumerate(self._header) if text), 0)

    def columns(self, batch: Batch) -> pl.DataFrame:
        """The cells that `people` needs. Batches may be parsed on any thread."""
        return batch.cells.select(ROW, *map(str, {*self.used, self._lead})).collect()

    def people(self, batch: Batch, cells: pl.DataFrame) -> pl.DataFrame:
        self.skipped[EMPTY].extend(batch.empty)
        suspects = self._suspects(cells)
        dropped = (
            self._drop_others(batch, suspects) if len(suspects) else pl.Series(dtype=pl.UInt32)
        )
        if ragged := batch.ragged.keys() - set(dropped if batch.ragged else ()):
            raise self._ragged(min(ragged), batch.ragged[min(ragged)])
        if len(dropped):
            cells = cells.filter(~pl.col(ROW).is_in(dropped.implode()))
        if self.counted:
            self._refuse_margins(batch, cells[ROW])
        self.count += cells.height
        self._enforce_limits()
        if cells.height:
            self.first_person = self.first_person or cells[ROW][0]
            self.last_person = cells[ROW][-1]
        return cells

    def finish(self) -> None:
        if self.first_person is None:
            raise InputError(f"{self.table.name} has column names but no rows of data.")
        totals = self.skipped[TOTALS]
        among_people = [row for row in totals if self.first_person < row < self.last_person]
        if among_people and (len(totals) == 1 or self._people_called_total):
            raise self.maybe_totals(among_people[0])
        if totals and self._people_called_total > 1:
            raise self.maybe_totals(totals[0])

    def maybe_totals(self, row: int) -> InputError:
        return InputError(
            f"Row {row:,} of {self.table.name} may be a totals row. If it is, delete it. If it is "
            "not, write “Unknown” where its sex, race or group is blank, or reword its label."
        )

    def _refuse_margins(self, batch: Batch, rows: pl.Series) -> None:
        """Counts for "All jobs" beside those for each job would count everyone twice."""
        unused = [at for at in range(len(self._header)) if at not in self.used]
        kept = batch.cells.filter(pl.col(ROW).is_in(rows.implode()))
        margins = kept.select(ROW, *(_plain(at).str.contains(MARGIN_LABEL) for at in unused))
        numbers, *columns = margins.collect()
        for at, is_margin in zip(unused, columns, strict=True):
            if is_margin.any() and not is_margin.all():
                raise InputError(
                    f"Row {numbers.filter(is_margin)[0]:,} of {self.table.name} seems to add up "
                    f"other rows, going by column {quoted(column_names(self.table)[at])}, so "
                    "people would count twice. Delete such rows, or filter on that column.",
                    option="where",
                )

    def _enforce_limits(self) -> None:
        if self.count > limits.ROWS:
            raise InputError(
                f"{self.table.name} has more rows than the limit of {limits.ROWS:,}. Give a table "
                "of counts instead."
            )
        if sum(map(len, self.skipped.values())) > limits.EMPTY_ROWS + self.count:
            raise InputError(
                f"{self.table.name} has more than {limits.EMPTY_ROWS:,} rows that are empty or "
                "describe nobody. Delete them."
            )

    def _suspects(self, cells: pl.DataFrame) -> pl.Series:
        """Any other line shows in the first column, so few rows need a look at all their cells."""
        lead, heading = cells[str(self._lead)], self._header[self._lead]
        if not heading.isdigit() and not lead.cast(pl.UInt64, strict=False).has_nulls():
            return cells[ROW].clear()
        odd = (
            rf"(?i)^[\s\x00\ufeff]*(?:$|{pl.escape_regex(heading[:100])}|(?:{_SUMMARY})(?-u:\b)"
            r"|[-–=_%(\[]|(?:grand |sub-? ?|overall |report )?total)|total:?\s*$"
        )
        return cells[ROW].filter(lead.str.contains(odd).fill_null(True))

    def _drop_others(self, batch: Batch, suspects: pl.Series) -> pl.Series:
        every = range(len(self._header))
        cells = batch.cells.filter(pl.col(ROW).is_in(suspects.implode()))
        cells = cells.select(ROW, *map(_plain, every))
        cell = [pl.col(str(at)) for at in every]
        is_total = [text.str.contains(TOTAL_LABEL) for text in cell]
        # Worked out once, since each cell is compared with it.
        cells = cells.with_columns(label=pl.coalesce(text.replace("", None) for text in cell))
        label = pl.col("label")
        labeled = label.str.contains(f"{TOTAL_LABEL}|{_SUBTOTAL_LABEL}")
        below_header = pl.col(ROW) == len(self.table.above_header) + 2
        only_figures = pl.all_horizontal(
            (cell[at] == label)
            | is_total[at]
            | (cell[at] == "" if at in self.about_people else cell[at].str.contains(_FIGURE))
            for at in every
        )
        kind = (
            pl.when(label.is_null())
            .then(pl.lit(EMPTY))
            .when(pl.all_horizontal(cell[at] == self._header[at] for at in every))
            .then(pl.lit(HEADER))
            .when(labeled & only_figures)
            .then(pl.lit(TOTALS))
            .when(below_header, *(text.str.contains(_UNIT) for text in cell))
            .then(pl.lit(UNITS))
        )
        judged = cells.select(ROW, kind=kind, called_total=labeled).collect()

        namesakes = judged.filter(pl.col("kind").is_null() & pl.col("called_total"))
        if namesakes.height:
            if self.counted:
                raise self.maybe_totals(namesakes[ROW][0])
            self._people_called_total += namesakes.height
        others = judged.drop_nulls("kind")
        for (reason,), rows in others.group_by("kind"):
            self.skipped[reason].extend(rows[ROW])
        return others[ROW]

    def _ragged(self, row: int, width: int) -> InputError:
        cause = (
            "A cell may hold the delimiter without quotation marks around it"
            if width > len(self._header)
            else "The row may be cut short, broken across lines, or a note rather than data"
        )
        return InputError(
            f"Row {row:,} of {self.table.name} has {width:,} {'cell' if width == 1 else 'cells'}, "
            f"but the header has {len(self._header):,}. {cause}. Mend or delete that row."
        )
