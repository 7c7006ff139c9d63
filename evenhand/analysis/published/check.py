"""Runs every check on a published table, and says what could not be checked."""

from collections.abc import Iterator

from evenhand.analysis.published import consistency, figures
from evenhand.analysis.published.findings import CheckedRow, Discrepancy, PublishedCheck
from evenhand.analysis.published.rows import PublishedRow, read_published
from evenhand.documents.required_tables import REQUIRED
from evenhand.errors import InputError
from evenhand.ingest.source import Source
from evenhand.law.audit_rules import audit_rules
from evenhand.presentation.figures import listed


def check_published(source: Source) -> PublishedCheck:
    name, rows = read_published(source)
    if not any(figures.rate_span(row) and (row.rate or row.ratio) for row in rows):
        raise InputError(f"{name} has no rate or ratio that can be checked. Fill in the figures.")
    tables: consistency.Tables = {}
    for row in rows:
        tables.setdefault(row.table, []).append(row)
    found: list[Discrepancy] = []
    checked = []
    for table in tables.values():
        reference = figures.reference_of(table)
        for row in table:
            found += figures.check_rate(row)
            found += figures.check_ratio(row, reference)
            checked.append(_checked(row, reference))
        found += consistency.check_repeats(table)
    found += consistency.check_omissions(tables)
    found += consistency.check_totals(tables)
    return PublishedCheck(
        name=name,
        reproduces=not found,
        discrepancies=tuple(sorted(found, key=lambda one: one.row)),
        rows=tuple(checked),
        notes=tuple(_notes(rows, tables)),
    )


def _checked(row: PublishedRow, reference: PublishedRow | None) -> CheckedRow:
    rate = figures.counted_rate(row)
    if rate is None:
        rate = figures.best_rate(row)
    top = figures.best_rate(reference) if reference and row.ratio else None
    return CheckedRow(
        table=row.table,
        category=row.category,
        applicants=row.applicants,
        selected=row.selected,
        published_rate=row.rate.text if row.rate else None,
        published_ratio=row.ratio.text if row.ratio else None,
        rate=None if rate is None else float(rate),
        impact_ratio=float(rate / top) if top and rate is not None else None,
    )


def _notes(rows: list[PublishedRow], tables: consistency.Tables) -> Iterator[str]:
    if any(row.rate and row.selected is None for row in rows):
        yield "Where the number selected is not given, ratios are checked from the printed rates."
    unchecked = [row for row in rows if row.applicants is None or not figures.rate_span(row)]
    if names := [row.category for row in unchecked if row.applicants != 0]:
        yield f"Too little is given to check in full: {listed(names)}."
    if absent := [words for name, words in REQUIRED.items() if name not in tables]:
        yield f"The rule asks for tables that are not here: {listed(absent)}."
    required = audit_rules().categories
    for name, categories in (("sex", required.sex), ("race_ethnicity", required.race_ethnicity)):
        given = {row.category for row in tables.get(name, ())}
        if given and (absent := [category for category in categories if category not in given]):
            yield f"These categories are not listed: {listed(absent)}."
