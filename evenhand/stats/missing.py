"""What placing people of unknown category could do to an impact ratio.

Any or all of them may be placed, each in a category that fits what is known of them. A ratio falls
when the rejected join its category and the selected join a rival, and rises the other way round.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from heapq import heappop, heappush, nlargest
from math import ceil, isqrt

from evenhand.stats.supply import can_supply
from evenhand.stats.tally import Tally


@dataclass(frozen=True, kw_only=True)
class Unknowns:
    """Categories and pools go by position. Some rival must already have a selection."""

    categories: Sequence[Tally]
    # The categories that may be the reference, empty ones included.
    rivals: frozenset[int]
    # Unknown people, grouped by what is known of them, and the pools that fit each category.
    pools: Sequence[Tally]
    fits: Sequence[Sequence[int]]
    benchmark: Fraction
    _cleared: dict[tuple[Tally, int], int] = field(default_factory=dict)

    def lowest(self, category: int) -> Fraction:
        selected, total = self.categories[category]
        rate = Fraction(selected, total + self._available[category].rejected)
        tops = [top for top, rival in self._two_highest_rates if rival != category]
        return rate / max(*tops, rate if category in self.rivals else 0, 0)

    def highest(self, category: int) -> Fraction:
        rate = _joined(self.categories[category], self._available[category].selected).exact_rate
        ratio = rate / self._lowest_top_rate
        return min(ratio, Fraction(1)) if category in self.rivals else ratio

    def fewest_to_flag(self, category: int) -> int:
        """For a category that is not below the benchmark, although its lowest ratio is."""
        return min(
            cost
            for rival in self._strongest_rivals
            if rival != category
            for cost in self._costs_to_flag(category, rival)
        )

    def fewest_to_clear(self, category: int) -> int:
        """For a category that is below the benchmark, although its highest ratio is not."""
        case = self.categories[category], self._available[category].selected
        if case not in self._cleared:
            self._cleared[case] = self._search_to_clear(*case)
        return self._cleared[case]

    @cached_property
    def _available(self) -> list[Tally]:
        return [
            Tally(
                sum(self.pools[pool].selected for pool in pools),
                sum(self.pools[pool].total for pool in pools),
            )
            for pools in self.fits
        ]

    @cached_property
    def _two_highest_rates(self) -> list[tuple[Fraction, int]]:
        raised = (
            (_joined(self.categories[rival], self._available[rival].selected), rival)
            for rival in self.rivals
        )
        return nlargest(2, ((tally.exact_rate, rival) for tally, rival in raised if tally.total))

    @cached_property
    def _by_rate(self) -> list[int]:
        rated = [rival for rival in self.rivals if self.categories[rival].selected]
        return sorted(rated, key=lambda rival: self.categories[rival].exact_rate, reverse=True)

    @cached_property
    def _lowest_top_rate(self) -> Fraction:
        """How low the highest rate can be brought by spreading the rejected among the rivals."""
        rejected = [pool.rejected for pool in self.pools]

        def needs(level: int) -> dict[int, int]:
            found = {}
            for rival in self._by_rate:
                selected, total = self.categories[rival]
                if selected * scale <= total * level:
                    break
                found[rival] = -(-selected * scale // level) - total
            return found

        # Two different rates among this many people are more than one step of the scale apart.
        scale = (max(tally.total for tally in self.categories) + sum(rejected) + 1) ** 2
        out_of_reach, reached = 0, scale
        while reached - out_of_reach > 1:
            level = (out_of_reach + reached) // 2
            if can_supply(needs(level), self.fits, rejected):
                reached = level
            else:
                out_of_reach = level
        added = needs(reached)
        return max(
            Fraction(self.categories[one].selected, self.categories[one].total + added.get(one, 0))
            for one in self._by_rate
        )

    @cached_property
    def _strongest_rivals(self) -> list[int]:
        """Leave out a rival if two others are no larger, no lower and no worse supplied.

        Two, because one of them may be the category in question.
        """
        kept: list[int] = []
        size_then_rate = {
            rival: (self.categories[rival].total, -self.categories[rival].selected)
            for rival in self.rivals
        }
        for rival in sorted(size_then_rate, key=size_then_rate.__getitem__):
            tally, supply = self.categories[rival], self._available[rival].selected
            stronger = sum(
                bool(self.categories[other].total or not tally.total)
                and not self.categories[other].trails(tally)
                and self._available[other].selected >= supply
                for other in kept
            )
            if stronger < 2:
                kept.append(rival)
        return kept

    def _costs_to_flag(self, category: int, rival: int) -> Iterator[int]:
        own, other = self.categories[category], self.categories[rival]
        top, bottom = self.benchmark.as_integer_ratio()
        weight = own.selected * bottom

        def selected_needed(rejected: int) -> int | None:
            size = (own.total + rejected) * top
            if size <= weight:
                return None
            return max(0, (weight * other.total - size * other.selected) // (size - weight) + 1)

        fewest, most = selected_needed(self._available[category].rejected), selected_needed(0)
        supply = self._available[rival].selected
        if fewest is None or fewest > supply:
            return
        if most is not None and most <= supply:
            yield most
            supply = max(fewest, most - 1)
        # Short of that, the total is the whole part of a convex function, which turns here.
        turn = isqrt(weight * other.rejected // top) - other.selected
        for near in (turn, turn + 1):
            added = min(max(near, fewest), supply)
            size = weight * (other.total + added) // (top * (other.selected + added)) + 1
            yield added + max(0, size - own.total)

    @cached_property
    def _distinct_rivals(self) -> list[tuple[Tally, int]]:
        return list(Counter(self.categories[rival] for rival in self._by_rate).items())

    def _search_to_clear(self, own: Tally, supply: int) -> int:
        """Branch and bound on the selected who join: the more do, the fewer rejected are needed."""
        top, bottom = self.benchmark.as_integer_ratio()

        def rejected_needed(added: int) -> int:
            above, below = top * (own.total + added), bottom * (own.selected + added)
            needed = 0
            for (selected, total), copies in self._distinct_rivals:
                need = -(-selected * above // below) - total
                if need <= 0:
                    break
                needed += need * copies
            return needed

        def selected_to_match(top_rate: Fraction) -> int:
            target = top_rate * self.benchmark
            if target == 1:
                return supply
            return max(0, ceil((target * own.total - own.selected) / (1 - target)))

        fewest = selected_to_match(self._lowest_top_rate)
        most = min(supply, selected_to_match(self._distinct_rivals[0][0].exact_rate))
        needed = rejected_needed(most)
        best = most + needed
        # Each span runs from `low` to just short of `high`, where `needed` is already known.
        spans = [(fewest + needed, fewest, most, needed)]
        while spans and spans[0][0] < best:
            _, low, high, needed = heappop(spans)
            if low < high:
                middle = (low + high) // 2
                at_middle = rejected_needed(middle)
                best = min(best, middle + at_middle)
                heappush(spans, (low + at_middle, low, middle, at_middle))
                heappush(spans, (middle + 1 + needed, middle + 1, high, needed))
        return best


def _joined(tally: Tally, selected: int) -> Tally:
    return Tally(tally.selected + selected, tally.total + selected)
