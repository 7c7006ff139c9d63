"""Neither chance nor the stand-in's own shortcomings may pass for a remedy."""

import numpy as np
import polars as pl
import pytest

import evenhand
from evenhand.presentation.mitigation import trial_sentence
from evenhand.remedies import ratio_change
from evenhand.remedies.ratio_change import Membership, change_interval
from tests.support.remedies import FEATURES, HIRED, MERITED, planted

DATA = planted(3000)


def mitigate(data=DATA, **options):
    return evenhand.mitigate(
        data, **{"feature": FEATURES, "method": "reweight", **HIRED, **options}
    )


def words(shown):
    return " ".join(repr(shown).split())


def test_the_interval_of_a_change_in_ratio_covers_the_true_change(monkeypatch):
    monkeypatch.setattr(ratio_change, "_DRAWS", 200)
    rng, places = np.random.default_rng(0), np.repeat([0, 1], 400)
    table = Membership(places, np.array([True, True]))
    covered = []
    for seed in range(600):
        merit = rng.random(800)
        # 20% against 50% before, and 27% against 45% after: from 0.4 to 0.6.
        before, after = (merit < np.array(rates)[places] for rates in ((0.2, 0.5), (0.27, 0.45)))
        low, high = change_interval([table], before, after, seed)
        covered.append(low <= 0.2 <= high)

    assert np.mean(covered) == pytest.approx(0.95, abs=0.04)


def test_three_changed_decisions_are_no_gain():
    places = np.repeat([0, 1], 100)
    before = np.concatenate([np.arange(100) < 20, np.arange(100) < 50])
    after = before | np.isin(np.arange(200), (97, 98, 99))

    low, high = change_interval([Membership(places, np.array([True, True]))], before, after, 0)

    assert low < 0 < 0.06 < high


@pytest.mark.parametrize(
    ("dropped", "said"), [("club", "beyond chance"), ("noise", "within chance")]
)
def test_only_dropping_the_real_proxy_is_called_a_gain(dropped, said):
    found = mitigate(method="drop_proxies", drop=dropped).result

    sentence = trial_sentence(found.after, found)

    assert said in sentence
    assert "a stand-in model’s, not the system’s own" in sentence


@pytest.mark.parametrize("truth", [{}, MERITED])
def test_a_stand_in_that_lacks_the_gap_is_no_cure(truth):
    # Hiring favored men directly, and neither feature says anything of sex.
    shown = mitigate(feature=["skill", "noise"], method=["reweight", "oversample"], **truth)

    found = shown.result
    assert (found.recorded or found.before).impact_ratio < 0.45 < 0.8 < found.after.impact_ratio
    assert "none raised the lowest impact ratio" in words(shown)
    assert "does not reproduce today’s gap" in words(shown)
    said = "adds no clear gain" if truth else "The recorded decisions have a lowest ratio of 0."
    assert said in trial_sentence(found.after, found)


def test_a_score_and_its_cutoff_are_todays_policy_even_with_no_true_outcome():
    options = {"score": "score", "cutoff": 70, "method": "cutoff", "new_cutoff": 55}

    found = evenhand.mitigate(DATA, sex="sex", feature=FEATURES, **options).result

    assert (found.before.key, found.before.accuracy) == ("today", 1)
    # The scores are symmetric about 55.
    assert found.after.selection_rate == pytest.approx(0.5, abs=0.05)


def test_a_coded_copy_of_sex_is_never_an_input():
    data = DATA.with_columns(q3=(pl.col("sex") == "Male").cast(int))

    found = mitigate(data, feature=[*FEATURES, "q3"]).result

    assert list(found.features) == FEATURES
    assert "only repeats “sex”" in found.left_out[0].reason


def test_the_same_rows_are_held_out_whatever_the_target(tmp_path):
    data = DATA.with_columns(race=np.random.default_rng(5).choice(["White", "Black"], len(DATA)))
    for target in ("sex", None):
        mitigate(data, race="race", target=target).save_rows(tmp_path / f"{target}.csv")

    one, crossed = (pl.read_csv(tmp_path / f"{name}.csv")["row"] for name in ("sex", None))

    assert one.to_list() == crossed.to_list()


def test_the_luckiest_of_many_useless_features_is_not_announced_as_a_proxy():
    rng = np.random.default_rng(1)
    data = DATA.select("sex").with_columns(
        pl.Series(f"n{at}", rng.normal(size=len(DATA))) for at in range(100)
    )

    shown = evenhand.proxies(data, sex="sex")

    assert shown.result.features[0].interval[0] > 0
    assert words(shown).startswith("No single feature clearly reveals")
    assert "Feedback loops were not tested" in words(shown)
