"""Bounds on a table's ratios, given its people of unknown category."""

from evenhand.analysis.counts import TableCounts
from evenhand.analysis.layouts import Category
from evenhand.analysis.ratios import Ratios
from evenhand.result import MissingDataBounds
from evenhand.stats.missing import Unknowns


def missing_data_bounds(counts: TableCounts, ratios: Ratios) -> dict[Category, MissingDataBounds]:
    if not counts.unknown or not ratios.values:
        return {}
    # An empty category could receive someone, unless it would then be excluded as small.
    rivals = ratios.eligible if ratios.rules.exclude_small else counts.known.keys() - ratios.extra
    unknowns = Unknowns(
        categories=list(ratios.tallies.values()),
        rivals=frozenset(place for place, name in enumerate(counts.known) if name in rivals),
        pools=[count.tally for count in counts.unknown.values()],
        fits=_fits(counts),
        benchmark=ratios.rules.benchmark,
    )
    return {
        name: _bounds(unknowns, place, flagged=name in ratios.flagged)
        for place, name in enumerate(counts.known)
        if name in ratios.values
    }


def _fits(counts: TableCounts) -> list[list[int]]:
    """A woman of unknown race fits each of the women's cells, and no other."""
    pools = {key: place for place, key in enumerate(counts.unknown)}
    # The pools that fit the fewest categories come first, which leaves the least to rearrange.
    patterns = sorted({tuple(value is None for value in key) for key in pools}, key=sum)
    fits = []
    for name in counts.known:
        keys = (
            tuple(None if hidden else value for value, hidden in zip(name, pattern, strict=True))
            for pattern in patterns
        )
        fits.append([pools[key] for key in keys if key in pools])
    return fits


def _bounds(unknowns: Unknowns, place: int, *, flagged: bool) -> MissingDataBounds:
    lowest, highest = unknowns.lowest(place), unknowns.highest(place)
    could_change = lowest < unknowns.benchmark <= highest
    fewest = unknowns.fewest_to_clear if flagged else unknowns.fewest_to_flag
    return MissingDataBounds(
        lowest=float(lowest),
        highest=float(highest),
        could_change_flag=could_change,
        tipping_people=fewest(place) if could_change else None,
    )
