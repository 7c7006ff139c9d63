import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from evenhand.guardrails.counts import counts_of
from evenhand.guardrails.judge import judge
from evenhand.presentation.guardrails import check_blocks, value_text
from evenhand.presentation.text import blocks_text
from tests.support.guardrails import policy_of, tallied
from tests.support.samples import groups, result_of, rows_of, selections

TALLY = st.integers(1, 300).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


def finding(counts, metric="selection_rate", **keys):
    check = judge(counts, policy_of(metric, **keys))
    assert check.verdict.replace("_", " ") in blocks_text(check_blocks(check), detail=True).lower()
    return check.guardrails[0]


def confusion(group, tp, fp, tn, fn):
    return [
        *selections(tp, tp + fn, group=group, truth=True),
        *selections(fp, fp + tn, group=group, truth=False),
    ]


@pytest.mark.parametrize(
    ("b", "verdict"),
    [((490, 1000), "within"), ((400, 1000), "inconclusive"), ((300, 1000), "breached")],
)
def test_the_interval_decides_and_is_the_audits(b, verdict):
    result = result_of(groups(A=(500, 1000), B=b))
    row = rows_of(result.analyses[0])["B"]

    found = finding(counts_of(result), ratio_at_least="0.8")

    assert (found.verdict, found.value) == (verdict, row.impact_ratio)
    assert found.interval == (row.ratio_interval[0], min(1, row.ratio_interval[1]))


def test_a_gap_is_highest_less_lowest_with_newcombes_interval():
    found = finding(tallied(A=(110, 200), B=(90, 200)), gap_at_most="0.05")

    assert (found.verdict, found.value) == ("inconclusive", 0.1)
    expected = confint_proportions_2indep(110, 200, 90, 200, method="newcomb")
    assert found.interval == pytest.approx(expected)


def test_a_floor_holds_for_the_lowest_group():
    counts = tallied(A=(900, 1000), B=(600, 1000))

    found = finding(counts, at_least="0.5")

    assert (found.verdict, found.value) == ("within", 0.6)
    assert found.interval[0] == pytest.approx(proportion_confint(600, 1000, method="wilson")[0])
    assert finding(counts, at_least="0.7").verdict == "breached"
    assert finding(counts, at_most="0.7").comparisons[0].category == "A"


def test_the_group_with_more_false_positives_is_the_one_named():
    cells = confusion("A", 500, 100, 900, 500) + confusion("B", 500, 400, 600, 500)

    found = finding(counts_of(result_of(cells)), "false_positive_rate", ratio_at_least="0.5")

    first = found.comparisons[0]
    assert (found.verdict, found.value, first.category, first.against) == (
        "breached",
        0.25,
        "B",
        "A",
    )


def test_a_tiny_group_neither_causes_a_breach_nor_hides_one():
    assert finding(tallied(A=(50, 1000), B=(50, 1000), C=(1, 1)), ratio_at_least="0.8").verdict == (
        "inconclusive"
    )
    found = finding(tallied(A=(500, 1000), B=(200, 1000), C=(0, 1)), ratio_at_least="0.8")
    assert (found.verdict, found.value, found.comparisons[0].category) == ("breached", 0, "B")


@pytest.mark.parametrize(
    ("counts", "keys", "note"),
    [
        (tallied(A=(0, 500), B=(0, 500)), {"ratio_at_least": "0.8"}, "highest rate is zero"),
        (tallied(A=(300, 600)), {"gap_at_most": "0.1"}, "nothing to compare"),
        (tallied(), {"at_least": "0.1"}, "No category"),
        (tallied(A=(5, 9), B=(5, 9)), {"metric": "recall", "at_least": "0.1"}, "No true outcome"),
        (tallied(A=(9, 9)), {"at_least": "0.1", "groups": ["group", "age"]}, "age: There is no"),
    ],
)
def test_undefined_is_never_within(counts, keys, note):
    found = finding(counts, **keys)

    assert (found.verdict, found.value, found.interval) == ("not_assessable", None, None)
    assert note in found.note


def test_an_undefined_category_is_left_out_of_a_gap_visibly_but_fails_a_floor():
    cells = [
        *confusion("A", 800, 0, 10, 200),
        *confusion("B", 800, 0, 10, 200),
        *confusion("C", 0, 5, 5, 0),
    ]
    counts = counts_of(result_of(cells))

    gap = finding(counts, "recall", gap_at_most="0.1")

    assert (gap.verdict, [one.category for one in gap.left_out]) == ("within", ["C"])
    assert finding(counts, "recall", at_least="0.5").verdict == "not_assessable"


def test_empty_required_categories_spoil_nothing_but_an_empty_table_does():
    def check(second_race, **keys):
        cells = [
            cell
            for sex in ("Male", "Female")
            for race in ("White", second_race)
            for cell in selections(1000, 2000, sex=sex, race_ethnicity=race)
        ]
        return finding(counts_of(result_of(cells)), ratio_at_least="0.8", **keys).verdict

    assert check("Asian") == "within"
    assert check(None) == "not_assessable"
    assert check(None, groups=["Sex", "race x sex"]) == "within"


def test_the_audits_exclusion_of_small_groups_applies():
    result = result_of(groups(A=(500, 1000), B=(500, 1000), C=(1, 1)), exclude_small="Too few")

    found = finding(counts_of(result), ratio_at_least="0.8")

    assert (found.verdict, found.value, found.left_out[0].category) == ("within", 1, "C")


@pytest.mark.parametrize("lower_is_better", [False, True])
def test_calibration_error_is_judged_from_the_scores(lower_is_better):
    score = 0.25 if lower_is_better else 0.75
    cells = [
        {"group": group, "score": score, "truth": truth, "people": people}
        for group, merited in (("A", 7500), ("B", 5500))
        for truth, people in ((True, merited), (False, 10_000 - merited))
    ]
    counts = counts_of(result_of(cells, lower_is_better=lower_is_better))

    found = finding(counts, "calibration_error", at_most="0.05")

    assert (found.verdict, found.value) == ("breached", pytest.approx(0.2))
    assert [one.verdict for one in found.comparisons] == ["breached", "within"]
    assert finding(counts, "calibration_error", gap_at_most="0.25").verdict == "within"


def test_fourteen_groups_at_the_limit_are_seldom_called_breached():
    rng = np.random.default_rng(0)
    policy, rates = policy_of(ratio_at_least="0.8"), [0.24, 0.3] * 7
    samples = (
        tallied(**{f"G{i}": (k, 500) for i, k in enumerate(rng.binomial(500, rates))})
        for _ in range(100)
    )

    assert sum(judge(counts, policy).verdict == "breached" for counts in samples) <= 5


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(TALLY, min_size=2, max_size=10).filter(lambda found: any(k for k, _ in found)),
    st.sampled_from(["ratio_at_least", "gap_at_most", "at_least", "at_most"]),
)
def test_value_interval_and_verdict_agree(tallies, tolerance):
    found = finding(tallied(**{f"G{i}": t for i, t in enumerate(tallies)}), **{tolerance: "0.5"})

    low, high = min(k / n for k, n in tallies), max(k / n for k, n in tallies)
    values = {"ratio_at_least": low / high, "gap_at_most": high - low, "at_least": low}
    assert found.value == pytest.approx(values.get(tolerance, high))
    assert 0 <= found.interval[0] <= found.value <= found.interval[1] <= 1
    ends_met = sum(map(found.guardrail.allows, found.interval))
    assert found.verdict == ["breached", "inconclusive", "within"][ends_met]


def test_rounding_never_puts_a_value_on_the_limit():
    [gap] = policy_of(gap_at_most="0.03").guardrails

    assert [value_text(value, gap) for value in (0.03004, 0.03)] == ["3.004 points", "3 points"]
