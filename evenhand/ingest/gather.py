"""Reads one file, or two joined, into Rows."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest import limits
from evenhand.ingest.columns import find_column, missing_column
from evenhand.ingest.fields import WEIGHT, Field, spec_fields
from evenhand.ingest.formats.opening import data_file, fingerprinting, open_table
from evenhand.ingest.join import join_scans
from evenhand.ingest.matching import quoted
from evenhand.ingest.rescan import scan_once
from evenhand.ingest.rows import REASON, Listing, Rows
from evenhand.ingest.scan import Scan
from evenhand.ingest.source import Progress, Source
from evenhand.ingest.table import ROW, Table
from evenhand.provenance import Exclusion
from evenhand.spec import Layout, Spec

# The share of the work that is reading.
_READING = 0.95


def gather(
    source: Source,
    spec: Spec,
    join: Source | None,
    progress: Progress | None,
    *,
    list_rows: bool = False,
) -> Rows:
    if join is not None and not spec.id:
        raise InputError("To join two files, name the id column that they share.")
    inputs = [(source, spec.layout, spec.id)]
    if join is not None:
        inputs.append((join, spec.join_layout, spec.join_id or spec.id))
    fields = spec_fields(spec)

    with ExitStack() as stack:
        hashes, tables = [], []
        for index, (each, layout, key) in enumerate(inputs):
            hashes.append(stack.enter_context(fingerprinting(each)))
            wanted = [field.name for field in fields] + ([key] if key else [])
            with _reading(index):
                tables.append(stack.enter_context(open_table(each, layout, wanted)))
        if len(tables) == 2 and tables[0].name == tables[1].name:
            tables[1] = replace(tables[1], name=f"{tables[1].name} (joined)")
        shares = _share_out(fields, tables, [key for _, _, key in inputs])
        scans = []
        for index, (table, share) in enumerate(zip(tables, shares, strict=True)):

            def report(done: float, index: int = index) -> None:
                if progress:
                    progress(_READING * (index + done) / len(tables))

            merge = join is None and not list_rows
            file = data_file(inputs[index][0])
            with _reading(index):
                scans.append(scan_once(file, table, share, spec, merge=merge, progress=report))
        files = tuple(fingerprint() for fingerprint in hashes)

    rows = Rows(
        frame=scans[0].frame,
        headers={column: header for each in scans for column, header in each.headers.items()},
        files=files,
        listings=[] if list_rows else None,
    )
    _account_for_skipped_lines(rows, scans)
    if join is not None:
        join_scans(rows, scans[0], scans[1], spec)
        rows.notes += [
            f"Both files have a column {quoted(field.name)}. The one in {tables[0].name} was used."
            for field in shares[0]
            if field.kind != "key" and find_column(tables[1], field.name)
        ]
    _weigh(rows, spec)
    rows.read = rows.people()
    return rows


@contextmanager
def _reading(index: int) -> Iterator[None]:
    """The second file has a layout of its own, so a refusal must name that one."""
    try:
        yield
    except InputError as error:
        if index and error.option in Layout.__struct_fields__:
            error.option = f"join_layout.{error.option}"
        raise


def _share_out(
    fields: list[Field], tables: list[Table], keys: list[str | None]
) -> list[list[Field]]:
    """Each field goes to the first table that has it."""
    shares: list[list[Field]] = [[] for _ in tables]
    for field in fields:
        owner = next(
            (at for at, table in enumerate(tables) if find_column(table, field.name)), None
        )
        if owner is None:
            raise missing_column(field.name, tables)
        shares[owner].append(field)
    for table, key, share in zip(tables, keys, shares, strict=True):
        if key:
            if not find_column(table, key):
                raise missing_column(key, [table])
            share.append(Field("key", key))
    if not shares[0]:
        raise InputError("Name at least one column to read.")
    return shares


def _account_for_skipped_lines(rows: Rows, scans: list[Scan]) -> None:
    for index, each in enumerate(scans):
        for kind, numbers in sorted(each.skipped.items()):
            if not numbers:
                continue
            reason = f"{kind} of the joined file" if index else kind
            rows.skipped_lines += (Exclusion(reason=reason, count=len(numbers)),)
            if rows.listings is not None:
                listed = pl.DataFrame({ROW: pl.Series(numbers, dtype=pl.UInt32)})
                listed = listed.with_columns(reason=pl.lit(f"skipped: {kind}", REASON))
                rows.listings.append(Listing(rows.files[index].name, listed))


def _weigh(rows: Rows, spec: Spec) -> None:
    """Make WEIGHT count people."""
    if not spec.count:
        return
    field = Field("number", spec.count)
    count = pl.col(field.column)
    usable = count.is_between(0, limits.PEOPLE_IN_A_ROW) & (count == count.floor())
    unusable = rows.frame.filter(~usable.fill_null(False))
    if unusable.height:
        raise InputError(
            f"Column {quoted(rows.header(field))} needs a whole number of people, from 0 to "
            f"{limits.PEOPLE_IN_A_ROW:,}, in row {unusable.select(pl.min(ROW)).item() or 0:,}. "
            "A blank or a masked count such as “<5” cannot be audited: ask for the exact one."
        )
    rows.frame = rows.frame.with_columns(pl.col(WEIGHT) * count.cast(pl.Int64)).filter(
        pl.col(WEIGHT) > 0
    )
