"""The comparison of alternatives. It holds no applicant rows, so it can be stored."""

from typing import Literal

from evenhand.guardrails.verdicts import Check
from evenhand.provenance import Exclusion, Fingerprint, Reconciliation
from evenhand.record import Record
from evenhand.remedies.findings import Omission
from evenhand.remedies.settings import Plan
from evenhand.result import Exact, Interval

Stage = Literal["baseline", "before_training", "in_training", "after_training", "own_model"]


class TableRatio(Record):
    """A table's lowest impact ratio."""

    table: str
    category: str | None
    impact_ratio: float | None
    interval: Interval | None


class Trial(Record):
    """One way of deciding, measured on the held-out rows."""

    # "today", "stand_in", a Method, or "retrained:" and a column. Unique within a comparison.
    key: str
    title: str
    stage: Stage
    # What was done, in a sentence or two.
    description: str
    # The lowest of `ratios`.
    impact_ratio: float | None
    impact_ratio_interval: Interval | None
    ratios: tuple[TableRatio, ...]
    accuracy: float
    accuracy_interval: Interval
    # Against today's policy, on the same people.
    accuracy_change: float
    accuracy_change_interval: Interval
    selection_rate: float
    recall: float | None
    recall_interval: Interval | None
    precision: float | None
    precision_interval: Interval | None
    # The worst of any category, for scores from 0 to 1.
    calibration_error: float | None
    check: Check
    note: str | None = None
    # The paired 95% interval of the change in `impact_ratio` from today's policy.
    impact_ratio_change_interval: Interval | None = None
    # The same from the stand-in with no remedy, for a method that trains, if that is not today's.
    remedy_change_interval: Interval | None = None


class Mitigation(Record):
    format: int = 1
    engine_version: str
    # The version of each library that a rerun needs, to give the same figures.
    libraries: dict[str, str]
    files: tuple[Fingerprint, ...]
    rows: Reconciliation
    # Assessed people, less these, equal `training` plus `held_out`.
    excluded: tuple[Exclusion, ...]
    training: int
    held_out: int
    seed: int
    plan: Plan
    benchmark: Exact
    features: tuple[str, ...]
    left_out: tuple[Omission, ...]
    # The column that is learned, and whether it is a true outcome or only the past decision.
    label: str
    label_is_truth: bool
    stand_in: str
    # The title of the table whose groups the methods even out.
    target: str
    # Today's policy: the recorded decisions or, if they are only a label, the stand-in unchanged.
    before: Trial
    # The first alternative that was asked for.
    after: Trial
    # Everything compared with `before`, starting with the stand-in if `before` is not it.
    alternatives: tuple[Trial, ...]
    skipped: tuple[Omission, ...]
    notes: tuple[str, ...]
    # The lowest ratio of the recorded decisions on the same rows, if `before` is not those.
    recorded: TableRatio | None = None
