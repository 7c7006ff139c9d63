"""What a search finds. It compares observed values with limits, and takes no account of chance."""

from evenhand.guardrails.counts import Counts
from evenhand.guardrails.policy import Guardrail, Metric
from evenhand.guardrails.verdicts import Check
from evenhand.provenance import Fingerprint
from evenhand.record import Record


class Hold(Record):
    """One category keeps this cutoff while everyone else's is searched. A diagnostic only."""

    category: str
    cutoff: float


class Range(Record):
    """Every searched cutoff from `low` to `high`, both included."""

    low: float
    high: float
    cutoffs: int


class Passing(Record):
    cutoffs: int
    lowest: float | None
    highest: float | None
    # Lowest first. Of more than a hundred ranges, those with the most cutoffs are listed.
    ranges: tuple[Range, ...]
    ranges_left_off: int


class GuardrailSearch(Record):
    name: str
    guardrail: Guardrail
    passing: Passing
    # Its worst value at each of `Curves.cutoffs`, and whether that meets the limit exactly.
    values: tuple[float | None, ...]
    met: tuple[bool, ...]
    note: str | None = None


class Compromise(Record):
    """Cutoffs that meet every guardrail but these, none of which is mandatory."""

    gives_up: tuple[str, ...]
    passing: Passing


class Curves(Record):
    """A few hundred of the searched cutoffs, for a chart or a slider. Each value is exact."""

    # Rising. They include the ends of the main passing ranges.
    cutoffs: tuple[float, ...]
    # The share of everyone scored who is selected.
    selected: tuple[float, ...]
    # For each metric that the data allows, its widest gap in any table.
    gaps: dict[Metric, tuple[float | None, ...]]


class AtCutoff(Record):
    cutoff: float
    counts: Counts
    # With intervals, as `evenhand check` would give it.
    check: Check
    gaps: dict[Metric, float | None]


class Feasibility(Record):
    format: int = 1
    feasible: bool
    # How many cutoffs were tried, and a sentence that says which.
    searched: int
    scope: str
    # Each set that no searched cutoff meets, though some cutoff meets any smaller part of it.
    conflicts: tuple[tuple[str, ...], ...]
    policy: str
    files: tuple[Fingerprint, ...]
    score: str
    lower_is_better: bool
    people: int
    # The cutoffs that meet every guardrail.
    passing: Passing
    guardrails: tuple[GuardrailSearch, ...]
    # Only for a common cutoff, and only if none meets the whole policy.
    compromises: tuple[Compromise, ...]
    curves: Curves
    at: AtCutoff | None = None
    hold: Hold | None = None
    # With `hold`: why this is no remedy. Show it wherever the result is shown.
    caution: str | None = None
