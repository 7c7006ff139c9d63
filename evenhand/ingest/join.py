"""Joins a second file on the id, without losing or multiplying anyone."""

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.fields import KEY, WEIGHT, measure_fields
from evenhand.ingest.rows import JOINED_ROW, REASON, Listing, Rows, because
from evenhand.ingest.scan import Scan
from evenhand.ingest.table import ROW
from evenhand.provenance import JoinSummary
from evenhand.spec import Spec


def join_scans(rows: Rows, first: Scan, second: Scan, spec: Spec) -> None:
    partners = second.frame.drop(WEIGHT).rename({ROW: JOINED_ROW})
    used = partners.join(first.frame.select(KEY), on=KEY, how="semi")
    unused = partners.join(first.frame.select(KEY), on=KEY, how="anti")
    results = [field.column in second.headers for field in measure_fields(spec)]
    rows.results_joined = any(results) and all(results)
    _refuse_repeated_ids(used, first, second, holds_results=any(results))
    rows.frame = first.frame.join(used, on=KEY, how="left")
    unmatched = rows.frame.filter(pl.col(JOINED_ROW).is_null())
    _refuse_lost_zeros(unmatched, unused, first, second)
    if not used.height:
        raise InputError(
            f"No id in {first.name} occurs in {second.name}. Check that the two id columns hold "
            "the same kind of id, such as the application's rather than the candidate's."
        )
    rows.list_rows(because(pl.col(JOINED_ROW).is_null(), f"unmatched: not in {second.name}"))
    if rows.listings is not None:
        # Only the first file's rows are unmatched, and the second's are listed here.
        reason = pl.lit(f"unmatched: not in {first.name}", REASON)
        listed = unused.select(pl.col(JOINED_ROW).alias(ROW), reason=reason)
        rows.listings.append(Listing(rows.files[1].name, listed))
    rows.frame = rows.frame.drop(JOINED_ROW)

    # Whichever file comes first, everyone whom the tool assessed stays in the audit.
    keeps_unused = any(results)
    rows.join = JoinSummary(
        matched=first.frame.height - unmatched.height,
        unmatched=unmatched.height,
        unused=0 if keeps_unused else unused.height,
    )
    if keeps_unused and unused.height:
        added = unused.with_columns(pl.lit(1, pl.Int64).alias(WEIGHT))
        rows.frame = pl.concat([rows.frame, added], how="diagonal")
        rows.notes.append(
            f"Rows of {second.name} with no partner in {first.name}: {unused.height:,}. They hold "
            "the tool's results, so they count as read, with the other file's columns blank."
        )


def _refuse_repeated_ids(
    used: pl.DataFrame, first: Scan, second: Scan, *, holds_results: bool
) -> None:
    if used[KEY].n_unique() == used.height:
        return
    repeated = used.filter(pl.col(KEY).is_duplicated()).sort(JOINED_ROW)
    one, other = repeated.filter(pl.col(KEY) == pl.col(KEY).first())[JOINED_ROW][:2]
    swap = ", or give the two files in the other order" if holds_results else ""
    raise InputError(
        f"Rows {one:,} and {other:,} of {second.name} have the same id, so joining would multiply "
        f"rows of {first.name}. Ids that repeat: {repeated[KEY].n_unique():,}. Keep one row for "
        f"each id in {second.name}{swap}."
    )


def _refuse_lost_zeros(
    unmatched: pl.DataFrame, unused: pl.DataFrame, first: Scan, second: Scan
) -> None:
    bare = pl.col(KEY).str.strip_chars_start("0")
    near = unmatched.select(ROW, bare).join(unused.select(JOINED_ROW, bare), on=KEY)
    if near.height:
        row, other = near.sort(ROW).select(ROW, JOINED_ROW).row(0)
        raise InputError(
            f"The ids in row {row:,} of {first.name} and row {other:,} of {second.name} differ "
            "only in leading zeros, which spreadsheets drop. Write the ids the same way in both."
        )
