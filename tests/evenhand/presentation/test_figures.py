from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.presentation.figures import benchmark_text, listed, p_text, percent, ratio_text

FOUR_FIFTHS = (4, 5)


@pytest.mark.parametrize(
    ("ratio", "shown"),
    [
        ((110 * 810, 190 * 590), "0.795"),
        ((4, 5), "0.800"),
        ((7996, 10000), "0.7996"),
        ((799_999, 1_000_000), "0.799999"),
        ((80_004, 100_000), "0.80004"),
        ((0, 1), "0.000"),
        (None, "–"),
    ],
)
def test_a_ratio_gets_the_digits_that_show_its_side_of_the_benchmark(ratio, shown):
    assert ratio_text(ratio, FOUR_FIFTHS) == shown


@settings(derandomize=True)
@given(st.integers(1, 10**12), st.integers(-50, 50), st.sampled_from([(4, 5), (9, 10), (2, 3)]))
def test_a_printed_ratio_is_never_on_the_wrong_side(scale, offset, benchmark):
    limit = Fraction(*benchmark)
    ratio = limit + Fraction(offset, scale * 100)

    shown = Fraction(ratio_text(ratio.as_integer_ratio(), benchmark))

    assert (shown < limit) == (ratio < limit)


@pytest.mark.parametrize(
    ("rate", "shown"),
    [(49 / 400, "12.3%"), (1 / 5000, "0.02%"), (4999 / 5000, "99.98%"), (0, "0.0%"), (1, "100.0%")],
)
def test_rates_round_half_up_and_never_to_all_or_nobody(rate, shown):
    assert percent(rate) == shown


def test_a_p_value_is_not_rounded_onto_the_significance_level():
    assert [p_text(p) for p in (0.04996, 0.0004, 0.232)] == ["0.04996", "< 0.001", "0.232"]


def test_a_benchmark_is_printed_exactly():
    assert [benchmark_text(b) for b in ((4, 5), (7, 8), (2, 3))] == ["0.80", "0.875", "2/3"]


def test_a_long_list_says_how_many_it_leaves_out():
    assert listed(list("abcde"), most=3) == "a, b and 3 others"
