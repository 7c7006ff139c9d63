from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand.errors import InputError
from evenhand.law.ai_act.answers import Answers
from evenhand.law.ai_act.classify import classify, next_questions
from evenhand.law.ai_act.duties import duty_groups
from evenhand.law.ai_act.outlines import outlines
from evenhand.law.ai_act.questions import gates, questionnaire, questions

TODAY = date(2027, 1, 2)
LEAVES = [id for id in questions() if id not in gates()]
# Most random systems would be prohibited or minimal, so the deeper branches are favored.
DEEP = [id for id in LEAVES if id.startswith(("6.3", "111", "25", "public", "I.", "gpai"))]
SEEDED = settings(derandomize=True, max_examples=300, deadline=None, database=None)
days = st.sampled_from([date(2025, 1, 1), date(2026, 9, 1), TODAY, date(2031, 1, 1)])


@st.composite
def systems(draw):
    yes = draw(st.sets(st.sampled_from(LEAVES), max_size=4))
    yes |= draw(st.sets(st.sampled_from(DEEP), max_size=5))
    yes |= draw(st.sets(st.sampled_from(["III.4.a", "III.7.b", "50.2"]), max_size=1))
    yes |= draw(st.sampled_from([{"ai_system", "eu_scope"}] * 8 + [{"eu_scope"}, set()]))
    roles = draw(st.sets(st.sampled_from(list(questionnaire().roles)), min_size=1, max_size=3))
    return Answers(roles=tuple(sorted(roles)), facts=dict.fromkeys(yes, True)).otherwise_no()


def outcome(result):
    owed = {(each.id, each.status, each.roles) for each in result.obligations}
    if result.tier == "prohibited":
        # One prohibition ends the questions, so a second may go unlisted.
        owed = {each for each in owed if not each[0].startswith("eu_ai_act.5.1.")}
    return result.tier, result.derogated, owed


def interview(system, on):
    answers, screens = Answers(roles=system.roles), []
    while screen := next_questions(classify(answers, on=on)):
        assert all(each.id not in answers.facts for each in screen.questions)
        screens.append([each.id for each in screen.questions])
        answers = answers.updated({id: system.facts[id] for id in screens[-1]})
    return classify(answers, on=on), screens


@SEEDED
@given(systems(), days, st.data())
def test_partial_answers_give_the_full_result_or_incomplete(system, on, data):
    yes = [id for id, answer in system.facts.items() if answer]
    withheld = data.draw(st.sets(st.sampled_from(list(questions())), max_size=6))
    withheld |= data.draw(st.sets(st.sampled_from(yes), max_size=2)) if yes else set()
    partial = classify(system.updated(dict.fromkeys(withheld)), on=on)
    full = classify(system, on=on)

    assert full.tier != "incomplete"
    assert partial.settled_tier in (None, full.tier)
    if partial.tier == "incomplete":
        assert partial.open_questions
        assert {each.id for each in partial.obligations} <= {each.id for each in full.obligations}
    else:
        assert outcome(partial) == outcome(full)


@settings(SEEDED, max_examples=120)
@given(systems(), days)
def test_answering_only_what_is_asked_reaches_the_full_result(system, on):
    assert outcome(interview(system, on)[0]) == outcome(classify(system, on=on))


def hiring_tool(*more):
    facts = dict.fromkeys(("ai_system", "eu_scope", "III.4.a", "profiling", *more), True)
    return Answers(roles=("deployer",), facts=facts).otherwise_no()


def test_an_employer_classifies_a_hiring_tool_in_five_short_screens():
    result, screens = interview(hiring_tool(), TODAY)

    assert result.tier == "high"
    assert len(screens) == 5
    assert max(map(len, screens)) <= 10
    assert screens[2:4] == [["III.4.a", "III.4.b"], ["profiling"]]


def test_questions_stop_once_the_system_is_prohibited():
    result, screens = interview(hiring_tool("5.1.f"), TODAY)

    assert result.tier == "prohibited"
    assert screens[-1] == ["5.1.f.exception", "50.3.exception"]


def test_an_open_duty_leaves_the_result_incomplete_with_its_tier_settled():
    result = classify(hiring_tool().updated({"public_body": None}), on=TODAY)

    assert (result.tier, result.settled_tier) == ("incomplete", "high")
    assert result.open_questions == ("public_body",)


def test_without_a_role_the_result_is_incomplete():
    result = classify(Answers(facts=hiring_tool().facts), on=TODAY)

    assert (result.tier, result.reasons[-1].id) == ("incomplete", "no_role")


def test_naming_an_area_but_no_use_in_it_is_not_minimal():
    facts = dict.fromkeys(("ai_system", "eu_scope", "area.employment"), True)
    result = classify(Answers(roles=("deployer",), facts=facts).otherwise_no(), on=TODAY)

    assert (result.tier, result.open_questions) == ("incomplete", ("III.4.a", "III.4.b"))


def test_changing_an_area_to_no_drops_the_answers_behind_it():
    answers = hiring_tool().updated({"area.employment": False})

    assert "III.4.a" not in answers.facts
    assert classify(answers, on=TODAY).tier == "minimal"


def test_an_unknown_answer_is_refused():
    with pytest.raises(InputError, match=r"no question 'III\.9'"):
        classify(Answers(facts={"III.9": True}), on=TODAY)


def test_ids_are_unique_and_every_document_has_a_duty():
    asked = [each.id for screen in questionnaire().screens for each in screen.questions]
    duties = [duty for group in duty_groups() for duty in group.duties]

    assert len(asked) == len(set(asked))
    assert len(duties) == len({duty.id for duty in duties})
    assert {duty.document for duty in duties} - {None} == set(outlines())
    for outline in outlines().values():
        assert len(outline.sections) == len({section.key for section in outline.sections})
