import pytest

from tests.support.samples import groups, result_of, rows_of


def row_across(*strata):
    """The row of whichever group is not the pooled reference."""
    cells = [
        cell | {"stratum": str(index)}
        for index, (a, b) in enumerate(strata)
        for cell in groups(A=a, B=b)
    ]
    (row,) = (row for row in rows_of(result_of(cells).analyses[0]).values() if row.mantel_haenszel)
    return row


@pytest.mark.parametrize(
    ("strata", "pooling"),
    [
        ([((16, 20), (64, 80)), ((16, 80), (4, 20))], "creates_gap"),
        # A has 0.6 of B's rate in each job, but applies mostly to the easier one.
        ([((144, 300), (80, 100)), ((12, 100), (60, 300))], "hides_gap"),
        # The same, where A comes out on top when pooled and so is the comparator.
        ([((168, 350), (40, 50)), ((6, 50), (70, 350))], "hides_gap"),
        # 0.78 in each job and 0.818 pooled, then 0.82 and 0.782: significant either way.
        ([((3432, 5500), (4000, 5000)), ((1404, 3600), (2500, 5000))], "narrows_gap"),
        ([((3280, 5000), (4400, 5500)), ((2050, 5000), (1800, 3600))], "widens_gap"),
        ([((80, 100), (40, 100)), ((40, 100), (80, 100))], "strata_differ"),
        ([((10, 40), (24, 60)), ((15, 50), (20, 50)), ((6, 30), (14, 40))], None),
        ([((40, 100), (50, 100)), ((8, 30), (10, 30))], None),
        ([((95, 226), (215, 412))], None),
    ],
)
def test_what_pooling_does_to_a_gap(strata, pooling):
    assert row_across(*strata).mantel_haenszel.pooling == pooling


def test_the_adjusted_ratio_is_the_one_that_holds_in_every_stratum():
    row = row_across(((12, 100), (60, 300)), ((96, 200), (160, 200)))
    assert row.mantel_haenszel.adjusted_ratio == pytest.approx(0.6)


def test_groups_that_never_share_a_stratum_have_no_test():
    test = row_across(((5, 10), (0, 0)), ((0, 0), (1, 10))).mantel_haenszel
    assert (test.odds_ratio, test.p, test.pooling, test.strata_used) == (None, None, None, 0)
    assert test.note
