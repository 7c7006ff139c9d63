"""A made-up audit that adds up, and one slip of each kind that real audits have."""

import json

import pytest

from evenhand.analysis.published import check_published
from evenhand.errors import InputError
from evenhand_site.cli.main import main

CLEAN = """\
sex,race_ethnicity,applicants,selected,published_rate,published_impact_ratio
Male,,1100,520,0.473,1.00
Female,,910,380,0.418,0.88
,White,1200,570,0.475,1.00
,Asian,700,290,0.414,0.87
,Two or More Races,10,6,0.600,
Male,White,700,350,0.500,1.00
Male,Asian,300,130,0.433,0.87
Female,White,500,220,0.440,0.88
Female,Asian,400,160,0.400,0.80
"""


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "audit.csv"
        path.write_text(text)
        return path

    return save


def without_selected(text):
    rows = [line.split(",") for line in text.splitlines()]
    return "\n".join(",".join(row[:3] + row[4:]) for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        without_selected(CLEAN),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace("1.00", "1").replace("0.500", "0.5"),
        CLEAN.replace("0.473", "47.3%").replace("1100", '"1,100"').replace("0.600,", "0.600,N/A"),
        CLEAN + "Unknown,,50,45,0.9,\n",
    ],
)
def test_a_table_that_adds_up_has_no_discrepancy(saved, text):
    check = check_published(saved(text))

    assert check.discrepancies == ()
    assert check.reproduces
    assert check.rows[0].applicants == 1_100


@pytest.mark.parametrize(
    ("right", "wrong", "expected"),
    [
        ("0.418,0.88", "0.418,0.86", [("ratio", "Female")]),
        ("0.418,0.88", "0.418,1", [("ratio", "Female")]),
        ("0.418,0.88", "0.417,0.88", [("rate", "Female")]),
        ("0.418,0.88", "0.418,", [("omission", "Female")]),
        ("6,0.600", "6,", [("omission", "Two or More Races")]),
        ("10,6,0.600", "10,11,1.0", [("count", "Two or More Races")]),
        ("10,6,0.600", "0,0,0", [("rate", "Two or More Races")]),
        ("400,160,0.400", "400,159,0.398", [("total", "Asian"), ("benchmark", "Female / Asian")]),
        ("Asian,700,290,0.414", "Asian,600,249,0.415", [("total", "Asian")]),
        ("300,130", "300,180", [("total", "Male"), ("total", "Asian"), ("rate", "Male / Asian")]),
    ],
)
def test_each_slip_is_found(saved, right, wrong, expected):
    found = check_published(saved(CLEAN.replace(right, wrong))).discrepancies
    assert [(one.kind, one.category) for one in found] == expected


def test_the_count_that_the_other_tables_imply_is_named(saved):
    found = check_published(saved(CLEAN.replace("300,130", "300,180"))).discrepancies
    assert "would agree with 130 for Male / Asian" in found[1].message


def test_slips_are_found_from_rates_alone(saved):
    text = without_selected(CLEAN).replace("0.414,0.87", "0.414,0.85").replace("0.600", "0.650")
    text = text.replace("Female,Asian,400,0.400,0.80", "Female,Asian,300,0.433,0.87")

    assert [(one.kind, one.row) for one in check_published(saved(text)).discrepancies] == [
        ("ratio", 5),
        ("rate", 6),
        ("repeat", 10),
    ]


def test_a_small_category_cannot_be_both_the_reference_and_left_out(saved):
    text = CLEAN.replace("0.475,1.00", "0.475,0.79").replace("0.414,0.87", "0.414,0.69")
    text = text.replace("0.600,", "0.600,1.00") + "Male,Two or More Races,5,3,0.600,\n"

    assert [one.kind for one in check_published(saved(text)).discrepancies] == ["reference"]


def test_rates_printed_alike_may_have_different_ratios(saved):
    text = "sex,applicants,rate,ratio\nMale,5000,0.20,0.98\nFemale,4000,0.20,1.00\n"
    assert check_published(saved(text)).reproduces


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN.replace("applicants", "size"), "no column “applicants”"),
        (CLEAN.replace("1100", "11o0"), "“11o0” in row 2"),
        (CLEAN.replace("1100", "-5"), "“-5” in row 2"),
        (CLEAN.replace("1100", "1100.5"), "whole number of people in row 2"),
        (CLEAN + ",,5,1,0.2,0.4\n", "Row 11 .* names no sex or race"),
        (CLEAN + "male,,5,1,0.2,0.4\n", "Rows 2 and 11"),
        ("sex,applicants,rate,ratio\nMale,5,,\n", "no rate or ratio"),
        (CLEAN + "Male,,5,1,0.2,0.4\n" * 1_000, "more than 1,000 rows"),
    ],
    ids=range(8),
)
def test_an_unusable_table_is_refused_with_its_cause(saved, text, words):
    with pytest.raises(InputError, match=words):
        check_published(saved(text))


def test_the_command_exits_1_on_a_discrepancy(saved, capsys):
    assert main(["check-table", str(saved(CLEAN)), "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["reproduces"]
    assert main(["check-table", str(saved(CLEAN.replace("0.418,0.88", "0.418,0.86")))]) == 1
    assert "Female (row 3): 0.4176 divided by 0.4727 (Male) is 0.883" in capsys.readouterr().out
