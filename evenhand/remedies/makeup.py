"""The data audit: who is in the data, their base rates and their missing values."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
import polars as pl

from evenhand.analysis.layouts import TableLayout, label, same_name
from evenhand.errors import InputError
from evenhand.ingest.matching import listed, quoted
from evenhand.remedies.findings import GroupMakeup, Makeup, MissingValues
from evenhand.remedies.people import People
from evenhand.sample import TRUTH
from evenhand.stats.intervals import rate_interval
from evenhand.stats.significance import LEVEL, normal_p, z_statistic
from evenhand.stats.tally import Tally

# A table or column, then a category, then its share of the reference population.
Population = Mapping[str, Mapping[str, float]]
_ROUNDING = 0.011


def find_table(name: str, layouts: Sequence[TableLayout]) -> TableLayout:
    """By its name, its title or the header of its column."""
    for layout in layouts:
        source = " × ".join(attribute.source for attribute in layout.attributes)
        if any(same_name(name, known) for known in (layout.name, layout.title, source)):
            return layout
    names = listed(layout.name for layout in layouts)
    raise InputError(f"There is no table {quoted(name)}. The tables are {names}.")


def audit_makeup(
    people: People, layouts: Sequence[TableLayout], population: Population
) -> tuple[Makeup, ...]:
    shares = {}
    for name, given in population.items():
        layout = find_table(name, layouts)
        shares[layout.name] = _shares(layout, given)
    return tuple(
        _makeup(people, layout, shares.get(layout.name, {}))
        for layout in layouts
        if len(layout.attributes) == 1 or layout.name in shares
    )


def _shares(layout: TableLayout, given: Mapping[str, float]) -> dict[str, float]:
    shares = {}
    for name, share in given.items():
        category = layout.find(name)
        if category is None:
            raise InputError(
                f"The reference population names {quoted(name)}, which is not one of "
                f"{listed(map(label, layout.listed((), pooled=True)))}."
            )
        if not (isinstance(share, int | float) and 0 < share <= 1):
            raise InputError(
                f"The population's share of {quoted(name)} must be above 0 and at most 1, such "
                "as 0.47."
            )
        shares[label(category)] = float(share)
    if sum(shares.values()) > 1 + _ROUNDING:
        raise InputError(
            f"The population's shares for {layout.title} add up to {sum(shares.values()):.3f}, "
            "which is more than 1."
        )
    return shares


def _makeup(people: People, layout: TableLayout, shares: Mapping[str, float]) -> Makeup:
    codes, names = people.groups(layout.attributes)
    # A group that the population has and the data lacks is the plainest finding of all.
    names += [name for name in shares if name not in names]
    known = codes >= 0

    def count(holds: np.ndarray) -> list[int]:
        return np.bincount(codes[known & holds], minlength=len(names)).tolist()

    def tallies(values: pl.Series | None) -> list[Tally]:
        if values is None:
            return [Tally(0, 0)] * len(names)
        marks = values.fill_null(False), values.is_not_null()
        return list(map(Tally, *(count(mark.to_numpy()) for mark in marks)))

    sizes = count(known)
    truth = people.sample.cells.get_column(TRUTH, default=None)
    groups = (
        _group(name, Tally(size, sum(sizes)), shares.get(name), selected, merited)
        for name, size, selected, merited in zip(
            names, sizes, tallies(people.selected), tallies(truth), strict=True
        )
    )
    gaps = {
        one.name: count(one.values.is_null().to_numpy())
        for one in people.features
        if one.values.has_nulls()
    }
    return Makeup(
        name=layout.name,
        title=layout.title,
        unknown=int((~known).sum()),
        groups=tuple(groups) if known.any() else (),
        missing=tuple(
            MissingValues(
                feature=name, missing=tuple(missing), uneven=_uneven(missing, sizes, len(gaps))
            )
            for name, missing in gaps.items()
            if any(missing)
        ),
    )


def _group(
    name: str, size: Tally, expected: float | None, selected: Tally, merited: Tally
) -> GroupMakeup:
    share = size.selected / size.total
    low, high = rate_interval(size) or (0.0, 1.0)
    represented: Literal["under", "over"] | None = None
    if expected is not None and not low <= expected <= high:
        represented = "under" if high < expected else "over"
    return GroupMakeup(
        category=name,
        people=size.selected,
        share=share,
        share_interval=(low, high),
        population_share=expected,
        representation=None if expected is None else share / expected,
        represented=represented,
        selection_rate=selected.rate,
        base_rate=merited.rate,
        base_rate_interval=rate_interval(merited),
    )


def _uneven(missing: Sequence[int], sizes: Sequence[int], features: int) -> bool:
    """Each group against the rest, with Bonferroni's correction."""
    everyone = Tally(sum(missing), sum(sizes))
    statistics = (
        z_statistic(Tally(lacking, size), Tally(everyone.selected - lacking, everyone.total - size))
        for lacking, size in zip(missing, sizes, strict=True)
    )
    return any(normal_p(z) < LEVEL / len(sizes) / features for z in statistics if z)
