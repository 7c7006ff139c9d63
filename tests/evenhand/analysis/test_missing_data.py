"""The bounds and the tipping point, against trying every way to place the unknown."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from tests.support.samples import groups, result_of, rows_of, selections

BENCHMARK = Fraction(4, 5)


def placements(known, unknown):
    """Every table that can be reached. Each unknown person is an outcome and the cells that fit."""
    tables = {tuple(known.values())}
    names = list(known)
    for selected, fitting in unknown:
        for table, place in product(list(tables), map(names.index, fitting)):
            k, n = table[place]
            tables.add((*table[:place], (k + selected, n + 1), *table[place + 1 :]))
    return [dict(zip(names, table, strict=True)) for table in tables]


def assert_matches_brute_force(rows, known, unknown, never_reference=()):
    outcomes = []
    for table in placements(known, unknown):
        rates = {name: Fraction(k, n) for name, (k, n) in table.items() if n}
        top = max(rate for name, rate in rates.items() if name not in never_reference)
        placed = sum(n - known[name][1] for name, (_, n) in table.items())
        outcomes.append((placed, {name: rate / top for name, rate in rates.items()}))
    for name, row in rows.items():
        if row.impact_ratio is None:
            assert row.missing_data is None
            continue
        ratios = [(placed, each[name]) for placed, each in outcomes]
        tips = [placed for placed, ratio in ratios if (ratio < BENCHMARK) != row.below_threshold]
        bounds = row.missing_data
        assert bounds.lowest == float(min(ratio for _, ratio in ratios))
        assert bounds.highest == float(max(ratio for _, ratio in ratios))
        assert bounds.could_change_flag == bool(tips)
        assert bounds.tipping_people == min(tips, default=None)


def random_tally(random, sizes):
    total = random.choice(sizes)
    return random.randint(0, total), total


@pytest.mark.parametrize("seed", range(60))
def test_one_attribute(seed):
    random = Random(seed)
    names, most = random.choice([("AB", 14), ("ABC", 5), ("ABCDE", 2)])
    known = {name: random_tally(random, [0, 1, 3, 8, 13, 20, 30]) for name in names[1:]}
    known = {"A": (random.randint(1, 15), 15)} | known
    selected, rejected = random.randint(0, most), random.randint(1, most)
    cells = groups(**known) + selections(selected, selected + rejected, group=None)

    unknown = [(1, names)] * selected + [(0, names)] * rejected
    assert_matches_brute_force(rows_of(result_of(cells).analyses[0]), known, unknown)


@pytest.mark.parametrize("seed", range(40))
def test_an_intersection_where_people_are_known_on_one_attribute(seed):
    random = Random(seed)
    known = {pair: random_tally(random, [2, 3, 5, 8]) for pair in product("FM", "xyz")}
    known["F", "x"] = (random.randint(1, 4), 5)
    hints = [("F", None), ("M", None), (None, "x"), (None, "y"), (None, "z"), (None, None)]
    people = [(random.random() < 0.35, random.choice(hints)) for _ in range(6)]
    cells = [cell for (a, b), tally in known.items() for cell in selections(*tally, a=a, b=b)]
    cells += [{"a": a, "b": b, "outcome": selected} for selected, (a, b) in people]
    rows = rows_of(result_of(cells, intersections=(("a", "b"),)).analyses[0], "a × b")

    unknown = [
        (selected, [f"{x} / {y}" for x, y in known if a in (None, x) and b in (None, y)])
        for selected, (a, b) in people
    ]
    named = {f"{x} / {y}": tally for (x, y), tally in known.items()}
    assert_matches_brute_force(rows, named, unknown)


@pytest.mark.parametrize("seed", range(15))
def test_an_extra_category_never_becomes_the_reference(seed):
    random = Random(seed)
    known = {"Male": (random.randint(1, 9), 9)}
    known |= {name: random_tally(random, [0, 2, 7, 12]) for name in ("Female", "Non-binary")}
    cells = [cell for sex, tally in known.items() for cell in selections(*tally, sex=sex)]
    rows = rows_of(result_of(cells + selections(3, 7, sex=None)).analyses[0], "sex")

    unknown = [(1, list(known))] * 3 + [(0, list(known))] * 4
    assert_matches_brute_force(rows, known, unknown, never_reference=["Non-binary"])


@pytest.mark.parametrize("a", [(700, 1_300), (400, 1_000), (760, 1_000), (290, 310)])
def test_the_tipping_point_may_mix_selected_and_rejected_people(a):
    (k, n), (top, size), supply = a, (810, 900), 400
    cells = groups(A=a, B=(top, size)) + selections(supply, 2 * supply, group=None)
    row = rows_of(result_of(cells).analyses[0])["A"]

    def below(s, r):
        k1, n1, k2, n2 = (
            (k + s, n + s, top, size + r) if row.below_threshold else (k, n + r, top + s, size + s)
        )
        return 5 * k1 * n2 < 4 * k2 * n1

    moves = product(range(supply + 1), repeat=2)
    expected = min(s + r for s, r in moves if below(s, r) != row.below_threshold)
    assert row.missing_data.tipping_people == expected


def test_an_excluded_category_stays_out_of_the_bounds():
    cells = groups(A=(50, 100), B=(50, 100), C=(1, 1), D=(0, 0)) + selections(1, 1, group=None)
    rows = rows_of(result_of(cells, exclude_small="Too few").analyses[0])

    assert rows["A"].missing_data.lowest == pytest.approx(0.5 / (51 / 101))
    assert rows["C"].missing_data is None
