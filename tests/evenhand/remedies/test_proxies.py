from math import erf, sqrt

import msgspec
import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import evenhand
from evenhand import InputError
from evenhand.remedies.findings import ProxyScan
from evenhand.remedies.reveal import Task, alone
from evenhand.remedies.split import hold_out
from tests.support.remedies import FEATURES, HIRED, planted


def scan(data, **options):
    return evenhand.proxies(data, **{"sex": "sex", **options}).result


def by_name(found):
    return {proxy.name: proxy for proxy in found.features}


def test_planted_proxies_rank_first_with_their_true_strength():
    found = scan(planted(20_000), feature=FEATURES)

    assert [proxy.name for proxy in found.features[:2]] == ["club", "years"]
    proxies = by_name(found)
    # Right 90% of the time is an area of 0.9. Normals d apart have an area of Phi(d / sqrt 2).
    assert proxies["club"].strength == pytest.approx(0.8, abs=0.02)
    assert proxies["years"].strength == pytest.approx(erf(0.5 / sqrt(2) / sqrt(2)), abs=0.04)
    assert proxies["noise"].strength < 0.04


def test_the_area_equals_scikit_learns():
    rng = np.random.default_rng(1)
    groups = rng.integers(0, 2, 3000)
    bins = rng.binomial(3, 0.3 + 0.3 * groups)
    held = np.arange(3000) >= 2000

    found = alone(bins, Task.of(groups, ["a", "b"], held), ordered=False)

    assert found.strength == pytest.approx(2 * roc_auc_score(groups[held], bins[held]) - 1)


def test_ids_do_not_win_even_in_a_file_sorted_by_sex():
    data = planted().sort("sex").with_row_index("serial")
    data = data.with_columns(ticket=pl.col("serial") * 977, pair=pl.format("P{}", "noise"))

    found = scan(data, feature=["serial", "ticket", "id", "pair", "years"])

    assert found.features[0].name == "years"
    assert [proxy.strength < 0.05 for proxy in found.features[1:]] == [True] * 4


def test_features_that_reveal_only_together_are_found():
    rng = np.random.default_rng(2)
    one, other = rng.random((2, 3000)) < 0.5
    data = pl.DataFrame({"sex": np.where(one ^ other, "M", "F"), "a": one * 1, "b": other * 1})

    found = scan(data)

    assert found.features[0].strength < 0.1
    assert found.attributes[0].together.strength > 0.99


def test_a_proxy_for_one_small_group_is_not_averaged_away():
    rng = np.random.default_rng(3)
    race = rng.choice(["White", "Black", "Asian"], 4000, p=[0.6, 0.35, 0.05])
    codes = np.where(race == "Asian", 10013, rng.choice([10001, 10027], 4000))

    [proxy] = scan(pl.DataFrame({"race": race, "ZIP": codes}), sex=None, race="race").features

    assert (proxy.category, proxy.strength) == ("Asian", 1)


def test_the_gap_goes_with_the_feature_that_carries_it():
    data = planted(20_000).with_columns(hired=pl.col("score") >= 60)

    found = scan(data, outcome="hired", favorable=True, feature=FEATURES)

    assert found.attributes[0].gap.lowest == "Female"
    assert by_name(found)["club"].gap_share == pytest.approx(1, abs=0.1)
    assert by_name(found)["noise"].gap_share == pytest.approx(0, abs=0.03)


def test_a_gap_within_chance_is_not_shared_out():
    data = pl.concat([planted(500).with_columns(sex=pl.lit(sex)) for sex in ("Male", "Female")])

    found = scan(data, feature=FEATURES, **HIRED)

    assert {proxy.gap_share for proxy in found.features} == {None}


def test_a_perfect_proxy_has_no_share_and_says_why():
    data = planted().with_columns(title=pl.col("sex").replace({"Male": "Mr", "Female": "Ms"}))

    [proxy] = scan(data, feature="title", **HIRED).features

    assert (proxy.strength, proxy.gap_share) == (1, None)
    assert "hardly share a value" in proxy.note


def test_the_result_is_storable_and_holds_nothing_about_a_person():
    found = scan(planted(), **HIRED)

    stored = msgspec.json.encode(found)

    assert msgspec.json.decode(stored, type=ProxyScan) == found
    assert len(stored) < 8000
    assert b"A17" not in stored


def test_a_file_as_excel_saves_it_gives_the_clean_result(tmp_path):
    data = planted(600).select("sex", "club", "years", "hired")
    lines = data.write_csv(separator=";", decimal_comma=True).splitlines()
    path = tmp_path / "export.csv"
    path.write_text("\r\n".join(["Report;;;", *lines[:300], ";;;", *lines[300:]]), "utf-8-sig")

    assert scan(path, **HIRED).features == scan(data, **HIRED).features


def test_features_come_from_either_of_two_joined_files():
    data = planted(600)
    second = data.select("id", "sex", "club").reverse()

    joined = scan(data.drop("sex", "club"), join=second, id="id", feature=FEATURES)

    assert joined.features == scan(data, feature=FEATURES).features


def test_a_table_of_counts_stands_for_its_people():
    rows = [("M", "a", 900), ("M", "b", 100), ("F", "a", 100), ("F", "b", 900)]
    data = pl.DataFrame(rows, schema=["sex", "club", "n"], orient="row")

    assert scan(data, count="n").features[0].strength == pytest.approx(0.8, abs=0.06)


def test_text_among_numbers_names_the_row_unless_the_column_is_called_categorical():
    data = planted(300)
    data = data.with_columns(data["years"].cast(pl.String).scatter([4, 9], ["ten", "N/A"]))

    with pytest.raises(InputError, match=r"“years”.*numbers, but row \d has text.*text: 1\)"):
        scan(data, feature="years")
    assert scan(data, feature="years", categorical="years").features[0].name == "years"


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (planted(300).filter(sex="Male"), {}, "one group, Male"),
        (planted(30), {}, "two groups of 34 people"),
        (planted(300), {"feature": "SEX"}, "is a protected attribute"),
        (planted(300), {"feature": "skil"}, "Did you mean “skill”"),
        (planted(300), {"seed": -1}, "seed must be"),
        (planted(300).with_columns(x=1e300), {"feature": "x"}, "number beyond"),
        (planted(300).with_columns(x=pl.lit("")), {"feature": "x"}, "Every feature is empty"),
    ],
)
def test_unusable_input_gets_a_message(data, options, message):
    with pytest.raises(InputError, match=message):
        scan(data, **options)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.integers(-2, 3), min_size=1, max_size=200), st.integers(0, 99))
def test_each_stratum_holds_out_its_share_and_an_id_stays_on_one_side(strata, seed):
    strata = np.array(strata * 2)
    half = len(strata) // 2

    held = hold_out(strata, pl.Series([str(at % half) for at in range(2 * half)]), seed)

    assert (held[:half] == held[half:]).all()
    for stratum in set(strata):
        members = held[:half][strata[:half] == stratum]
        assert abs(members.sum() - 0.3 * len(members)) <= 1
