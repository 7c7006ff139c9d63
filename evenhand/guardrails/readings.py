"""One guardrail's metric for each category of one table, and who had to be left out."""

from dataclasses import dataclass
from fractions import Fraction

from evenhand.guardrails.counts import CategoryCounts, Counts, TableCounts
from evenhand.guardrails.metrics import RATES, excluded_as_small, may_be_reference
from evenhand.guardrails.policy import Guardrail, Metric
from evenhand.guardrails.verdicts import LeftOut
from evenhand.stats.calibration import Bin, calibration_bounds, calibration_error
from evenhand.stats.intervals import Z, rate_interval
from evenhand.stats.tally import Tally

_SMALL = "Under 2% of the data, and excluded by the audit’s settings."
_NO_TRUTH = "No true outcome is known."
_UNDEFINED: dict[Metric, str] = {
    "recall": "Nobody merited selection, so there is no recall.",
    "false_positive_rate": "Everyone merited selection, so there is no false positive rate.",
    "precision": "Nobody with a true outcome was selected, so there is no precision.",
    "calibration_error": "Nobody has both a true outcome and a score on a scale from 0 to 1.",
}


@dataclass(frozen=True, kw_only=True)
class Reading:
    category: str
    eligible: bool
    value: Fraction
    # 95%.
    interval: tuple[float, float]
    # A calibration error has bins, and its tally is that of the true outcome.
    tally: Tally
    bins: tuple[Bin, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Readings:
    table: str
    # Empty if the table cannot be assessed.
    found: list[Reading]
    # What makes it incomplete comes first.
    left_out: list[LeftOut]
    # False if what is missing rules out a verdict of within.
    complete: bool


def read_table(guardrail: Guardrail, table: TableCounts, counts: Counts) -> Readings:
    small = excluded_as_small(table, counts)
    found, reasons = [], {}
    for one in table.categories:
        if one.category in small:
            reasons[one.category] = _SMALL
        elif reading := _read(guardrail, one):
            found.append(reading)
        else:
            reasons[one.category] = (
                _UNDEFINED[guardrail.metric] if one.count.with_truth else _NO_TRUTH
            )
    undefined = set(reasons.values()) - {_SMALL}
    if not found and len(undefined) == 1:
        whole = LeftOut(table=table.title, category=None, reason=undefined.pop())
        return Readings(table=table.title, found=[], left_out=[whole], complete=False)
    left_out = [LeftOut(table=table.title, category=c, reason=why) for c, why in reasons.items()]
    left_out.sort(key=lambda one: one.reason == _SMALL)
    if obstacle := _obstacle(guardrail, found):
        left_out.insert(0, LeftOut(table=table.title, category=None, reason=obstacle))
    return Readings(
        table=table.title,
        found=[] if obstacle else found,
        left_out=left_out,
        # A floor or ceiling is a promise about every group.
        complete=not obstacle and (guardrail.compares_groups or not undefined),
    )


def _read(guardrail: Guardrail, one: CategoryCounts) -> Reading | None:
    if guardrail.metric == "calibration_error":
        bins = tuple((Tally(part.merited, part.people), part.expected) for part in one.calibration)
        if not bins:
            return None
        return Reading(
            category=one.category,
            eligible=True,
            value=Fraction(calibration_error(bins)),
            interval=calibration_bounds(bins, Z),
            tally=Tally(*map(sum, zip(*(seen for seen, _ in bins), strict=True))),
            bins=bins,
        )
    tally = RATES[guardrail.metric](one.count)
    if (interval := rate_interval(tally)) is None:
        return None
    return Reading(
        category=one.category,
        eligible=may_be_reference(one, guardrail.metric, guardrail.tolerance),
        value=tally.exact_rate,
        interval=interval,
        tally=tally,
    )


def _obstacle(guardrail: Guardrail, found: list[Reading]) -> str | None:
    if not found:
        return "No category can be assessed."
    if guardrail.compares_groups and len(found) == 1:
        return "Only one category can be assessed, so there is nothing to compare."
    if guardrail.tolerance == "ratio_at_least" and not any(r.value for r in found if r.eligible):
        return "The highest rate is zero, so no ratio can be calculated."
    return None
