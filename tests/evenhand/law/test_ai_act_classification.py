from datetime import date, timedelta
from pathlib import Path

import msgspec
import pytest
import yaml

from evenhand.law.ai_act.answers import Answers
from evenhand.law.ai_act.classify import Classification, classify
from evenhand.law.ai_act.questions import questions

TODAY = date(2027, 1, 2)
BOTH = ("provider", "deployer")
CASES = yaml.safe_load((Path(__file__).parent / "ai_act_cases.yaml").read_bytes())


def result_for(*facts, roles=BOTH, on=TODAY, given=("ai_system", "eu_scope")):
    answers = Answers(roles=tuple(roles), facts=dict.fromkeys((*given, *facts), True))
    return classify(answers.otherwise_no(), on=on)


def duties(result):
    return {each.id.removeprefix("eu_ai_act."): each for each in result.obligations}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_scenarios_get_their_published_result(case):
    options = {name: case[name] for name in ("roles", "given") if name in case}
    result = result_for(*case["facts"], **options)

    articles = {each.article for each in result.obligations}
    assert (result.tier, result.derogated) == (case["tier"], case.get("derogated", False))
    assert case["cites"] in {reason.id for reason in result.reasons}
    assert articles >= set(case.get("owes", ()))
    assert articles.isdisjoint(case.get("spared", ()))
    exactly = {"prohibited": {"5"}, "out_of_scope": set(), "minimal": {"4"}}
    if result.derogated:
        assert set(duties(result)) == {"4", "6.4", "49.2"}
    elif result.tier in exactly:
        assert articles == exactly[result.tier]


@pytest.mark.parametrize(
    ("facts", "duty", "start"),
    [
        ((), "4", date(2025, 2, 2)),
        (("5.1.e",), "5.1.e", date(2025, 2, 2)),
        (("gpai",), "53.1.c", date(2025, 8, 2)),
        (("4a",), "4a", date(2026, 7, 27)),
        (("50.1",), "50.1", date(2026, 8, 2)),
        (("50.2",), "50.2", date(2026, 8, 2)),
        (("50.2", "111.4"), "50.2", date(2026, 12, 2)),
        (("5.1.ba",), "5.1.ba", date(2026, 12, 2)),
        (("5.1.bb",), "5.1.bb", date(2026, 12, 2)),
        (("gpai", "111.3"), "53.1.c", date(2027, 8, 2)),
        (("III.4.a",), "26.1", date(2027, 12, 2)),
        (("III.5.b",), "27", date(2027, 12, 2)),
        (("III.4.a", "6.3.a"), "6.4", date(2027, 12, 2)),
        (("III.5.d", "I.A"), "9", date(2027, 12, 2)),
        (("III.4.a", "111.2", "111.2.changed"), "9", date(2027, 12, 2)),
        (("I.A",), "9", date(2028, 8, 2)),
        (("III.4.a", "111.2", "public_body"), "26.1", date(2030, 8, 2)),
        (("III.5.a", "111.2"), "9", date(2030, 8, 2)),
        (("III.7.b", "111.2", "111.1"), "9", date(2030, 12, 31)),
    ],
)
def test_a_duty_is_upcoming_on_the_eve_of_its_date_and_applies_on_the_day(facts, duty, start):
    before = duties(result_for(*facts, on=start - timedelta(days=1)))[duty]
    after = duties(result_for(*facts, on=start))[duty]

    assert (before.applies_from, before.status, before.applies) == (start, "upcoming", False)
    assert (after.applies_from, after.status, after.applies) == (start, "applies", True)


def test_a_new_prohibition_sets_the_tier_only_from_its_date():
    before = result_for("5.1.ba", "50.2", on=date(2026, 12, 1))
    after = result_for("5.1.ba", "50.2", on=date(2026, 12, 2))

    assert (before.tier, after.tier) == ("limited", "prohibited")
    assert before.prohibited_from == after.prohibited_from == date(2026, 12, 2)


def test_an_unchanged_older_system_stays_high_risk_with_its_duties_waiting():
    result = result_for("III.4.a", "111.2", "50.1", on=date(2031, 1, 1))

    assert result.tier == "high"
    assert {id for id, each in duties(result).items() if each.applies} == {"4", "50.1"}
    assert duties(result)["26.1"].status == "on_change"


def test_neither_age_nor_an_open_license_lifts_a_prohibition():
    assert result_for("5.1.c", "111.2", "2.12").tier == "prohibited"


@pytest.mark.parametrize("point", [id for id in questions() if id.startswith(("III.", "5.1."))])
def test_every_listed_point_counts_unless_its_exception_holds(point):
    rule = point.removesuffix(".exception")
    tier = result_for(rule, point).tier

    if rule == point:
        assert tier == ("high" if rule.startswith("III") else "prohibited")
    else:
        assert tier == ("high" if rule in ("5.1.d", "5.1.f", "5.1.h") else "minimal")


def test_emotion_inference_for_safety_is_high_risk_and_must_be_disclosed():
    result = result_for("5.1.f", "5.1.f.exception")

    assert "50.3" in duties(result)
    assert next(each for each in result.reasons if each.id == "III.1.c").standing == "reading"


@pytest.mark.parametrize(
    "facts",
    [
        ("III.4.a", "6.3.d", "significant_risk"),
        ("III.6.e", "6.3.d"),
        ("I.A", "6.3.a"),
        ("I.A", "III.5.d", "6.3.a"),
    ],
)
def test_a_narrow_task_is_not_enough_for_the_derogation(facts):
    result = result_for(*facts)

    assert (result.tier, result.derogated) == ("high", False)


@pytest.mark.parametrize("exception", ["6.1a", "6.1c"])
@pytest.mark.parametrize("section", ["I.A", "I.B"])
def test_a_product_without_a_safety_assessment_is_not_high_risk(section, exception):
    assert result_for(section, exception).tier == "minimal"


@pytest.mark.parametrize(
    ("facts", "roles", "tier"),
    [
        (("2.12",), BOTH, "out_of_scope"),
        (("2.12", "50.1"), BOTH, "limited"),
        (("2.12", "III.4.a"), BOTH, "high"),
        (("2.12", "III.4.a", "6.3.a"), BOTH, "minimal"),
        (("2.10", "III.4.a"), ["deployer"], "out_of_scope"),
        (("2.10", "III.4.a"), BOTH, "high"),
        *(((id, "III.4.a"), BOTH, "out_of_scope") for id in ("2.4", "2.6", "2.8")),
    ],
)
def test_exclusions_reach_only_as_far_as_article_2_says(facts, roles, tier):
    assert result_for(*facts, roles=roles).tier == tier


@pytest.mark.parametrize(
    ("facts", "owed"),
    [
        (("III.4.a",), False),
        (("III.4.a", "public_body"), True),
        (("III.3.a", "public_service"), True),
        (("III.2", "public_body"), False),
        (("III.5.b", "6.3.d"), False),
    ],
)
def test_the_impact_assessment_falls_on_public_deployers_lenders_and_insurers(facts, owed):
    assert ("impact_assessment" in result_for(*facts, roles=["deployer"]).documents) == owed


@pytest.mark.parametrize(
    ("role", "articles"),
    [
        ("deployer", {"4", "26", "86"}),
        ("importer", {"23"}),
        ("distributor", {"24"}),
        ("authorized_representative", {"22"}),
    ],
)
def test_each_role_gets_only_its_own_duties(role, articles):
    assert {each.article for each in result_for("III.4.a", roles=[role]).obligations} == articles


@pytest.mark.parametrize(
    ("role", "facts", "becomes"),
    [
        ("distributor", ("III.4.a", "25.1.a"), True),
        ("deployer", ("III.4.a", "25.1.b"), True),
        ("product_manufacturer", ("I.A", "25.3"), True),
        ("deployer", ("50.1", "25.1.a"), False),
    ],
)
def test_taking_over_a_high_risk_system_makes_one_its_provider(role, facts, becomes):
    result = result_for(*facts, roles=[role])

    assert ("provider" in result.roles) == ("11" in duties(result)) == becomes


@pytest.mark.parametrize(
    ("fact", "expected"),
    [
        ("III.4.a", {"43.2", "49.1"}),
        ("III.1.a", {"43.1", "49.1"}),
        ("III.2", {"43.2", "49.5"}),
        ("I.A", {"43.3"}),
    ],
)
def test_assessment_and_registration_follow_the_kind_of_system(fact, expected):
    assert {id for id in duties(result_for(fact)) if id.startswith(("43", "49"))} == expected


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ((), "53.1.a 53.1.b 53.1.c 53.1.d 54"),
        (("53.2",), "53.1.c 53.1.d"),
        (("53.2", "51"), "53.1.a 53.1.b 53.1.c 53.1.d 54 52.1 55.1.a 55.1.b 55.1.c 55.1.d"),
    ],
)
def test_a_model_has_duties_without_any_system(facts, expected):
    result = result_for("gpai", "outside_eu", *facts, given=["eu_scope"])

    assert result.general_purpose_model
    assert set(duties(result)) == set(expected.split())


def test_a_provider_of_a_hiring_tool_owes_three_documents():
    expected = {"technical_documentation", "declaration", "monitoring_plan"}

    assert set(result_for("III.4.a").documents) == expected


def test_a_stored_result_reads_back_with_its_rules_and_date():
    result = result_for("III.5.b", "50.1")

    assert msgspec.json.decode(msgspec.json.encode(result), type=Classification) == result
    assert (result.as_of, bool(result.rules_version)) == (TODAY, True)
