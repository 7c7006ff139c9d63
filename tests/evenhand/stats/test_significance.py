from math import log, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.stats import chi2, norm
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportions_ztest

from evenhand.stats import significance
from evenhand.stats.tally import Tally
from tests.support.samples import tallies

SEEDED = settings(derandomize=True, deadline=None, max_examples=60)


@SEEDED
@given(tallies(), tallies())
def test_z_matches_statsmodels_and_is_undefined_if_all_fared_alike(group, other):
    z = significance.z_statistic(group, other)
    if group.selected + other.selected in (0, group.total + other.total):
        assert z is None
    else:
        expected = proportions_ztest(*zip(group, other, strict=True))
        assert (z, significance.normal_p(z)) == pytest.approx(expected)


@pytest.mark.parametrize("degrees", [1, 2, 3, 4, 39, 4_999])
@pytest.mark.parametrize("multiple", [0, 0.01, 1, 1.1, 9])
def test_chi_square_tails_match_scipy(degrees, multiple):
    p = significance.chi_square_p(degrees * multiple, degrees)
    assert p == pytest.approx(chi2.sf(degrees * multiple, degrees), rel=1e-9, abs=0)


@pytest.mark.parametrize("p_values", [[0.03], [0.3, 0.01, 1.0, 0.011, 0.0, 0.04, 0.01, 0.6]])
def test_holm_matches_statsmodels(p_values):
    assert significance.holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_flip_one_needs_the_rates_to_reverse():
    # 4 of 20 is ahead of 15 of 80; 5 of 10 only equals 5 of 10.
    assert significance.one_selection_reverses(Tally(3, 20), Tally(16, 80))
    assert not significance.one_selection_reverses(Tally(4, 10), Tally(6, 10))


def test_a_change_in_ratio_is_tested_on_its_logarithm():
    before, after = (Tally(50, 100), Tally(50, 100)), (Tally(25, 100), Tally(50, 100))
    z = log(2) / sqrt(0.01 + 0.01 + 0.03 + 0.01)
    assert significance.ratio_change_p(before, after) == pytest.approx(2 * norm.sf(z))


def test_an_unchanged_ratio_is_called_changed_about_5_times_in_100():
    sizes, rates = [150, 400, 300, 200], [0.2, 0.4, 0.3, 0.6]
    alarms = 0
    for draw in np.random.default_rng(0).binomial(sizes, rates, (3_000, 4)).tolist():
        a, b, c, d = map(Tally, draw, sizes)
        alarms += significance.ratio_change_p((a, b), (c, d)) < 0.05
    assert 0.035 < alarms / 3_000 < 0.065
