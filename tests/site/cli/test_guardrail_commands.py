import json

import pytest

import evenhand
from evenhand_site.cli.main import main

RATIO = "guardrails: [{name: rates, metric: selection_rate, ratio_at_least: 0.8}]"
SCORES = ["--sex", "Sex", "--score", "Score", "--count", "People"]


@pytest.fixture
def files(tmp_path):
    """At a cutoff of 2, men 800 of 1,000 and women 700; at 3, 600 and 300."""
    data, policy = tmp_path / "scores.csv", tmp_path / "policy.yaml"
    data.write_text("Sex,Score,People\nM,1,200\nM,2,200\nM,3,600\nF,1,300\nF,2,400\nF,3,300\n")
    policy.write_text(RATIO)
    return data, policy


def run(capsys, command, files, *flags):
    status = main([command, str(files[0]), "--policy", str(files[1]), *flags])
    return status, "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("cutoff", "status", "verdict", "value"), [("2", 0, "within", 0.875), ("3", 1, "breached", 0.5)]
)
def test_check_gates_on_the_decision(files, capsys, cutoff, status, verdict, value):
    found, out = run(capsys, "check", files, *SCORES, "--cutoff", cutoff, "--format", "json")

    check = json.loads(out)
    [guardrail] = check["guardrails"]
    assert (found, check["analysis"]) == (status, f"Selection at a score of {cutoff} or higher")
    assert [guardrail[key] for key in ("name", "verdict", "value")] == ["rates", verdict, value]
    assert guardrail["interval"][0] < value < guardrail["interval"][1]


def test_a_template_that_cannot_be_assessed_does_not_pass(files, capsys):
    assert main(["policy", "hiring"]) == 0
    files[1].write_text(capsys.readouterr().out, encoding="utf-8")

    status, out = run(capsys, "check", files, *SCORES, "--cutoff", "2")

    assert status == 1
    assert "It cannot be assessed. No true outcome is known." in out


def test_feasibility_exits_0_either_way(files, capsys):
    status, out = run(capsys, "feasibility", files, *SCORES, "--at", "2.5")
    assert status == 0
    assert "Of the 3 cutoffs searched, 2 meet every guardrail." in out
    assert "That is 900 of 2,000" in out

    files[1].write_text(RATIO.replace("0.8", "0.9"))
    status, out = run(capsys, "feasibility", files, *SCORES, "--hold", "male=3", "--format", "json")
    found = json.loads(out)
    assert (status, found["feasible"], found["searched"]) == (0, False, 3)
    assert found["conflicts"] == [["rates"]]
    assert "2000e-2(l)" in found["caution"]


@pytest.mark.parametrize(
    ("policy", "flags", "message"),
    [
        ("guardrails: []", SCORES, "policy.yaml: The policy has no guardrails"),
        (RATIO.replace("selection_rate", "recall"), SCORES, "“rates” needs true outcomes"),
        (RATIO.replace("0.8", "0.8, groups: age"), SCORES, "names “age”, but the tables are: sex"),
        (RATIO, ["--sex", "Sex", "--outcome", "Score", "--favorable", "3"], "the score column"),
        (RATIO, [*SCORES, "--hold", "Male"], "CATEGORY=X"),
        (RATIO, [*SCORES, "--hold", "Male=1", "--hold", "Female=2"], "Hold one category"),
        (RATIO, [*SCORES, "--at", "nan"], "finite number"),
    ],
)
def test_an_unusable_search_exits_2_with_the_cause(files, capsys, policy, flags, message):
    files[1].write_text(policy)

    status, out = run(capsys, "feasibility", files, *flags)

    assert status == 2
    assert message in out


def test_the_librarys_answers_can_fail_an_assertion(files):
    policy = {"guardrails": [{"name": "rates", "metric": "selection_rate", "ratio_at_least": 0.9}]}
    options = {"sex": "Sex", "score": "Score", "count": "People"}

    assert evenhand.check(files[0], policy=files[1], cutoff=2, **options)
    assert not evenhand.check(files[0], policy=policy, cutoff=2, **options)
    assert not evenhand.feasibility(files[0], policy=policy, hold={"Male": 3}, **options)
    assert "<img" in evenhand.feasibility(files[0], policy=policy, **options)._repr_html_()
