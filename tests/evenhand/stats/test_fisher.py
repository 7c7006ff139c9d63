from fractions import Fraction
from itertools import product
from math import comb, sqrt
from random import Random

import pytest
from scipy.stats import fisher_exact

from evenhand.stats.fisher import fisher_p
from evenhand.stats.tally import Tally


def by_definition(group, other):
    selected = group.selected + other.selected
    ways = [comb(group.total, k) * comb(other.total, selected - k) for k in range(selected + 1)]
    return float(Fraction(sum(way for way in ways if way <= ways[group.selected]), sum(ways)))


def by_scipy(group, other):
    return fisher_exact([[group.selected, group.rejected], [other.selected, other.rejected]]).pvalue


def test_every_small_table_matches_the_definition():
    small = [Tally(k, n) for n in range(10) for k in range(n + 1)]
    for group, other in product(small, repeat=2):
        assert fisher_p(group, other) == pytest.approx(by_definition(group, other), rel=1e-11)


@pytest.mark.parametrize("size", [100, 3_000, 20_000, 10**6, 10**8])
def test_generated_tables_match_scipy(size):
    random = Random(size)
    for _ in range(25 if size < 10**8 else 4):
        rate = random.choice([0.001, 0.05, 0.3, 0.5, 0.97])
        n1, n2 = random.choice([1, size // 50, size]), random.randint(size // 2, size)
        k1 = round(n1 * rate + random.gauss(0, 3) * sqrt(n1 * rate * (1 - rate)))
        group, other = Tally(min(n1, max(0, k1)), n1), Tally(round(n2 * rate), n2)
        assert fisher_p(group, other) == pytest.approx(by_scipy(group, other), rel=1e-7, abs=0)


@pytest.mark.parametrize("gap", [0, 1, 2, 3, 50, 700, 4_000])
def test_the_mirror_image_of_a_balanced_table_counts_as_equally_probable(gap):
    group, other = Tally(300_000 - gap, 10**6), Tally(300_000, 10**6)
    assert fisher_p(group, other) == pytest.approx(by_scipy(group, other), rel=1e-7, abs=0)


def test_an_overwhelming_gap_among_billions_gives_zero():
    assert fisher_p(Tally(10**9, 4 * 10**9), Tally(2 * 10**9, 4 * 10**9)) == 0
