"""The question that an audit asks of a file: columns, labels, scope and judgment calls."""

from datetime import date, datetime
from typing import Literal

from evenhand.record import Record

UNKNOWN = "unknown"

RepeatRule = Literal["all", "first", "last", "best"]


class Layout(Record, omit_defaults=True):
    """How to read a file. Whatever is left unset is worked out, or refused if ambiguous."""

    sheet: str | None = None
    header_row: int | None = None
    delimiter: str | None = None
    encoding: str | None = None
    decimal: Literal[".", ","] | None = None
    date_order: Literal["mdy", "dmy"] | None = None


class Reason(Record, omit_defaults=True):
    """Why a judgment call was made, by whom and when."""

    text: str = ""
    author: str | None = None
    at: datetime | None = None
    results_seen: bool | None = None


class Spec(Record, omit_defaults=True):
    """Everything that decides a result, apart from the data. Saved as the mapping file.

    Column names and values match whatever their letter case and outer spaces.
    """

    name: str | None = None
    layout: Layout = Layout()
    join_layout: Layout = Layout()

    # Who people are.
    sex: str | None = None
    race: str | None = None
    hispanic: str | None = None
    groups: tuple[str, ...] = ()
    # A numeric group column, cut at the lower edge of each band after the first.
    bands: dict[str, tuple[float, ...]] = {}
    # Further tables, each crossing two or more of the columns above.
    intersections: tuple[tuple[str, ...], ...] = ()
    # Column, then label as written, then its category or UNKNOWN.
    labels: dict[str, dict[str, str]] = {}
    mena: Literal["white", "separate"] = "white"
    hispanic_unanswered: Literal["race", "unknown"] = "race"

    # What the tool said.
    outcome: str | None = None
    favorable: tuple[str, ...] = ()
    unfavorable: tuple[str, ...] = ()
    not_assessed: tuple[str, ...] = ()
    score: str | None = None
    lower_is_better: bool = False
    cutoffs: tuple[float, ...] = ()
    top_k: int | None = None
    class_column: str | None = None
    # Classes from best to worst. Adds an analysis for each tier "or better".
    tiers: tuple[str, ...] = ()
    # The furthest stage that a person reached, and the stages from first to last.
    stage: str | None = None
    stages: tuple[str, ...] = ()
    truth: str | None = None
    truth_favorable: tuple[str, ...] = ()
    truth_unfavorable: tuple[str, ...] = ()

    # Which rows count.
    by: str | None = None
    # Makes `by` a date column, cut into periods.
    by_period: Literal["month", "quarter", "year"] | None = None
    count: str | None = None
    id: str | None = None
    # The key's name in the joined file, if it differs.
    join_id: str | None = None
    # Rows repeat when they share the id and, if given, this column (usually the job).
    repeats_within: str | None = None
    repeats: RepeatRule = "all"
    date_column: str | None = None
    since: date | None = None
    until: date | None = None
    # Keep only rows with one of these values in each column.
    where: dict[str, tuple[str, ...]] = {}

    # Judgment calls on the calculation.
    exclude_small: str | None = None
    small_base: Literal["table", "assessed"] = "table"
    # Table name to the category that tests compare with. The statutory ratio never changes.
    reference: dict[str, str] = {}
    median_ties: Literal["not_beyond", "beyond"] = "not_beyond"
    # A fraction or decimal in quotes, so that it stays exact. Unset means four-fifths.
    benchmark: str | None = None
    use: Literal["hiring", "lending", "risk_scoring", "allocation", "diagnosis"] = "hiring"
    # Keyed by the name of the field that the call sets.
    reasons: dict[str, Reason] = {}
