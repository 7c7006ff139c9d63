"""What a person answers for each label is where the engine puts it."""

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from audits.mappings import survey_spec, without_orphans
from audits.placing import UNRANKED, labeled_columns, placed
from evenhand.engine import run_audit
from evenhand.errors import InputError
from evenhand.ingest.survey import survey
from evenhand.spec import Spec

RACES = ["White", "East Asian", "East Asian; White", "Middle Eastern or North African", "W"]
STEPS = ["Applied", "Screen", "Phone screen", "Offer", "Withdrew"]
PEOPLE = pl.DataFrame({"race": RACES, "step": STEPS, "score": [1, 2, 3, 4, 5]})
SCORED = Spec(race="race", score="score")


def asked(spec):
    found = survey(PEOPLE, survey_spec(spec, joined=False))
    return {column.role: column for column in labeled_columns(found, spec)}


def preset(column):
    return {label.text: label.answer for label in column.labels}


def answer(spec, **answers):
    answers = {"race": {"W": "White"}, **answers}
    columns = asked(spec).items()
    return placed(spec, [(each, preset(each) | answers.get(role, {})) for role, each in columns])


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.fixed_dictionaries(
        dict.fromkeys(RACES, st.sampled_from(["White", "Asian", "Hispanic or Latino", "unknown"]))
    ),
    st.sampled_from(["white", "separate"]),
)
def test_any_answers_reach_the_engine_and_come_back_unchanged(answers, mena):
    spec = answer(replace(SCORED, mena=mena), race=answers)

    assert {each.label: each.category for each in run_audit(PEOPLE, spec).placements} == answers
    assert preset(asked(spec)["race"]) == answers


def test_a_code_has_a_proposal_but_no_answer():
    [code] = (label for label in asked(SCORED)["race"].labels if label.text == "W")

    assert (code.answer, code.proposal) == (None, "White")


def test_accepting_the_vocabulary_leaves_the_mena_call_free():
    spec = replace(answer(SCORED), mena="separate")

    assert spec.labels == {"race": {"W": "White"}}
    assert preset(asked(spec)["race"])[RACES[3]] == RACES[3]


def test_stages_are_ordered_merged_and_left_out_by_their_answers():
    answers = dict(zip(STEPS, ["1", "2", "2", "3", "not assessed"], strict=True))

    spec = answer(Spec(race="race", stage="step"), stage=answers)

    assert (spec.stages, spec.not_assessed) == (("Applied", "Phone screen", "Offer"), ("Withdrew",))
    assert spec.labels["step"] == {"Screen": "Phone screen"}
    assert preset(asked(spec)["stage"]) == answers
    assert run_audit(PEOPLE, spec).rows.assessed == 4


def test_a_saved_stage_at_which_nobody_stopped_keeps_its_place():
    spec = Spec(race="race", stage="step", stages=("Applied", "Test", "Offer"))

    answers = preset(asked(spec)["stage"])

    assert (answers["Test"], answers["Offer"], answers["Screen"]) == ("2", "3", None)


def test_classes_are_all_ranked_or_none():
    spec = Spec(race="race", class_column="step")
    assert set(preset(asked(spec)["class"]).values()) == {UNRANKED}

    with pytest.raises(InputError, match="Rank every class"):
        answer(spec, **{"class": {"Offer": "1"}})


def test_the_favorable_value_of_one_column_never_passes_to_another():
    hired = Spec(race="race", outcome="hired", favorable=("1",), unfavorable=("0",))

    assert without_orphans(hired, replace(hired, outcome="flagged")).favorable == ()
    assert without_orphans(hired, replace(hired, outcome="HIRED")).favorable == ("1",)
