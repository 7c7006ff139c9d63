from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import check_grad

import evenhand
from evenhand.remedies.bench import Bench
from evenhand.remedies.lesson import prepare
from evenhand.remedies.methods import balancing
from evenhand.remedies.methods.adversarial import Contest
from evenhand.remedies.methods.catalog import REMEDIES
from evenhand.remedies.people import read_people
from evenhand.remedies.settings import DEFAULT_METHODS, Inputs, Plan
from evenhand.spec import Spec
from tests.support.remedies import FEATURES, HIRED, MERITED, planted

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:fairlearn")

APPROVED = {
    "us_employment": False,
    "approval": {"by": "Counsel", "on": date(2027, 1, 2), "reference": "Memo 1"},
}
SCORED = {"sex": "sex", "score": "score", "cutoff": 60, **MERITED}


def mitigate(method, data=None, base=HIRED, **options):
    data = planted(8000) if data is None else data
    return evenhand.mitigate(data, **{"feature": FEATURES, **base, **options}, method=method).result


@pytest.mark.parametrize(
    ("method", "reached"),
    [
        # Balancing the rows weakens a proxy's pull, and does not end it.
        *((method, 0.6) for method in ("reweight", "oversample", "undersample", "smote")),
        *((method, 0.8) for method in ("drop_proxies", "constrained", "adversarial")),
    ],
)
def test_each_method_narrows_a_planted_gap(method, reached):
    found = mitigate(method)

    assert found.before.impact_ratio < 0.45
    assert found.after.impact_ratio > reached
    assert found.after.accuracy > 0.72
    assert found.after.selection_rate == pytest.approx(found.before.selection_rate, abs=0.07)


@pytest.mark.parametrize("method", ["reweight", "constrained", "adversarial"])
def test_methods_work_on_crossed_groups_with_unknowns(method):
    data = planted(8000)
    race = np.random.default_rng(5).choice(["White", "Black", ""], len(data), p=[0.5, 0.4, 0.1])

    found = mitigate(method, data.with_columns(race=race), race="race")

    assert [ratio.table for ratio in found.after.ratios][-1] == "Sex × Race/ethnicity"
    assert found.after.impact_ratio > found.before.impact_ratio + 0.1


def test_constrained_training_narrows_a_very_wide_gap():
    hired = pl.col("skill") + 4 * (pl.col("sex") == "Male") > 2
    data = planted(4000).with_columns(hired=hired.replace_strict({True: "yes", False: "no"}))

    found = mitigate("constrained", data)

    assert found.before.impact_ratio < 0.2
    assert found.after.impact_ratio > 0.7


def test_the_planted_proxy_is_the_one_dropped_unless_another_is_named():
    assert mitigate("drop_proxies").after.description.endswith("without “club”.")
    assert mitigate("drop_proxies", drop="NOISE").after.impact_ratio < 0.45


def test_people_with_the_same_features_get_the_same_score_whatever_their_sex():
    data = planted(1000)
    twins = data.with_columns(pl.col("sex").replace({"Male": "Female", "Female": "Male"}))[:200]
    spec = Spec(sex="sex", outcome="hired", favorable=("yes",))
    inputs = Inputs(features=tuple(FEATURES))
    people = read_people(pl.concat([data, twins]), spec, inputs, None, lambda _: None)
    bench = Bench(prepare(people, spec, Plan()), spec, Plan(), 0)

    for method in DEFAULT_METHODS:
        decisions = REMEDIES[method].apply(bench, lambda _: None)
        assert decisions.scores.values[:200] == pytest.approx(decisions.scores.values[1000:])


def test_a_lower_common_cutoff_raises_the_ratio():
    found = mitigate("cutoff", base=SCORED, cutoff=70)

    assert found.after.impact_ratio > found.before.impact_ratio + 0.15
    assert found.after.accuracy >= found.before.accuracy - 0.07


def test_a_named_cutoff_is_in_the_scores_own_units_and_direction():
    ranks = planted(8000).with_columns(score=100 - pl.col("score"))

    found = mitigate("cutoff", ranks, SCORED, cutoff=40, lower_is_better=True, new_cutoff=45)

    # The scores are symmetric about 45.
    assert found.after.selection_rate == pytest.approx(0.5, abs=0.03)
    assert found.after.accuracy > 0.7
    assert "45 or lower" in found.after.description


def miscalibrated(women_overrated=0.0):
    data, rng = planted(20_000), np.random.default_rng(4)
    chance = rng.random(len(data)) * 0.7
    return data.with_columns(
        score=chance + women_overrated * (data["sex"] == "Female").to_numpy(),
        merited=np.where(rng.random(len(data)) < chance, "yes", "no"),
    )


def test_recalibration_mends_the_scores_and_selects_the_same_people():
    data = miscalibrated().with_columns(pl.col("score").sqrt())

    found = mitigate("recalibrate", data, SCORED, cutoff=0.7)

    assert found.before.calibration_error > 0.15
    assert found.after.calibration_error < 0.04
    assert (found.after.impact_ratio, found.after.accuracy_change) == (found.before.impact_ratio, 0)


def test_calibration_by_group_mends_what_one_curve_cannot():
    methods = ["recalibrate", "group_calibration"]

    found = mitigate(methods, miscalibrated(0.3), SCORED, cutoff=0.5, **APPROVED)

    _, common, by_group = found.alternatives
    assert common.calibration_error > 0.06
    assert by_group.calibration_error < 0.04


def test_cutoffs_by_group_even_out_selection_rates():
    found = mitigate("group_cutoffs", base=SCORED, **APPROVED)

    assert found.before.impact_ratio < 0.5
    assert found.after.impact_ratio > 0.88


def test_weights_match_kamiran_and_calders_example():
    # Their ten applicants: four of five men hired, and two of five women.
    groups, labels = np.repeat([0, 1], 5), np.array([1, 1, 1, 1, 0, 0, 0, 1, 0, 1], bool)

    found = balancing.weights(groups, labels)

    assert found[[0, 4, 5, 7]] == pytest.approx([0.75, 2, 2 / 3, 1.5])


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.integers(30, 200), min_size=6, max_size=6), st.booleans())
def test_resampling_gives_every_group_the_overall_rate(sizes, grow):
    cells = np.repeat(np.arange(6), sizes)
    groups, labels = cells // 2, cells % 2 == 1

    rows = balancing.resampled(groups, labels, 0, grow=grow)

    assert len(set(rows)) == (len(cells) if grow else len(rows))
    for group in range(3):
        assert labels[rows][groups[rows] == group].mean() == pytest.approx(labels.mean(), abs=0.02)


def test_synthetic_rows_lie_among_people_of_one_group_and_outcome():
    cells = np.repeat(np.arange(4), [20, 80, 80, 20])
    table = pd.DataFrame(
        {"kind": pd.Categorical(cells.astype(str)), "x": cells * 10 + np.linspace(0, 1, 200)}
    )

    new, labels = balancing.synthesized(table, cells // 2, cells % 2 == 1, 0)

    assert new["kind"].tolist() == ["0"] * 60 + ["3"] * 60
    assert labels.tolist() == [False] * 60 + [True] * 60
    assert (new["x"].round(-1) == new["kind"].astype(int) * 10).all()
    assert not new["x"].isin(table["x"]).any()


def test_the_adversarys_gradient_matches_finite_differences():
    rng = np.random.default_rng(0)
    matrix, groups = rng.normal(size=(200, 3)), rng.integers(-1, 3, 200)
    contest = Contest(matrix + groups[:, None], rng.random(200) < 0.4, groups, 0.4)

    error = check_grad(
        lambda at: contest.loss_and_gradient(at)[0],
        lambda at: contest.loss_and_gradient(at)[1],
        rng.normal(size=4),
    )

    assert error < 1e-4
