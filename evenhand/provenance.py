"""Where a result's people came from, and what happened to every row on the way."""

from datetime import date

from evenhand.record import Record


class Fingerprint(Record):
    """A data file as received. A DataFrame has no bytes, so no size or hash."""

    name: str
    size: int | None
    sha256: str | None


class Exclusion(Record):
    reason: str
    count: int


class JoinSummary(Record):
    matched: int
    # Rows of the first file with no partner. They stay in the audit, as unknown.
    unmatched: int
    # Rows of the second file that no row of the first refers to.
    unused: int


class RepeatSummary(Record):
    people: int
    repeated_rows: int
    # People whose rows disagree on sex or race/ethnicity.
    conflicting_people: int


class Reconciliation(Record):
    """`read`, less each exclusion, equals `assessed`. With a count column, all are people."""

    read: int
    assessed: int
    excluded: tuple[Exclusion, ...] = ()
    # Lines that describe nobody, and so are not in `read`: titles, empty rows, totals.
    skipped_lines: tuple[Exclusion, ...] = ()
    join: JoinSummary | None = None
    repeats: RepeatSummary | None = None
    first_date: date | None = None
    last_date: date | None = None
    notes: tuple[str, ...] = ()


class Placement(Record):
    """One label as written in the file, how often it occurs, and where it was put."""

    column: str
    label: str
    count: int
    category: str
    automatic: bool
