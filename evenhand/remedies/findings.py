"""What a proxy scan and a data audit find. They hold no applicant rows, so they can be stored."""

from typing import Literal

from evenhand.provenance import Fingerprint, Reconciliation
from evenhand.record import Record
from evenhand.result import Interval


class Omission(Record):
    """A column or method that was not used, and why."""

    name: str
    reason: str


class Reveal(Record):
    """How well something tells one category from the rest, on held-out rows."""

    # Twice the area under the ROC curve, less 1: 0 is a coin toss and 1 is certainty.
    strength: float
    interval: Interval
    # The category that is told apart best.
    category: str


class Proxy(Record):
    name: str
    # The attribute's title.
    attribute: str
    # As in `Reveal`. It is 0, with a note, for a column that only identifies rows.
    strength: float
    interval: Interval | None = None
    category: str | None = None
    # The part of the gap that goes when like is compared with like. Below 0, the gap widens.
    gap_share: float | None = None
    note: str | None = None


class Gap(Record):
    """The highest selection rate less the lowest, among categories large enough to measure."""

    highest: str
    lowest: str
    size: float
    p: float


class AttributeProxies(Record):
    name: str
    title: str
    training: int
    held_out: int
    unknown: int
    too_small: tuple[str, ...] = ()
    features: tuple[Proxy, ...] = ()
    together: Reveal | None = None
    gap: Gap | None = None
    note: str | None = None


class GroupMakeup(Record):
    category: str
    people: int
    # Of the people whose category is known.
    share: float
    share_interval: Interval
    population_share: float | None = None
    # The share over the population's.
    representation: float | None = None
    # Set only if the interval leaves out the population's share.
    represented: Literal["under", "over"] | None = None
    selection_rate: float | None = None
    base_rate: float | None = None
    base_rate_interval: Interval | None = None


class MissingValues(Record):
    feature: str
    # People with no value, in the order of `Makeup.groups`.
    missing: tuple[int, ...]
    # Whether the groups differ beyond chance, allowing for the number of comparisons.
    uneven: bool


class Makeup(Record):
    name: str
    title: str
    unknown: int
    groups: tuple[GroupMakeup, ...]
    # Only features with a missing value.
    missing: tuple[MissingValues, ...]


class LoopSign(Record):
    """A category that is selected less, and whose share of applicants or whose ratio is falling."""

    table: str
    category: str
    # Its share of applicants, or its selection rate over that of everyone else.
    measure: Literal["share", "rate_ratio"]
    first: float
    last: float
    p: float


class FeedbackCheck(Record):
    periods: tuple[str, ...]
    signs: tuple[LoopSign, ...] = ()
    # Set if nothing could be tested.
    note: str | None = None
    # Whether the periods are those of the system's monitor, and not of the file.
    monitored: bool = False


class ProxyScan(Record):
    format: int = 1
    engine_version: str
    files: tuple[Fingerprint, ...]
    rows: Reconciliation
    seed: int
    # Strongest first. Each feature comes once, with the attribute that it reveals best.
    features: tuple[Proxy, ...]
    attributes: tuple[AttributeProxies, ...]
    left_out: tuple[Omission, ...]
    # Who counts as selected, if the Spec says.
    definition: str | None
    makeup: tuple[Makeup, ...]
    feedback: FeedbackCheck | None
