from itertools import combinations, product
from random import Random

import numpy as np
import polars as pl
import pytest

from evenhand.analysis.scores import median
from tests.support.samples import result_of, rows_of, scores, table_of


def selected(analysis):
    return [row.selected for row in table_of(analysis).rows]


def test_the_median_includes_people_of_unknown_category():
    cells = scores([1, 2], group="A") + scores([3, 4], group="B") + scores([5, 6], group=None)
    (analysis,) = result_of(cells).analyses

    assert (analysis.median, analysis.ties, selected(analysis)) == (3.5, 0, [0, 1])
    assert "The median is 3.5" in analysis.notes[0]


def test_nobody_above_a_tied_median_is_undefined_with_the_number_of_ties():
    (analysis,) = result_of(
        scores([5, 5, 5, 1], group="A") + scores([5, 5, 1, 1], group="B")
    ).analyses

    assert (analysis.median, analysis.ties) == (5, 5)
    assert [row.below_threshold for row in table_of(analysis).rows] == [None, None]
    assert "not a pass" in analysis.notes[1]


@pytest.mark.parametrize(
    ("lower_is_better", "median_ties", "expected"),
    [
        (False, "not_beyond", [0, 2]),
        (False, "beyond", [1, 2]),
        (True, "not_beyond", [2, 0]),
        (True, "beyond", [3, 0]),
    ],
)
def test_direction_and_ties_at_the_median(lower_is_better, median_ties, expected):
    cells = scores([1, 2, 3], group="A") + scores([4, 5], group="B")
    result = result_of(cells, lower_is_better=lower_is_better, median_ties=median_ties)
    assert selected(result.analyses[0]) == expected


def test_neighboring_floats_fall_on_either_side_of_their_median():
    low = 1 + 2**-52
    cells = scores([low], group="A") + scores([low + 2**-52], group="B")
    (analysis,) = result_of(cells).analyses
    assert (selected(analysis), analysis.ties) == ([0, 1], 0)


@pytest.mark.parametrize("heavy", [1, 10**4, 10**6])
def test_the_median_of_many_weighted_cells_matches_numpy(heavy):
    random = np.random.default_rng(heavy)
    values, people = random.normal(size=70_001), random.integers(1, 4, 70_001)
    people[1] = heavy
    found = median(pl.DataFrame({"score": values, "people": people}))
    assert found.value == pytest.approx(np.median(np.repeat(values, people)), abs=1e-15)


def test_strata_share_the_one_median():
    cells = scores([1, 2, 3], group="A", stratum="x") + scores([7, 8, 9], group="A", stratum="y")
    (analysis,) = result_of(cells).analyses

    assert [selected(stratum) for stratum in analysis.strata] == [[0], [3]]
    assert "also used within each stratum" in analysis.notes[-1]


@pytest.mark.parametrize(("lower_is_better", "expected"), [(False, [2, 2]), (True, [2, 0])])
def test_a_score_at_the_cutoff_is_selected(lower_is_better, expected):
    cells = scores([1, 2, 3], group="A") + scores([4, 5], group="B")
    result = result_of(cells, cutoffs=(2.0,), lower_is_better=lower_is_better)
    assert selected(result.analyses[0]) == expected


def test_a_probability_does_not_override_the_recorded_decision():
    people = zip("AABB", [True, True, False, False], [0.1, 0.2, 0.3, 0.4], strict=True)
    cells = [{"group": group, "outcome": hired, "score": score} for group, hired, score in people]
    assert [selected(analysis) for analysis in result_of(cells).analyses] == [[2, 0], [0, 2]]


@pytest.mark.parametrize(
    ("values", "edges"),
    [
        ([0.05, 0.3, 1], [tenth / 10 for tenth in range(11)]),
        ([1, 3, 4], [1, 2, 3, 4, 5]),
        ([12.5, 47, 90], list(range(10, 91, 10))),
    ],
)
def test_histograms_match_numpy(values, edges):
    (analysis,) = result_of(scores(values, group="A")).analyses

    assert list(analysis.score_edges) == edges
    assert list(rows_of(analysis)["A"].score_histogram) == list(np.histogram(values, edges)[0])


@pytest.mark.parametrize(
    "values", [[2.5, 2.5], [-1.7e308, 1.7e308], [-5e-324, 0], [1e17, 1e17 + 16], [1e300, 1e300]]
)
def test_extreme_scores_are_all_binned(values):
    (analysis,) = result_of(scores(values, group="A", truth=True)).analyses
    assert sum(rows_of(analysis)["A"].score_histogram) == 2


def test_four_equal_scores_for_two_places_give_a_range_and_no_pass():
    analysis = result_of(scores([7, 7], group="A") + scores([7, 7], group="B"), top_k=2).analyses[0]

    assert analysis.ties == 4
    for row in table_of(analysis).rows:
        assert (row.ties.selected, row.ties.impact_ratio) == ((0, 2), (0, 1))
        assert (row.below_threshold, row.signal) == (None, "not_assessable")


@pytest.mark.parametrize("lower_is_better", [False, True])
def test_top_k_is_taken_within_each_stratum(lower_is_better):
    random = Random(0)
    sizes = {"x": 900, "y": 300, "z": 2}
    people = [
        (name, random.random(), random.choice("AB")) for name in sizes for _ in range(sizes[name])
    ]
    cells = [{"stratum": name, "score": score, "group": group} for name, score, group in people]
    analysis = result_of(cells, top_k=5, lower_is_better=lower_is_better).analyses[0]

    assert analysis.ties == 0
    for stratum in analysis.strata:
        ranked = sorted(
            (one for one in people if one[0] == stratum.name), reverse=not lower_is_better
        )
        for name, row in rows_of(stratum).items():
            assert (row.selected, row.ties) == ([one[2] for one in ranked[:5]].count(name), None)


def ways_to_fill(people, k):
    best = sorted(score for score, _ in people)[-k:]
    for chosen in combinations(people, k):
        if sorted(score for score, _ in chosen) == best:
            yield [group for _, group in chosen]


@pytest.mark.parametrize("names", ["AB", "ABC"])
@pytest.mark.parametrize("seed", range(10))
def test_tie_ranges_hold_every_way_to_break_the_tie(names, seed):
    random = Random(seed)
    strata = [[(random.choice([1, 2, 2, 3]), name) for name in (names * 3)[:6]] for _ in range(2)]
    cells = [
        {"stratum": str(index), "score": score, "group": name}
        for index, people in enumerate(strata)
        for score, name in people
    ]
    outcomes = [a + b for a, b in product(*(list(ways_to_fill(people, 3)) for people in strata))]

    for name, row in rows_of(result_of(cells, top_k=3).analyses[0]).items():
        counts = [outcome.count(name) for outcome in outcomes]
        ratios = [outcome.count(name) / max(map(outcome.count, names)) for outcome in outcomes]
        assert (row.ties.selected if row.ties else (row.selected,) * 2) == (
            min(counts),
            max(counts),
        )
        low, high = row.ties.impact_ratio if row.ties else (row.impact_ratio,) * 2
        assert low == min(ratios)
        assert high == max(ratios) if len(names) == 2 else high >= max(ratios)
        assert row.below_threshold is not False or min(ratios) >= 0.8
