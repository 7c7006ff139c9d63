"""Tests of each category against the comparator: the reference, unless the auditor chose one."""

from msgspec.structs import replace

from evenhand.analysis.layouts import Category, TableLayout, label
from evenhand.analysis.ratios import Ratios
from evenhand.result import Row
from evenhand.stats.fisher import fisher_p
from evenhand.stats.significance import FEW_PEOPLE, LEVEL, holm, normal_p, shortfall, z_statistic
from evenhand.stats.tally import Tally


def comparator_of(ratios: Ratios, layout: TableLayout) -> Category | None:
    return layout.comparator if layout.comparator in ratios.values else ratios.reference


def with_tests(
    rows: dict[Category, Row], ratios: Ratios, comparator: Category, *, chosen: bool
) -> dict[Category, Row]:
    other = ratios.tallies[comparator]
    p_values = {}
    for name, tally in ratios.compared.items():
        if name != comparator:
            known = rows[name].p_fisher if comparator == ratios.reference else None
            p_values[name] = fisher_p(tally, other) if known is None else known
    tested = {comparator: replace(rows[comparator], p_fisher=None)}
    for (name, p), adjusted in zip(p_values.items(), holm([*p_values.values()]), strict=True):
        tally = ratios.tallies[name]
        z = z_statistic(tally, other)
        both = Tally(tally.selected + other.selected, tally.total + other.total)
        tested[name] = replace(
            rows[name],
            comparator_ratio=float(tally.ratio_to(other)) if chosen and other.selected else None,
            z=z,
            p_z=None if z is None else normal_p(z),
            p_fisher=p,
            p_adjusted=adjusted,
            shortfall=shortfall(tally, other),
            shortfall_overall=shortfall(tally, both),
        )
    return rows | tested


def with_masked_gaps(rows: dict[Category, Row], ratios: Ratios) -> dict[Category, Row]:
    """Hardly any gap is significant against two people, so try the best of the larger groups."""
    larger = {name: one for name, one in ratios.eligible.items() if one.total >= FEW_PEOPLE}
    if not larger or ratios.reference is None or ratios.reference in larger:
        return rows
    best = max(larger, key=lambda name: (larger[name].exact_rate, larger[name].total))
    floor = larger[best].exact_rate * ratios.rules.benchmark
    return rows | {
        name: replace(rows[name], significant_against=label(best))
        for name, tally in ratios.compared.items()
        if rows[name].signal == "below_not_significant"
        and tally.exact_rate < floor
        and fisher_p(tally, larger[best]) < LEVEL
    }


def comparator_note(ratios: Ratios, layout: TableLayout) -> str | None:
    if layout.comparator is None or layout.comparator == ratios.reference:
        return None
    chosen = label(layout.comparator)
    if layout.comparator not in ratios.compared:
        return f"{chosen} is empty or excluded here, so tests compare with the reference."
    return (
        f"The p-values and shortfalls compare with {chosen}. Everything in this table, including "
        "any note of a significant gap, still compares with the highest rate."
    )
