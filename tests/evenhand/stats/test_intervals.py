from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.optimize import minimize_scalar
from scipy.stats import binom, chi2
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from evenhand.stats.intervals import applicants_to_settle, rate_interval, ratio_interval
from evenhand.stats.tally import Tally
from tests.support.samples import tallies

SEEDED = settings(derandomize=True, deadline=None, max_examples=80)
FOUR_FIFTHS = Fraction(4, 5)


@SEEDED
@given(tallies(10**7))
def test_rate_intervals_match_statsmodels(tally):
    expected = proportion_confint(*tally, method="wilson")
    assert rate_interval(tally) == pytest.approx(expected, abs=1e-12)


def test_an_empty_category_has_no_interval():
    assert rate_interval(Tally(0, 0)) is None


def test_the_ratio_interval_matches_koopmans_example():
    # Koopman (1984), Biometrics 40: 36 of 40 against 16 of 80.
    assert ratio_interval(Tally(36, 40), Tally(16, 80)) == pytest.approx((2.94, 7.15), abs=0.005)


@SEEDED
@given(tallies(5_000).filter(lambda one: 0 < one.selected < one.total), tallies(5_000, least=2))
def test_ratio_intervals_match_statsmodels(group, other):
    other = Tally(min(max(other.selected, 1), other.total - 1), other.total)
    expected = confint_proportions_2indep(
        *group, *other, method="score", compare="ratio", correction=False
    )
    assert ratio_interval(group, other) == pytest.approx(expected, rel=1e-5)


def pearson(group, other, ratio):
    """Fit the two rates numerically, which also works where statsmodels' cubic breaks down."""

    def unlikelihood(rate):
        return -binom.logpmf(*group, ratio * rate) - binom.logpmf(*other, rate)

    bounds = (0, min(1, 1 / ratio))
    rate = minimize_scalar(unlikelihood, bounds=bounds, options={"xatol": 1e-11}).x
    fitted = ((group, ratio * rate), (other, rate))
    return sum((k - n * p) ** 2 / (n * p * (1 - p)) for (k, n), p in fitted)


def test_limits_for_extreme_and_one_person_cells_are_where_the_score_test_turns():
    edges = [Tally(0, 1), Tally(1, 1), Tally(0, 9), Tally(4, 9), Tally(30, 30)]
    for group, other in product(edges, [one for one in edges if one.selected]):
        low, high = ratio_interval(group, other)
        assert (low == 0) == (group.selected == 0)
        for limit in filter(None, (low, high)):
            assert pearson(group, other, limit) == pytest.approx(chi2.ppf(0.95, 1), rel=1e-4)


def test_there_is_no_upper_limit_against_a_rate_of_zero():
    assert ratio_interval(Tally(3, 10), Tally(0, 10))[1] is None


@pytest.mark.parametrize(
    ("n1", "p1", "n2", "p2"), [(20, 0.3, 80, 0.5), (200, 0.05, 900, 0.08), (60, 0.8, 40, 0.9)]
)
def test_intervals_cover_the_truth_about_95_times_in_100(n1, p1, n2, p2):
    random = np.random.default_rng(0)
    rates = ratios = 0
    draws = 4_000
    for k1, k2 in random.binomial([n1, n2], [p1, p2], (draws, 2)).tolist():
        low, high = rate_interval(Tally(k1, n1))
        rates += low <= p1 <= high
        low, high = ratio_interval(Tally(k1, n1), Tally(k2, n2))
        ratios += low <= p1 / p2 <= high
    assert 0.93 < rates / draws < 0.98
    assert 0.93 < ratios / draws < 0.97


@pytest.mark.parametrize("group", [Tally(3, 10), Tally(9, 20), Tally(0, 1)])
def test_the_applicants_to_settle_are_just_enough(group):
    other = Tally(10, 20)
    growth = 1 + applicants_to_settle(group, other, FOUR_FIFTHS) / (group.total + other.total)

    def spans_benchmark(factor):
        low, high = ratio_interval(*(Tally(k * factor, n * factor) for k, n in (group, other)))
        return low <= 0.8 <= high

    assert not spans_benchmark(growth)
    assert spans_benchmark(growth - 1 / (group.total + other.total))


@pytest.mark.parametrize("group", [Tally(100, 1_000), Tally(400, 1_000)])
def test_a_settled_case_or_one_exactly_at_the_benchmark_has_no_such_number(group):
    assert applicants_to_settle(group, Tally(500, 1_000), FOUR_FIFTHS) is None
