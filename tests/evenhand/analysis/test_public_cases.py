"""Published counts, and the figures that their sources give."""

import pytest

from tests.support.samples import groups, result_of, rows_of, selections, table_of

# Bickel, Hammel and O'Connell, Science 187 (1975): men, then women, admitted and applying.
BERKELEY = {
    "A": ((512, 825), (89, 108)),
    "B": ((353, 560), (17, 25)),
    "C": ((120, 325), (202, 593)),
    "D": ((138, 417), (131, 375)),
    "E": ((53, 191), (94, 393)),
    "F": ((22, 373), (24, 341)),
}
# ProPublica, "Machine Bias" (2016): rated low and in all, without a new offense and then with one.
COMPAS = {"Black": ((990, 1_795), (532, 1_901)), "White": ((1_139, 1_488), (461, 966))}
# The record in Ricci v. DeStefano, 557 U.S. 557 (2009): passed and tested.
RICCI = {
    "Captain": {"White": (16, 25), "Black": (3, 8), "Hispanic": (3, 8)},
    "Lieutenant": {"White": (25, 43), "Black": (6, 19), "Hispanic": (3, 15)},
}


def berkeley(**settings):
    cells = [
        cell
        for department, both in BERKELEY.items()
        for sex, tally in zip(("Male", "Female"), both, strict=True)
        for cell in selections(*tally, sex=sex, stratum=department)
    ]
    return result_of(cells, **settings).analyses[0]


def test_pooling_creates_berkeleys_gap():
    analysis = berkeley()
    women = rows_of(analysis, "sex")["Female"]
    test = women.mantel_haenszel

    assert women.impact_ratio == pytest.approx(0.682, abs=5e-4)
    # R's mantelhaen.test(UCBAdmissions), which puts the men's odds over the women's.
    assert test.reverse_odds_ratio == pytest.approx(0.9047, abs=5e-5)
    assert test.chi_square == pytest.approx(1.4269, abs=5e-5)
    assert test.p == pytest.approx(0.2323, abs=5e-5)
    assert (test.pooling, test.strata_used) == ("creates_gap", 6)
    assert [table_of(one, "sex").reference for one in analysis.strata].count("Female") == 4


def test_berkeley_with_women_as_the_comparator_gives_the_published_direction():
    test = rows_of(berkeley(reference={"sex": "Female"}), "sex")["Male"].mantel_haenszel

    assert test.odds_ratio == pytest.approx(0.9047, abs=5e-5)
    assert test.interval == pytest.approx((0.7719, 1.0603), abs=5e-5)


def test_compas_error_rates_match_propublica():
    cells = [
        cell
        for race, both in COMPAS.items()
        for truth, tally in zip((True, False), both, strict=True)
        for cell in selections(*tally, group=race, truth=truth)
    ]
    analysis = result_of(cells).analyses[0]
    black, white = rows_of(analysis).values()

    # ProPublica's positive is a high score; here it is the favorable, low one.
    assert (1 - black.tpr, 1 - white.tpr) == pytest.approx((0.4485, 0.2345), abs=5e-5)
    assert (black.fpr, white.fpr) == pytest.approx((0.2799, 0.4772), abs=5e-5)
    assert black.impact_ratio == pytest.approx(0.632, abs=5e-4)
    assert table_of(analysis).equalized_odds_gap == pytest.approx(0.4485 - 0.2345, abs=1e-4)


def test_ricci_ratios_pooled_and_for_each_exam():
    cells = [cell | {"stratum": exam} for exam, by in RICCI.items() for cell in groups(**by)]
    analysis = result_of(cells).analyses[0]
    pooled, captains, lieutenants = map(rows_of, (analysis, *analysis.strata))

    def figures(rows, field):
        return [round(getattr(rows[race], field), 3) for race in ("Black", "Hispanic")]

    assert figures(pooled, "impact_ratio") == [0.553, 0.433]
    assert figures(captains, "impact_ratio") == [0.586, 0.586]
    assert figures(lieutenants, "impact_ratio") == [0.543, 0.344]
    assert figures(lieutenants, "p_fisher") == [0.097, 0.016]


@pytest.mark.parametrize(
    ("group", "other", "ratio", "z", "p_z", "p_fisher", "overall", "shortfall"),
    [
        # The first three are from the agencies' 1979 Questions and Answers on the Uniform
        # Guidelines, and the last two from 6 RCNY 5-301(b). The tests are worked from the counts.
        ((12, 40), (48, 80), 0.5000, -3.0984, 0.001946, 0.003409, 8.00, 12.00),
        ((1, 10), (3, 20), 0.6667, -0.3798, 0.7041, 1.0, 0.33, 0.50),
        ((3, 20), (16, 80), 0.7500, -0.5098, 0.6102, 0.7571, 0.80, 1.00),
        ((900, 1000), (960, 1000), 0.9375, -5.2583, 1.454e-07, 1.571e-07, 30.00, 60.00),
        ((7, 17), (215, 412), 0.7891, -0.8901, 0.3734, 0.4605, 1.80, 1.87),
        ((95, 226), (215, 412), 0.8055, -2.4531, 0.01416, 0.01629, 14.81, 22.94),
    ],
)
def test_two_group_tests(group, other, ratio, z, p_z, p_fisher, overall, shortfall):
    row = rows_of(result_of(groups(A=group, B=other)).analyses[0])["A"]

    assert (row.impact_ratio, row.z) == pytest.approx((ratio, z), abs=5e-5)
    assert (row.p_z, row.p_fisher) == pytest.approx((p_z, p_fisher), rel=5e-4)
    assert (row.shortfall_overall, row.shortfall) == pytest.approx((overall, shortfall), abs=5e-3)
