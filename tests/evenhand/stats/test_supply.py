from itertools import combinations
from random import Random

from evenhand.stats.supply import can_supply


def test_needs_can_be_met_exactly_when_halls_condition_holds():
    random = Random(0)
    answers = set()
    for _ in range(1_500):
        sizes = [random.randint(0, 9) for _ in range(5)]
        fits = [random.sample(range(5), random.randint(1, 3)) for _ in range(6)]
        needs = {category: random.randint(0, 6) for category in range(6)}
        expected = all(
            sum(needs[one] for one in some)
            <= sum(sizes[pool] for pool in {pool for one in some for pool in fits[one]})
            for size in range(1, 7)
            for some in combinations(needs, size)
        )
        assert can_supply(needs, fits, sizes) == expected
        answers.add(expected)
    assert answers == {True, False}
