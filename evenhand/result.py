"""An audit's result. Page, CLI, library and PDF all print this one value and calculate nothing.

Numbers are unrounded. An undefined number is None, with a note that says why.
"""

from typing import Literal

from evenhand.provenance import Exclusion, Fingerprint, Placement, Reconciliation
from evenhand.record import Record
from evenhand.spec import Reason, Spec

Interval = tuple[float, float]
# The upper end is None where the data cannot bound it.
OpenInterval = tuple[float, float | None]
Exact = tuple[int, int]

Basis = Literal["outcome", "cutoff", "top_k", "stage", "funnel", "median", "class", "tier"]
Signal = Literal[
    "reference",
    "below_and_significant",
    "below_not_significant",
    "significant_not_below",
    "none",
    "not_assessable",
]
Pooling = Literal["creates_gap", "hides_gap", "widens_gap", "narrows_gap", "strata_differ"]


class StratifiedTest(Record):
    """One category against the pooled table's comparator, across strata."""

    odds_ratio: float | None
    interval: Interval | None = None
    # The comparator's odds over the category's, as some sources print it.
    reverse_odds_ratio: float | None = None
    # The ratio of rates with the strata held equal. Unlike odds, it compares with the benchmark.
    adjusted_ratio: float | None = None
    # With the continuity correction.
    chi_square: float | None = None
    p: float | None
    p_uncorrected: float | None = None
    strata_used: int
    breslow_day: float | None = None
    breslow_day_p: float | None = None
    pooling: Pooling | None = None
    note: str | None = None


class MissingDataBounds(Record):
    """What the impact ratio could be if the categories of the unknown were known."""

    lowest: float
    highest: float
    could_change_flag: bool
    # The fewest unknown people who, placed in the least convenient way, change the flag.
    tipping_people: int | None = None


class Confusion(Record):
    """Positive means favorable."""

    true_positive: int
    false_positive: int
    true_negative: int
    false_negative: int


class CalibrationBin(Record):
    low: float
    high: float
    count: int
    merited: int
    mean_score: float
    rate: float
    rate_interval: Interval


class TieRange(Record):
    """The results that are possible when equal scores straddle a top-k cut."""

    selected: tuple[int, int]
    impact_ratio: Interval | None


class Row(Record):
    category: str
    count: int
    selected: int
    rate: float | None
    impact_ratio: float | None
    exact_ratio: Exact | None
    below_threshold: bool | None
    signal: Signal
    note: str | None = None
    # Its share of the base for the under-2% rule.
    share: float | None = None
    small: bool = False
    excluded: bool = False
    # Outside the rule's categories: shown apart, and never the reference.
    extra: bool = False

    rate_interval: Interval | None = None
    ratio_interval: OpenInterval | None = None
    # The rate over that of a comparator that the auditor chose.
    comparator_ratio: float | None = None
    z: float | None = None
    p_z: float | None = None
    p_fisher: float | None = None
    p_adjusted: float | None = None
    # People short of the comparator's rate, and of the two groups' joint rate.
    shortfall: float | None = None
    shortfall_overall: float | None = None
    flip_one: bool | None = None
    # A larger category that shows this gap to be significant, where the reference is too small to.
    significant_against: str | None = None
    # More applicants, in the two groups together, for the interval to clear the benchmark.
    applicants_to_settle: int | None = None
    missing_data: MissingDataBounds | None = None
    mantel_haenszel: StratifiedTest | None = None
    ties: TieRange | None = None

    confusion: Confusion | None = None
    base_rate: float | None = None
    tpr: float | None = None
    fnr: float | None = None
    fpr: float | None = None
    precision: float | None = None
    accuracy: float | None = None
    tpr_interval: Interval | None = None
    fpr_interval: Interval | None = None
    precision_interval: Interval | None = None
    auc: float | None = None
    calibration: tuple[CalibrationBin, ...] = ()
    # Only for scores from 0 to 1, which claim to be probabilities.
    calibration_error: float | None = None
    truth_note: str | None = None
    # People in each bin of `Analysis.score_edges`.
    score_histogram: tuple[int, ...] = ()

    @property
    def firmly_below(self) -> bool:
        """Below the benchmark, by a gap that chance does not explain."""
        shown = self.signal == "below_and_significant" or self.significant_against is not None
        return bool(self.below_threshold) and shown


class Alternative(Record):
    """A table under another judgment call. Kept only if some flag differs."""

    # The Spec field that differs, and the other choice in plain words.
    call: str
    choice: str
    reference: str | None
    changed: tuple[Row, ...]


class Table(Record):
    """The counts of the rows, plus `unknown`, equal the people assessed."""

    name: str
    title: str
    # The attributes that it crosses. A category joins their values with " / ".
    attributes: tuple[str, ...]
    # For a table of two or more attributes, each row's value of each, in the order of `rows`.
    coordinates: tuple[tuple[str, ...], ...] = ()
    unknown: int
    unknown_selected: int
    unknown_rate: float | None
    # The category with the highest rate, and the one that tests compare with.
    reference: str | None
    comparator: str | None
    rows: tuple[Row, ...]
    note: str | None = None
    alternatives: tuple[Alternative, ...] = ()

    # Highest less lowest, over the categories where the measure is defined.
    demographic_parity_gap: float | None = None
    equal_opportunity_gap: float | None = None
    equalized_odds_gap: float | None = None
    precision_gap: float | None = None
    base_rate_gap: float | None = None
    left_out_of_gaps: tuple[str, ...] = ()


class Stratum(Record):
    name: str
    assessed: int
    tables: tuple[Table, ...]


class Analysis(Record):
    kind: Literal["selection", "scoring", "class"]
    basis: Basis
    # Unique within a result, and stable from one year to the next.
    title: str
    # One sentence that says who counts as selected.
    definition: str
    # `Result.rows.assessed`, less each of `excluded`.
    assessed: int
    excluded: tuple[Exclusion, ...] = ()
    selected: int
    median: float | None = None
    # People whose score equals the median, or straddles a top-k cut.
    ties: int | None = None
    score_edges: tuple[float, ...] = ()
    without_truth: int | None = None
    tables: tuple[Table, ...]
    strata: tuple[Stratum, ...] = ()
    notes: tuple[str, ...] = ()


class JudgmentCall(Record):
    # The Spec field that holds it.
    call: str
    title: str
    choice: str
    is_default: bool
    reason: Reason | None = None


class Result(Record):
    format: int = 1
    engine_version: str
    rules_version: str
    files: tuple[Fingerprint, ...]
    spec: Spec
    benchmark: Exact
    rows: Reconciliation
    placements: tuple[Placement, ...]
    analyses: tuple[Analysis, ...]
    judgment_calls: tuple[JudgmentCall, ...]
