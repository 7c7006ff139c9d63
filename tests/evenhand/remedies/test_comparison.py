import csv
from datetime import date

import msgspec
import numpy as np
import polars as pl
import pytest

import evenhand
from evenhand import InputError
from evenhand.presentation.blocks import LineChart
from evenhand.presentation.mitigation import mitigation_blocks
from evenhand.remedies.measure import paired_change
from evenhand.remedies.outcomes import Mitigation
from tests.support.remedies import FEATURES, HIRED, MERITED, planted

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:fairlearn")

DATA = planted(1500)
APPROVAL = {"by": "Counsel", "on": date(2027, 1, 2), "reference": "Memo 1"}


def mitigate(data=DATA, **options):
    return evenhand.mitigate(
        data, **{"feature": FEATURES, "method": "reweight", **HIRED, **options}
    )


def saved(shown, tmp_path):
    shown.save_rows(tmp_path / "rows.csv")
    with (tmp_path / "rows.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_rerun_gives_the_same_storable_result_and_another_seed_does_not():
    first, again = (mitigate(method=None, seed=7) for _ in range(2))

    assert first.to_json() == again.to_json()
    assert msgspec.json.decode(first.to_json(), type=Mitigation) == first.result
    assert first.result.seed == 7
    assert mitigate(seed=8).result.after != first.result.after
    [chart] = [one for one in mitigation_blocks(first.result) if isinstance(one, LineChart)]
    assert [len(curve.points) for curve in chart.series] == [9, 1]
    assert "<img" in first._repr_html_()


def test_today_is_the_audit_of_the_rows_that_training_never_saw(tmp_path):
    shown = mitigate(id="id", **MERITED)
    held_out = DATA.filter(~pl.col("id").is_in([row["id"] for row in saved(shown, tmp_path)]))

    today = shown.result.before

    hired = dict(held_out.group_by("sex").agg((pl.col("hired") == "yes").mean()).iter_rows())
    assert (today.key, shown.result.held_out) == ("today", len(held_out))
    assert today.impact_ratio == pytest.approx(hired["Female"] / hired["Male"])
    assert today.accuracy == pytest.approx((held_out["hired"] == held_out["merited"]).mean())
    assert [one.key for one in shown.result.alternatives] == ["stand_in", "reweight"]


@pytest.mark.parametrize("truth", [{}, {"truth": "hired", "truth_favorable": "yes"}])
def test_without_a_separate_true_outcome_it_says_what_is_learned(truth):
    shown = mitigate(**truth)

    assert shown.result.before.key == "stand_in"
    assert "“hired” is the label to learn" in shown.result.notes[0]


def test_every_alternative_is_judged_on_every_guardrail():
    policy = {
        "guardrails": [
            {"name": "even", "metric": "selection_rate", "ratio_at_least": 0.7},
            {"name": "useful", "metric": "recall", "at_least": 0.1},
        ]
    }

    found = mitigate(planted(8000), method="drop_proxies", policy=policy).result

    verdicts = [[one.verdict for one in t.check.guardrails] for t in (found.before, found.after)]
    assert verdicts == [["breached", "within"], ["within", "within"]]


def test_people_with_no_true_outcome_are_counted():
    data = DATA.with_columns(DATA["merited"].clone().scatter(range(100), ""))

    found = mitigate(data, **MERITED).result

    assert [(one.reason, one.count) for one in found.excluded] == [("no true outcome", 100)]
    assert found.training + found.held_out == 1400


def test_columns_that_state_race_or_identify_people_are_never_inputs():
    data = DATA.select("id", "sex", "hired", *FEATURES, q7=pl.Series(["White", "Asian"] * 750))

    found = mitigate(data, feature=()).result

    assert list(found.features) == FEATURES
    assert [one.name for one in found.left_out] == ["id", "q7"]


def test_own_scores_join_as_a_column_or_as_a_file():
    scores = DATA.select("id", v2="skill")
    options = {"method": None, "retrained": "v2", "id": "id", **MERITED}

    as_column = mitigate(DATA.join(scores, on="id"), **options).result
    as_file = mitigate(retrained_file=scores.reverse(), **options).result

    assert as_column.after == as_file.after
    assert as_file.after.key == "retrained:v2"
    assert as_file.after.impact_ratio > as_file.before.impact_ratio + 0.4
    assert as_file.after.accuracy_change_interval[0] > 0
    with pytest.raises(InputError, match="no score for 5 of the 1,500"):
        mitigate(retrained_file=scores[5:], **options)
    with pytest.raises(InputError, match="ids that repeat"):
        mitigate(retrained_file=pl.concat([scores, scores[:1]]), **options)


@pytest.mark.parametrize("method", ["group_cutoffs", "group_calibration"])
def test_methods_by_group_need_another_use_and_an_approval(method):
    for options in ({}, {"approval": APPROVAL}, {"approval": APPROVAL, "use": "lending"}):
        with pytest.raises(InputError, match=r"42 U.S.C. 2000e-2\(l\)"):
            mitigate(method=method, **options)
    with pytest.raises(InputError, match="recorded approval"):
        mitigate(method=method, us_employment=False)
    with pytest.raises(InputError, match="needs who gave it"):
        mitigate(method=method, us_employment=False, approval={**APPROVAL, "by": " "})

    shown = mitigate(method=method, us_employment=False, approval=APPROVAL)

    assert shown.result.plan.approval.reference == "Memo 1"
    assert "Counsel approved" in " ".join(repr(shown).split())


def test_written_weights_even_out_the_groups(tmp_path):
    rows = saved(mitigate(id="id"), tmp_path)

    assert list(rows[0]) == ["row", "id", *FEATURES, "favorable", "weight"]
    weighted = pl.DataFrame(rows).cast({"favorable": int, "weight": float}).join(DATA, on="id")
    rate = (pl.col("favorable") * pl.col("weight")).sum() / pl.col("weight").sum()
    men, women = weighted.group_by("sex").agg(rate=rate)["rate"]
    assert men == pytest.approx(women)


@pytest.mark.parametrize("method", ["oversample", "undersample", "smote"])
def test_written_rows_are_those_trained_on_with_formulas_neutralized(method, tmp_path):
    data = DATA.with_columns(pl.col("club").replace("Rugby", "=CMD()")).rename({"noise": "@n"})
    shown = mitigate(data, method=method, feature=["skill", "club", "@n"])

    rows = saved(shown, tmp_path)

    changed = int(shown.result.after.description.split()[0])
    assert abs(len(rows) - shown.result.training) == changed
    assert {row["club"] for row in rows} == {"'=CMD()", "Netball"}
    assert min(float(row["'@n"]) for row in rows) < 0


def test_a_method_that_does_not_suit_the_data_is_listed_with_the_reason():
    found = mitigate(method=["smote", "reweight"], feature="club").result

    assert found.after.key == "reweight"
    assert "at least one numeric feature" in found.skipped[0].reason


def test_a_cutoff_that_selects_nobody_has_no_ratio_and_does_not_pass():
    shown = mitigate(method="cutoff", new_cutoff=2)

    assert (shown.result.after.impact_ratio, shown.result.after.check.passed) == (None, False)
    assert "selects nobody" in repr(shown)
    assert "<img" in shown._repr_html_()


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (DATA.filter(hired="yes"), {}, "only one class"),
        (DATA.filter(sex="Male"), {}, "only one group, “Male”"),
        (DATA.with_columns(hired=pl.lit("no")), {"unfavorable": "no", **MERITED}, "selects nobody"),
        (DATA[:60], {}, "groups of at least 40"),
        (DATA, {"feature": ["skill", "hired"]}, "is the outcome"),
        (DATA, {"feature": "id"}, "No feature can be used"),
        (DATA, {"method": "magic"}, "no method “magic”"),
        (DATA, {"drop": "club"}, "Add the method drop_proxies"),
        (DATA, {"method": "drop_proxies", "drop": "zip"}, "Cannot drop “zip”"),
        (DATA, {"target": "age"}, "no table"),
        (DATA, {"retrained": "club"}, "holds text"),
        (DATA.with_columns(id=pl.lit("same")), {"id": "id"}, "names one person"),
    ],
)
def test_unusable_input_gets_a_message(data, options, message):
    with pytest.raises(InputError, match=message):
        mitigate(data, **options)


def test_progress_only_rises_and_can_cancel_inside_a_method():
    seen = []
    mitigate(method=["constrained", "adversarial"], progress=seen.append)
    assert seen[-1] == 1
    assert np.diff(seen).min() > -1e-9

    class Canceled(Exception):
        pass

    def cancel(done):
        if 0.2 < done < 0.9:
            raise Canceled

    for method in ("constrained", "adversarial"):
        with pytest.raises(Canceled):
            mitigate(method=method, progress=cancel)


def test_the_paired_interval_covers_the_true_change():
    rng = np.random.default_rng(0)
    draws = rng.choice(3, (2000, 200), p=[0.10, 0.04, 0.86])

    intervals = [paired_change(draw == 1, draw == 0)[1] for draw in draws]

    assert np.mean([low <= 0.06 <= high for low, high in intervals]) == pytest.approx(
        0.95, abs=0.02
    )


def test_each_verdict_is_printed_under_its_heading():
    [section] = [
        one
        for one in mitigation_blocks(mitigate().result)
        if getattr(one, "title", "") == "Guardrails"
    ]
    grid = section.blocks[0]

    cells = dict(zip((column.title for column in grid.columns), grid.lines[0].cells, strict=True))

    assert (cells["Alternative"], cells["Verdict"]) == ("Stand-in", "Breached")
