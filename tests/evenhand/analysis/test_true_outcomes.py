import numpy as np
import pytest
from fairlearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.metrics import accuracy_score, precision_score, roc_auc_score

from evenhand.analysis import auc
from tests.support.samples import result_of, rows_of, scores, selections, table_of


def generated(seed, size=400):
    random = np.random.default_rng(seed)
    group = random.choice(["A", "B", "C"], size)
    score = np.round(random.beta(2 + (group == "A"), 3), 1) * 0.9 + 0.003
    truth, people = random.random(size) < score, random.integers(1, 4, size)
    columns = {"group": group, "score": score, "truth": truth, "people": people}
    cells = [{name: values[at].item() for name, values in columns.items()} for at in range(size)]
    return cells, *(np.repeat(values, people) for values in (group, score, truth))


@pytest.mark.parametrize("seed", range(3))
def test_error_rates_and_gaps_match_fairlearn(seed):
    cells, group, score, truth = generated(seed)
    analysis = result_of(cells, cutoffs=(0.4,)).analyses[0]
    table = table_of(analysis)
    measures = {
        "rate": metrics.selection_rate,
        "tpr": metrics.true_positive_rate,
        "fpr": metrics.false_positive_rate,
        "precision": precision_score,
        "accuracy": accuracy_score,
    }
    given = {"y_true": truth * 1, "y_pred": (score >= 0.4) * 1, "sensitive_features": group}
    oracle = metrics.MetricFrame(metrics=measures, **given)

    for field in measures:
        assert [getattr(row, field) for row in table.rows] == pytest.approx(
            list(oracle.by_group[field])
        )
    gaps = oracle.difference()
    assert min(row.impact_ratio for row in table.rows) == pytest.approx(oracle.ratio()["rate"])
    assert table.demographic_parity_gap == pytest.approx(gaps["rate"])
    assert table.equal_opportunity_gap == pytest.approx(gaps["tpr"])
    assert table.precision_gap == pytest.approx(gaps["precision"])
    assert table.equalized_odds_gap == pytest.approx(metrics.equalized_odds_difference(**given))


@pytest.mark.parametrize("lower_is_better", [False, True])
@pytest.mark.parametrize("slice_size", [7, 10_000])
def test_auc_with_ties_matches_scikit_learn(lower_is_better, slice_size, monkeypatch):
    monkeypatch.setattr(auc, "_SLICE", slice_size)
    cells, group, score, truth = generated(0)
    analysis = result_of(cells, lower_is_better=lower_is_better).analyses[0]

    for name, row in rows_of(analysis).items():
        merit = (-score if lower_is_better else score)[group == name]
        assert row.auc == pytest.approx(roc_auc_score(truth[group == name], merit))


def test_calibration_matches_scikit_learn():
    cells, group, score, truth = generated(1)
    for name, row in rows_of(result_of(cells).analyses[0]).items():
        own = group == name
        rates, means = calibration_curve(truth[own], score[own], n_bins=10)
        sizes = [size for size in np.histogram(score[own], 10, (0, 1))[0] if size]

        assert [part.rate for part in row.calibration] == pytest.approx(rates)
        assert [part.mean_score for part in row.calibration] == pytest.approx(means)
        assert row.calibration_error == pytest.approx(np.average(abs(rates - means), weights=sizes))


def test_a_risk_score_is_calibrated_against_the_unfavorable_outcome():
    cells = scores([0.25] * 3, group="A", truth=True) + scores([0.25], group="A", truth=False)
    assert rows_of(result_of(cells, lower_is_better=True).analyses[0])["A"].calibration_error == 0


def test_a_score_that_is_no_probability_has_bins_but_no_error():
    cells = scores([3, 7, 7], group="A", truth=True) + scores([3], group="A", truth=False)
    row = rows_of(result_of(cells).analyses[0])["A"]

    assert [(part.mean_score, part.rate) for part in row.calibration] == [(3, 0.5), (7, 1)]
    assert row.calibration_error is None


@pytest.fixture(scope="module")
def nobody_qualified_in_b():
    cells = (
        selections(3, 4, group="A", truth=True)
        + selections(1, 4, group="A", truth=False)
        + selections(1, 5, group="B", truth=False)
        + selections(1, 1, group="C", truth=True)
        + selections(2, 6, group="C", truth=None)
    )
    return result_of(cells, use="risk_scoring").analyses[0]


def test_an_undefined_recall_is_visibly_left_out_of_the_gaps(nobody_qualified_in_b):
    row, table = rows_of(nobody_qualified_in_b)["B"], table_of(nobody_qualified_in_b)

    assert (row.tpr, row.tpr_interval, row.fpr) == (None, None, 0.2)
    assert "no true positive rate" in row.truth_note
    assert (table.equal_opportunity_gap, table.left_out_of_gaps) == (0.25, ("B", "C"))


def test_people_without_a_true_outcome_stay_in_the_selection_rate(nobody_qualified_in_b):
    row = rows_of(nobody_qualified_in_b)["C"]
    assert (row.rate, row.accuracy, nobody_qualified_in_b.without_truth) == (3 / 7, 1, 6)


def test_notes_name_the_usual_criterion_and_the_base_rates(nobody_qualified_in_b):
    criterion, trade_off = nobody_qualified_in_b.notes

    assert "calibration is the usual first choice" in criterion
    assert "from 0.0% (B) to 100.0% (C)" in trade_off
