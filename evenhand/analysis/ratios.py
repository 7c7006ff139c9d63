"""The impact ratios of one table, as 6 RCNY 5-300 and 5-301(d) define them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from evenhand.analysis.layouts import Category, label
from evenhand.law.audit_rules import audit_rules
from evenhand.result import Row, Signal
from evenhand.spec import Spec
from evenhand.stats.fisher import fisher_p
from evenhand.stats.intervals import applicants_to_settle, rate_interval, ratio_interval
from evenhand.stats.significance import LEVEL, one_selection_reverses
from evenhand.stats.tally import Tally

SMALL_BASES = {
    "table": "the people with a known category in that table",
    "assessed": "everyone assessed",
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The judgment calls that turn counts into flags."""

    benchmark: Fraction
    exclude_small: bool
    small_of_assessed: bool

    @classmethod
    def of(cls, spec: Spec) -> "Rules":
        return cls(
            benchmark=Fraction(spec.benchmark or audit_rules().four_fifths.value),
            exclude_small=spec.exclude_small is not None,
            small_of_assessed=spec.small_base == "assessed",
        )


@dataclass(frozen=True, kw_only=True)
class Ratios:
    tallies: Mapping[Category, Tally]
    extra: Collection[Category]
    unknown: Tally
    rules: Rules
    # Divide by this category's rate, not the highest. Only for showing a result the other way.
    divisor: Category | None = None

    @cached_property
    def base(self) -> int:
        known = sum(tally.total for tally in self.tallies.values())
        return known + self.unknown.total if self.rules.small_of_assessed else known

    @cached_property
    def small(self) -> set[Category]:
        limit, scale = (audit_rules().small_category.fraction * self.base).as_integer_ratio()
        return {name for name, tally in self.tallies.items() if 0 < tally.total * scale < limit}

    @property
    def excluded(self) -> set[Category]:
        return self.small if self.rules.exclude_small else set()

    @cached_property
    def compared(self) -> dict[Category, Tally]:
        """The categories that have people and are not excluded."""
        excluded = self.excluded
        return {
            name: one for name, one in self.tallies.items() if one.total and name not in excluded
        }

    @cached_property
    def eligible(self) -> dict[Category, Tally]:
        """The categories that may be the reference."""
        return {name: tally for name, tally in self.compared.items() if name not in self.extra}

    @cached_property
    def obstacle(self) -> str | None:
        """Why no ratio can be calculated."""
        if not self.compared and not self.excluded:
            return "Nobody has a known category, so there is nothing to compare."
        if not self.eligible:
            return "No category that could be the reference has anyone in it."
        if len(self.compared) == 1:
            return "Only one category can be assessed, so there is nothing to compare."
        if not any(tally.selected for tally in self.eligible.values()):
            elsewhere = any(tally.selected for tally in self.tallies.values())
            among = " that could be the reference" if elsewhere else ""
            return f"The highest rate{among} is zero, so no ratio can be calculated."
        return None

    @cached_property
    def reference(self) -> Category | None:
        """Of categories tied for the highest rate, the largest gives tests the most power."""
        if self.obstacle:
            return None
        if self.divisor:
            return self.divisor
        by_size = sorted(self.eligible, key=lambda name: -self.eligible[name].total)
        highest = by_size[0]
        for name in by_size:
            if self.eligible[highest].trails(self.eligible[name]):
                highest = name
        return highest

    @cached_property
    def values(self) -> dict[Category, Fraction]:
        if self.reference is None:
            return {}
        reference = self.tallies[self.reference]
        return {name: tally.ratio_to(reference) for name, tally in self.compared.items()}

    @cached_property
    def flagged(self) -> set[Category]:
        return {name for name, ratio in self.values.items() if ratio < self.rules.benchmark}

    def row(self, name: Category) -> Row:
        """Describe a category against the reference."""
        tally, ratio = self.tallies[name], self.values.get(name)
        below = None if ratio is None else name in self.flagged
        signal: Signal = "not_assessable" if ratio is None else "reference"
        interval = p = to_settle = flips = None
        if ratio is not None and self.reference and name != self.reference:
            reference = self.tallies[self.reference]
            interval = ratio_interval(tally, reference)
            p = fisher_p(tally, reference)
            signal = _SIGNALS[bool(below), p < LEVEL and tally.trails(reference)]
            to_settle = applicants_to_settle(tally, reference, self.rules.benchmark)
            flips = one_selection_reverses(tally, reference) if below else None
        return Row(
            category=label(name),
            count=tally.total,
            selected=tally.selected,
            rate=tally.rate,
            impact_ratio=None if ratio is None else float(ratio),
            exact_ratio=None if ratio is None else ratio.as_integer_ratio(),
            below_threshold=below,
            signal=signal,
            note=self._note(name),
            share=tally.total / self.base if self.base else None,
            small=name in self.small,
            excluded=name in self.excluded,
            extra=name in self.extra,
            rate_interval=rate_interval(tally),
            ratio_interval=interval,
            p_fisher=p,
            flip_one=flips,
            applicants_to_settle=to_settle,
        )

    def _note(self, name: Category) -> str | None:
        if not self.tallies[name].total:
            return "Nobody is in this category."
        if name in self.excluded:
            return "Under 2% of the data, and left out of the impact ratios."
        if name in self.extra and not self.obstacle:
            return "Not one of the rule’s categories, so never the reference."
        return self.obstacle


# Keyed by whether the ratio is below the benchmark, and whether the gap is significant.
_SIGNALS: dict[tuple[bool, bool], Signal] = {
    (True, True): "below_and_significant",
    (True, False): "below_not_significant",
    (False, True): "significant_not_below",
    (False, False): "none",
}
