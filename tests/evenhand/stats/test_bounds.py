import numpy as np
import pytest
from scipy.stats import binom, norm

from evenhand.stats.bounds import critical_z, greatest_ratio, rate_bounds
from evenhand.stats.calibration import calibration_bounds
from evenhand.stats.intervals import Z
from evenhand.stats.tally import Tally


def bounds(selected, total, z):
    return rate_bounds(np.array([selected], float), np.array([total], float), z)


def test_the_risk_is_shared_among_the_chances():
    assert critical_z(100) == pytest.approx(norm.isf(0.00025))


@pytest.mark.parametrize("z", [2, 5])
@pytest.mark.parametrize(
    "tally", [(0, 1), (1, 2), (3, 3), (1, 1000), (99, 100), (3 * 10**6, 10**7)]
)
def test_a_rates_bounds_are_where_the_likelihood_ratio_is_critical(tally, z):
    selected, total = tally
    found = bounds(selected, total, z)

    for [end], possible in ((found.low, selected > 0), (found.high, selected < total)):
        deviance = 2 * (binom.logpmf(*tally, selected / total) - binom.logpmf(*tally, end))
        assert deviance == pytest.approx(z * z if possible else 0, abs=1e-3)


def test_a_ratios_bound_nears_the_log_normal_one_in_a_large_sample():
    n = 10**6
    [found] = greatest_ratio(bounds(0.2 * n, n, 4), bounds(0.4 * n, n, 4))

    assert found == pytest.approx(0.5 * np.exp(4 * np.sqrt((4 + 1.5) / n)), rel=1e-5)
    assert greatest_ratio(bounds(1, 9, 4), bounds(0, 9, 4)) == [np.inf]


@pytest.mark.parametrize("people", [10, 1000])
@pytest.mark.parametrize("error", [0, 0.04])
def test_calibration_bounds_cover_the_true_error(people, error):
    scores = np.arange(0.05, 1, 0.1)
    samples = np.random.default_rng(0).binomial(people, scores + error, (200, 10))

    found = [
        calibration_bounds(
            [(Tally(k, people), people * score) for k, score in zip(row, scores, strict=True)], Z
        )
        for row in samples.tolist()
    ]

    assert np.mean([low <= error <= high for low, high in found]) >= 0.95
