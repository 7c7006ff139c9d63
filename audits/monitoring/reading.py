"""Reads a batch once, and leaves counts for each window that its rows fall in."""

import dataclasses
from collections.abc import Iterator
from datetime import date, timedelta

import polars as pl
from msgspec.structs import replace

from audits.monitoring.mapping import Mapping
from evenhand.analysis.analyze import analyze
from evenhand.errors import InputError
from evenhand.guardrails.counts import Counts, counts_by_stratum, counts_of
from evenhand.ingest.fields import WEIGHT, Field
from evenhand.ingest.gather import gather
from evenhand.ingest.reduce import assess
from evenhand.ingest.rows import because
from evenhand.ingest.source import Progress, Source
from evenhand.monitoring.windows import Period, Window
from evenhand.presentation.figures import long_date
from evenhand.provenance import Exclusion, Reconciliation
from evenhand.record import Record
from evenhand.sample import PEOPLE, Sample

OLDEST_YEARS = 10
_DAY, _SLICE = "day", "slice"


class Slice(Record):
    period: Period
    counts: Counts
    strata: dict[str, Counts]


class Reading(Record):
    rows: Reconciliation
    # Oldest first. Their people add up to `rows.assessed`.
    slices: tuple[Slice, ...]

    @property
    def period(self) -> Period:
        return Period(start=self.slices[0].period.start, end=self.slices[-1].period.end)


def read_batch(
    source: Source,
    mapping: Mapping,
    window: Window,
    *,
    given: Period | None,
    today: date,
    progress: Progress | None = None,
) -> Reading:
    """Rows are dated by the mapping's date column or, if it has none, by `given`."""
    spec = mapping.spec
    rows = gather(source, spec, None, progress)
    if spec.date_column:
        day = pl.col(Field("date", spec.date_column).column).dt.date()
        rows.exclude(because(day.is_null(), "no date"))
    # Filters, labels and the rule for repeats apply to the whole file, as in an audit.
    sample = assess(rows, spec)
    if spec.date_column:
        kept = sample.cells.drop(PEOPLE).columns
        dated = rows.frame.group_by(*kept, day.alias(_DAY)).agg(pl.sum(WEIGHT).alias(PEOPLE))
        check_period(_span(dated), today)
        parts = list(_by_window(dated, window))
    elif given:
        check_period(given, today)
        parts = [(given, sample.cells)]
    else:
        raise InputError(
            "The mapping has no date column, so this batch needs its period. In a watched folder, "
            "put the last day in the file’s name, as in week-2026-03-08.csv."
        )
    slices = [_counted(dataclasses.replace(sample, cells=c), mapping, p) for p, c in parts]
    return _reconciled(sample.rows, tuple(one for one in slices if one and one.counts.people))


def check_period(period: Period, today: date) -> None:
    if period.end < period.start:
        raise InputError("The period ends before it starts.")
    if period.end > today + timedelta(days=1):  # somewhere it is already tomorrow
        raise InputError(
            f"The batch runs to {long_date(period.end)}, which is in the future. Check its dates, "
            "and whether they put the month or the day first."
        )
    if period.start.year < today.year - OLDEST_YEARS:
        raise InputError(
            f"The batch goes back to {long_date(period.start)}, and a monitor takes the last "
            f"{OLDEST_YEARS} years. Check its dates."
        )


def _by_window(cells: pl.DataFrame, window: Window) -> Iterator[tuple[Period, pl.DataFrame]]:
    starts = {
        day: day if window.kind == "rolling" else window.period(day).start
        for day in cells[_DAY].unique()
    }
    cells = cells.with_columns(pl.col(_DAY).replace_strict(starts).alias(_SLICE))
    for part in cells.sort(_SLICE).partition_by(_SLICE, include_key=False):
        yield _span(part), part.drop(_DAY)


def _span(cells: pl.DataFrame) -> Period:
    first, last = cells.select(first=pl.min(_DAY), last=pl.max(_DAY)).row(0)
    return Period(start=first, end=last)


def _counted(sample: Sample, mapping: Mapping, period: Period) -> Slice | None:
    if sample.cells[mapping.measure].is_null().all():
        return None
    result = analyze(sample, mapping.spec)
    counts = replace(counts_of(result), analysis=mapping.analysis, definition=mapping.definition)
    return Slice(period=period, counts=counts, strata=counts_by_stratum(result))


def _reconciled(rows: Reconciliation, slices: tuple[Slice, ...]) -> Reading:
    if not slices:
        raise InputError("Nobody in this batch has the decision that the monitor counts.")
    counted = sum(one.counts.people for one in slices)
    if undecided := rows.assessed - counted:
        reason = Exclusion(reason="no decision in the monitored column", count=undecided)
        rows = replace(rows, assessed=counted, excluded=(*rows.excluded, reason))
    return Reading(rows=rows, slices=slices)
