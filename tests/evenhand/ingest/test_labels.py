import pytest

from evenhand.ingest.vocabulary import categories
from evenhand.law.audit_rules import audit_rules
from evenhand.spec import Spec
from tests.support.ingest import csv_text, people

RACE = Spec(race="race", outcome="hired", favorable=("yes",))
HISPANIC, BLACK, TWO = "Hispanic or Latino", "Black or African American", "Two or More Races"
NATIVE = "American Indian or Alaska Native"
PACIFIC = "Native Hawaiian or Other Pacific Islander"


def column(name, *labels):
    return csv_text([[name, "hired"], *([label, "yes"] for label in labels)])


def test_the_vocabulary_has_every_category_that_the_rule_requires():
    required = audit_rules().categories

    assert set(required.sex) <= set(categories("sex"))
    assert set(required.race_ethnicity) <= set(categories("race"))


@pytest.mark.parametrize(
    ("label", "category"),
    [
        ("American Indian or Alaskan Native", NATIVE),
        ("Native American or Alaska Native", NATIVE),
        ("White (Not Hispanic or Latino)", "White"),
        ("3-Asian (Not hispanic or Latino) (United States of America)", "Asian"),
        ("1-Hispanic or Latino (United States of America)", HISPANIC),
        ("8-I don't wish to answer. (United States of America)", None),
        ("NATIVE_HAWAIIAN_OR_OTHER_PACIFIC_ISLANDER", PACIFIC),
        ("Hispanic, Latinx or of Spanish Origin", HISPANIC),
        ("Middle Eastern or North African", "White"),
        ("African-American", BLACK),
        ("2 or more races", TWO),
        ("Select One", None),
        ("East Asian, South Asian", "Asian"),
        ("White; Middle Eastern or North African", "White"),
        ("Asian (Not Hispanic or Latino)\nWhite (Not Hispanic or Latino)", TWO),
        ("Indigenous, American Indian or Alaska Native, White or European", TWO),
        ("White or European, Hispanic, Latinx or of Spanish Origin", HISPANIC),
    ],
)
def test_well_known_race_labels_place_themselves(read, label, category):
    assert people(read(column("race", label), RACE), "race_ethnicity") == {category: 1}


@pytest.mark.parametrize(
    "label",
    [
        "1",
        "W",
        "NA",
        "None",
        "Other",
        "?",
        "Not Hispanic or Latino",
        "Asian/Pacific Islander",
        "White - Other (United Kingdom)",
        "White; Martian",
    ],
)
def test_any_other_race_label_needs_a_person(refusal, label):
    assert f"“{label}” (2)" in refusal(column("race", label, "White", label), RACE)


def test_all_unplaced_labels_of_all_columns_are_listed_at_once(refusal):
    message = refusal("sex,race,hired\n1,W,yes\n2,W,no\n2,B,hold\n", race="race")

    for listed in ("“2” (2), “1” (1)", "“W” (2), “B” (1)", "“hold” (1), “no” (1)"):
        assert listed in message


def test_a_mapping_takes_any_well_known_spelling_of_a_category(read):
    labels = {"RACE": {"1": "black", "w": "WHITE", "Asian": "Unknown"}}

    sample = read(column("race", "1.0", "W", "Asian", "1;W"), RACE, labels=labels)

    assert people(sample, "race_ethnicity") == {BLACK: 1, "White": 1, None: 1, TWO: 1}


def test_a_mistyped_category_is_refused(refusal):
    assert "“Whte” is not a category" in refusal(
        column("race", "W"), RACE, labels={"race": {"W": "Whte"}}
    )


def test_placements_record_each_label_and_who_placed_it(read):
    sample = read(column("sex", "M", "M", "2", ""), labels={"sex": {"2": "female"}})

    assert [(p.label, p.count, p.category, p.automatic) for p in sample.placements[:3]] == [
        ("M", 2, "Male", True),
        ("2", 1, "Female", False),
        ("(blank)", 1, "unknown", True),
    ]


def test_letter_case_does_not_split_a_group(read):
    sample = read(
        column("team", "Ops", "Ops", " ops ", "Café", "Cafe\u0301"), sex=None, groups=("team",)
    )

    assert people(sample, "team") == {"Ops": 3, "Café": 2}


def test_refusals_are_unknown_in_any_group_but_na_and_none_stay_text(read):
    data = column("region", "NA", "None", "Unknown", "Decline to state", "")

    assert people(read(data, sex=None, groups=("region",)), "region") == {
        "NA": 1,
        "None": 1,
        None: 3,
    }


def test_one_blank_does_not_drop_the_row_from_other_tables(read):
    sample = read("sex,race,hired\nFemale,,no\nFemale,Asian,yes\n", race="race")

    assert people(sample, "sex") == {"Female": 2}
    assert people(sample, "race_ethnicity") == {"Asian": 1, None: 1}


def test_non_binary_is_an_answer_and_empty_required_categories_are_listed(read):
    sample = read(column("sex", "F", "NON_BINARY"))

    assert people(sample, "sex") == {"Female": 1, "Non-binary": 1}
    assert sample.attributes[0].categories == ("Male", "Female")
    assert sample.attributes[0].extra == ("Non-binary",)


def test_mena_can_be_kept_apart(read):
    sample = read(column("race", "MENA", "White"), RACE, mena="separate")

    assert people(sample, "race_ethnicity") == {"Middle Eastern or North African": 1, "White": 1}
    assert sample.attributes[0].extra == ("Middle Eastern or North African",)


@pytest.mark.parametrize(
    ("answer", "race", "unanswered", "category"),
    [
        ("Yes", "White", "race", HISPANIC),
        ("Yes", "", "race", HISPANIC),
        ("No", "Asian", "unknown", "Asian"),
        ("No", "Asian;White", "race", TWO),
        ("No", "", "race", None),
        ("", "Asian", "race", "Asian"),
        ("Decline to state", "Asian", "unknown", None),
        ("", HISPANIC, "unknown", HISPANIC),
    ],
)
def test_a_two_question_form_follows_eeo_1(read, answer, race, unanswered, category):
    data = f"latino,race,hired\n{answer},{race},yes\n"

    sample = read(data, RACE, hispanic="latino", hispanic_unanswered=unanswered)

    assert people(sample, "race_ethnicity") == {category: 1}


def test_contradicting_answers_are_counted(read):
    data = (
        "latino,race,hired\nNo,Hispanic,yes\nYes,White (Not Hispanic or Latino),no\nYes,White,no\n"
    )

    assert "contradict each other: 2." in read(data, RACE, hispanic="latino").rows.notes[0]


def test_numbers_are_cut_into_bands_at_their_lower_edges(read):
    data = column("age", "39.9", "40", "54", "55", "", "n/a")

    sample = read(data, sex=None, groups=("age",), bands={"Age": (40, 55)})

    assert people(sample, "age") == {"Under 40": 1, "40 to under 55": 2, "55 and over": 1, None: 2}
    assert "not a number: 1." in sample.rows.notes[0]


@pytest.mark.parametrize("role", ["sex", "groups", "by", "outcome"])
@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("who", [f"Secret Person{n}" for n in range(20)]),
        ("who", ["secret@example.com", "secret2@example.com"]),
        ("Last name", ["Secret", "Secrets", "Secretive"]),
    ],
)
def test_a_column_that_identifies_people_is_never_listed(refusal, role, header, values):
    data = csv_text([["sex", "hired", header], *(["Male", "yes", value] for value in values)])

    message = refusal(data, **{role: (header,) if role == "groups" else header})

    assert "identify people" in message
    assert "secret" not in message.lower()


@pytest.mark.parametrize("header", ["Candidate", "Person : Full Name", "candidateName"])
def test_names_are_not_listed_when_people_have_several_rows(refusal, header):
    data = column(header, *["Ann Lee", "Bo Diaz", "Cy Park"] * 4)

    for role in ({"sex": header}, {"groups": (header,)}, {"where": {header: ("x",)}}):
        assert "Ann" not in refusal(data, Spec(outcome="hired", favorable=("yes",)), **role)


def test_a_column_called_applicant_may_hold_kinds(read):
    data = column("Applicant", "Internal", "External", "External")

    sample = read(data, sex=None, groups=("Applicant",))

    assert people(sample, "Applicant") == {"Internal": 1, "External": 2}


def test_a_person_in_place_of_the_header_is_not_listed(refusal):
    message = refusal("Ann Lee,85,Hired\nBo Diaz,80,Rejected\n")

    assert "first row looks like data" in message
    assert "Ann" not in message
