"""Whether the people, or their scores, differ from a baseline. Drift is a lead, not a breach."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal, TypeVar

from msgspec.structs import replace

from evenhand.guardrails.counts import Counts, TableCounts
from evenhand.guardrails.histogram import Histogram, common_width
from evenhand.ingest.matching import fold
from evenhand.record import Record
from evenhand.stats.shift import share_shift
from evenhand.stats.significance import LEVEL, holm

Key = TypeVar("Key")

# The customary stability index at which a population has moved enough to look into.
NOTABLE_INDEX = 0.1
UNKNOWN = "Unknown"


class Share(Record):
    label: str
    baseline: float
    current: float


class Shift(Record):
    """A table's mix of categories, or one category's scores."""

    subject: Literal["mix", "scores"]
    table: str
    category: str | None
    people: int
    # The population stability index, and the p-value adjusted for the number of shifts tested.
    index: float
    p: float
    # Both notable and beyond chance.
    drifted: bool = False
    # Of a mix, the category whose share moved most.
    moved_most: Share | None = None


class Drift(Record):
    format: int = 1
    baseline_people: int
    people: int
    # Empty if the two have nothing in common to compare.
    shifts: tuple[Shift, ...]

    @property
    def drifted(self) -> bool:
        return any(shift.drifted for shift in self.shifts)


def drift(baseline: Counts, current: Counts) -> Drift:
    before = {fold(table.name): table for table in baseline.tables}
    shifts = [
        shift
        for table in current.tables
        if fold(table.name) in before and baseline.people and current.people
        for shift in (
            _mix(before[fold(table.name)], table),
            *_scores(before[fold(table.name)], table),
        )
    ]
    return Drift(
        baseline_people=baseline.people,
        people=current.people,
        shifts=tuple(
            replace(shift, p=p, drifted=p < LEVEL and shift.index >= NOTABLE_INDEX)
            for shift, p in zip(shifts, holm([shift.p for shift in shifts]), strict=True)
        ),
    )


def _mix(baseline: TableCounts, current: TableCounts) -> Shift:
    labels = {
        fold(one.category): one.category for one in (*baseline.categories, *current.categories)
    }
    before, after = (
        Counter(
            {None: table.unknown} | {labels[fold(c.category)]: c.people for c in table.categories}
        )
        for table in (baseline, current)
    )
    sizes = before.total(), after.total()
    shares = [
        Share(label=key or UNKNOWN, baseline=before[key] / sizes[0], current=after[key] / sizes[1])
        for key in before | after
    ]
    moved_most = max(shares, key=lambda share: abs(share.current - share.baseline))
    return replace(_shift("mix", current.title, None, before, after), moved_most=moved_most)


def _scores(baseline: TableCounts, current: TableCounts) -> Iterator[Shift]:
    earlier: dict[str, Histogram | None] = {fold(c.category): c.scores for c in baseline.categories}
    for one in current.categories:
        if one.scores and (before := earlier.get(fold(one.category))):
            width = common_width([before, one.scores])
            yield _shift(
                "scores",
                current.title,
                one.category,
                before.widened(width),
                one.scores.widened(width),
            )


def _shift(
    subject: Literal["mix", "scores"],
    table: str,
    category: str | None,
    before: Mapping[Key, int],
    after: Mapping[Key, int],
) -> Shift:
    index, p = share_shift([(before.get(key, 0), after.get(key, 0)) for key in {**before, **after}])
    people = sum(after.values())
    return Shift(subject=subject, table=table, category=category, people=people, index=index, p=p)
