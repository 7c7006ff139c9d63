from math import log

import pytest
from scipy.stats import chi2_contingency

from evenhand.guardrails.counts import counts_of
from evenhand.monitoring.drift import drift
from evenhand.presentation.text import blocks_text
from evenhand.presentation.trends import drift_blocks
from tests.support.guardrails import tallied
from tests.support.samples import result_of, scores

BASELINE = tallied(A=(0, 500), B=(0, 300), C=(0, 200))


def test_a_changed_mix_is_measured_and_named():
    found = drift(BASELINE, tallied(A=(0, 30), B=(0, 40), C=(0, 30)))

    [shift] = found.shifts
    index = 0.2 * log(5 / 3) + 0.1 * log(4 / 3) + 0.1 * log(3 / 2)
    assert shift.index == pytest.approx(index)
    assert shift.p == pytest.approx(chi2_contingency([[500, 300, 200], [30, 40, 30]]).pvalue)
    assert "A went from 50.0% to 30.0%" in blocks_text(drift_blocks(found))


@pytest.mark.parametrize(
    "current",
    [
        tallied(A=(0, 1), B=(0, 2), C=(0, 3)),
        tallied(A=(0, 520_000), B=(0, 290_000), C=(0, 190_000)),
        tallied(),
    ],
    ids=["too few to tell", "too slight to matter", "nobody"],
)
def test_drift_must_be_both_notable_and_beyond_chance(current):
    assert not drift(BASELINE, current).drifted


def test_one_groups_scores_drift_even_when_the_bins_differ():
    steady = scores(list(range(20, 80)) * 5, group="A")
    before = counts_of(result_of(steady + scores(list(range(20, 80)) * 5, group="B")))
    after = counts_of(result_of(steady + scores(list(range(60)) * 5, group="B")))

    moved = [(one.subject, one.category) for one in drift(before, after).shifts if one.drifted]

    assert moved == [("scores", "B")]
