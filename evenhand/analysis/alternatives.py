"""A table under each other judgment call that would change one of its flags."""

from collections.abc import Iterator
from dataclasses import replace

from evenhand.analysis.counts import Count, TableCounts, combined
from evenhand.analysis.layouts import TableLayout, label
from evenhand.analysis.ratios import SMALL_BASES, Ratios
from evenhand.result import Alternative
from evenhand.stats.tally import Tally

# The Spec field, the other choice in words, and the ratios that follow from it.
Variant = tuple[str, str, Ratios]


def alternatives(ratios: Ratios, variants: list[Variant]) -> tuple[Alternative, ...]:
    return tuple(
        Alternative(
            call=call,
            choice=choice,
            reference=label(other.reference) if other.reference else None,
            changed=tuple(other.row(name) for name in other.tallies if name in changed),
        )
        for call, choice, other in variants
        if (changed := ratios.flagged ^ other.flagged)
    )


def small_group_variants(ratios: Ratios) -> Iterator[Variant]:
    rules = ratios.rules
    if ratios.small:
        choice = (
            "keep categories under 2%" if rules.exclude_small else "exclude categories under 2%"
        )
        toggled = replace(rules, exclude_small=not rules.exclude_small)
        yield "exclude_small", choice, replace(ratios, rules=toggled)
    if rules.exclude_small and ratios.unknown.total:
        base = SMALL_BASES["table" if rules.small_of_assessed else "assessed"]
        rebased = replace(rules, small_of_assessed=not rules.small_of_assessed)
        yield "small_base", f"take the 2% of {base}", replace(ratios, rules=rebased)


def reference_variants(ratios: Ratios, layout: TableLayout) -> Iterator[Variant]:
    """Divide by the auditor's comparison group or, as many audits do, by the largest category."""
    if ratios.reference is None:
        return
    divisor = layout.comparator
    described = "the chosen comparison group"
    if divisor is None or divisor == ratios.reference or divisor not in ratios.compared:
        divisor = max(ratios.eligible, key=lambda name: ratios.eligible[name].total)
        described = "the largest category"
    if divisor != ratios.reference and ratios.tallies[divisor].selected:
        choice = f"divide by the rate of {label(divisor)}, {described}"
        yield "reference", choice, replace(ratios, divisor=divisor)


def median_tie_variants(ratios: Ratios, counts: TableCounts, *, counted: bool) -> Iterator[Variant]:
    def moved(count: Count) -> Tally:
        return Tally(count.selected + (-count.tied if counted else count.tied), count.total)

    if any(count.tied for count in counts.known.values()):
        other = replace(
            ratios,
            tallies={name: moved(count) for name, count in counts.known.items()},
            unknown=moved(combined(counts.unknown.values())),
        )
        verb = "do not count" if counted else "count"
        yield "median_ties", f"{verb} a score at the median as better", other
