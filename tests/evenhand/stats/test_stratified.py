import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from statsmodels.stats.contingency_tables import StratifiedTable

from evenhand.stats import stratified
from evenhand.stats.tally import Tally
from tests.support.samples import tallies


def pairs_of(*strata):
    return [(Tally(k1, n1), Tally(k2, n2)) for k1, n1, k2, n2 in strata]


def test_three_alike_strata_give_the_worked_values():
    pairs = pairs_of((10, 40, 24, 60), (15, 50, 20, 50), (6, 30, 14, 40))
    odds_ratio, _ = stratified.common_odds_ratio(pairs)
    corrected, plain = stratified.mantel_haenszel(pairs)

    assert odds_ratio == pytest.approx(0.5436, abs=5e-5)
    assert plain == pytest.approx((5.1033, 0.0239), abs=5e-5)
    assert corrected == pytest.approx((4.5318, 0.0333), abs=5e-5)
    assert stratified.breslow_day(pairs, odds_ratio) == pytest.approx((0.2703, 0.8736), abs=5e-5)


def test_an_odds_ratio_of_exactly_one_needs_no_division_by_zero():
    pairs = pairs_of((16, 20, 64, 80), (16, 80, 4, 20))

    assert stratified.common_odds_ratio(pairs)[0] == 1
    assert stratified.mantel_haenszel(pairs) == ((0, 1), (0, 1))
    assert stratified.breslow_day(pairs, 1.0) == (0, 1)


def test_strata_with_a_zero_margin_are_dropped():
    pairs = pairs_of((0, 0, 2, 5), (0, 4, 0, 5), (4, 4, 5, 5), (1, 1, 0, 1))
    assert stratified.informative(pairs) == pairs[-1:]


def test_an_infinite_odds_ratio_is_undefined_and_a_zero_one_is_zero():
    assert stratified.common_odds_ratio(pairs_of((3, 3, 1, 4))) == (None, None)
    assert stratified.common_odds_ratio(pairs_of((0, 3, 1, 4))) == (0, None)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(st.tuples(tallies(least=0), tallies(least=0)), min_size=2, max_size=8))
def test_generated_strata_match_statsmodels(pairs):
    used = stratified.informative(pairs)
    odds_ratio, interval = stratified.common_odds_ratio(used)
    assume(len(used) > 1 and odds_ratio and abs(odds_ratio - 1) > 1e-6)
    oracle = StratifiedTable(
        [np.array([[one.selected, one.rejected] for one in pair]) for pair in used]
    )
    corrected, plain = stratified.mantel_haenszel(used)

    assert odds_ratio == pytest.approx(oracle.oddsratio_pooled)
    assert interval == pytest.approx(oracle.oddsratio_pooled_confint())
    assert stratified.common_rate_ratio(used) == pytest.approx(oracle.riskratio_pooled)
    assert plain.p == pytest.approx(oracle.test_null_odds().pvalue, abs=1e-9)
    # statsmodels lets the correction overshoot zero.
    if corrected.statistic:
        assert corrected.p == pytest.approx(oracle.test_null_odds(correction=True).pvalue, abs=1e-9)
    alike = stratified.breslow_day(used, odds_ratio)
    assert alike.statistic == pytest.approx(oracle.test_equal_odds().statistic, abs=1e-7)
