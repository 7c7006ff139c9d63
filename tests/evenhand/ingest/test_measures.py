import polars as pl
import pytest

from evenhand.spec import Layout, Spec
from tests.support.ingest import SCORING, counted, csv_text, people, workbook


def table(name, *values, delimiter=","):
    return csv_text([["sex", name], *(["Male", value] for value in values)], delimiter=delimiter)


@pytest.mark.parametrize(
    ("values", "favorable"),
    [(("Y", "y ", "N"), "Y"), (("1.0", "1", "0.0"), "1"), (("2", "2", "1"), "2.0")],
)
def test_the_one_other_value_is_unfavorable(read, values, favorable):
    sample = read(table("hired", *values), favorable=(favorable,))

    assert people(sample, "outcome") == {True: 2, False: 1}


@pytest.mark.parametrize("unfavorable", [(), ("reject",)])
def test_a_third_outcome_must_be_named(refusal, unfavorable):
    data = table("hired", "hire", "hold", "reject")

    assert "“hold” (1)" in refusal(data, favorable=("hire",), unfavorable=unfavorable)


def test_a_favorable_value_that_never_occurs_is_not_nobody_selected(read, refusal):
    data = table("hired", "no", "no")

    assert "No row has a favorable value" in refusal(data)
    assert people(read(data, unfavorable=("no",)), "outcome") == {False: 2}


def test_blank_and_withdrawn_outcomes_are_excluded_by_name(read):
    data = table("hired", "yes", "no", "", "Withdrawn", "withdrawn")

    rows = read(data, unfavorable=("no",), not_assessed=("WITHDRAWN",)).rows

    assert (rows.read, rows.assessed) == (5, 2)
    assert counted(rows.excluded) == {"no outcome": 1, "outcome is “withdrawn”": 2}


def test_a_person_with_one_of_two_measures_is_assessed(read):
    sample = read("sex,hired,score\nMale,yes,\nMale,,2\nMale,,\nMale,no,3\n", score="score")

    assert people(sample, "outcome", "score") == {(True, None): 1, (None, 2): 1, (False, 3): 1}
    assert counted(sample.gaps["score"]) == {"no score": 1}
    assert counted(sample.gaps["outcome"]) == counted(sample.rows.excluded) == {"no outcome": 1}


def test_a_blank_true_outcome_excludes_nobody(read):
    data = "sex,hired,good\nMale,yes,1\nMale,no,0\nMale,no,\n"

    sample = read(data, truth="good", truth_favorable=("0",))

    assert people(sample, "outcome", "truth") == {
        (True, False): 1,
        (False, True): 1,
        (False, None): 1,
    }
    assert counted(sample.gaps["truth"]) == {"no true outcome": 1}


def test_scores_that_are_not_numbers_are_disclosed(read):
    sample = read(table("score", 1, 2, "NaN", 4, 5, "inf", "n/a", "", "#DIV/0!"), SCORING)

    assert sorted(people(sample, "score")) == [1, 2, 4, 5]
    assert counted(sample.rows.excluded) == {"score is not a number": 3, "no score": 2}


def test_people_of_unknown_sex_keep_their_scores(read):
    sample = read("sex,score\nMale,1\nFemale,2\n,5\nUnknown,6\n", SCORING)

    assert sorted(people(sample, "score")) == [1, 2, 5, 6]


def test_a_column_of_text_is_not_a_score(refusal):
    assert "more text than numbers, starting in row 2" in refusal(
        table("score", "A", "B", 1), SCORING
    )


@pytest.mark.parametrize(
    ("written", "delimiter", "values"),
    [
        (["12,5", "1,234", "1.234,5", "2.000"], ";", [1.234, 12.5, 1234.5, 2000]),
        (["12.5", "1,234", "1,234,567"], ",", [12.5, 1234, 1234567]),
        (["92.808", "89"], ",", [89, 92.808]),
        (["0.125", "1.234"], ";", [0.125, 1.234]),
        (["85%", "7.5 %", "90"], ",", [7.5, 85, 90]),
        ([" 1e2 ", "−3", "４２", "1 234,5"], ";", [-3, 42, 100, 1234.5]),
    ],
)
def test_numbers_are_read_as_their_column_bears_out(read, written, delimiter, values):
    assert (
        sorted(people(read(table("score", *written, delimiter=delimiter), SCORING), "score"))
        == values
    )


@pytest.mark.parametrize(("mark", "delimiter"), [(",", ","), (",", ";"), (".", ";")])
def test_a_mark_that_could_be_decimal_or_thousands_is_never_guessed(read, refusal, mark, delimiter):
    data = table("score", "7", f"1{mark}234", delimiter=delimiter)
    other = ",.".replace(mark, "")

    assert f"“1{mark}234” in row 3, which could mean 1.234 or 1234" in refusal(data, SCORING)
    assert 1.234 in people(read(data, SCORING, layout=Layout(decimal=mark)), "score")
    assert 1234 in people(read(data, SCORING, layout=Layout(decimal=other)), "score")


def test_percentages_mixed_with_fractions_are_named(refusal):
    assert "percentages (row 2) with fractions (row 3)" in refusal(
        table("score", "85%", "0.9"), SCORING
    )


def test_classes_follow_the_order_of_the_tiers(read, refusal):
    data, spec = table("tier", "low", "High", "HIGH", ""), Spec(sex="sex", class_column="tier")

    sample = read(data, spec, tiers=("Low", "Medium", "High"))

    assert list(sample.cells["class"].dtype.categories) == ["Low", "Medium", "High"]
    assert people(sample, "class") == {"Low": 1, "High": 2}
    assert "“low” (1)" in refusal(data, spec, tiers=("Medium", "High"))


def test_stages_are_placed_mapped_or_excluded(read):
    spec = Spec(sex="sex", stage="stage", stages=("Screen", "Offer"), not_assessed=("Lead",))

    sample = read(
        table("stage", "offer", "Phone", "Lead"), spec, labels={"stage": {"Phone": "screen"}}
    )

    assert people(sample, "stage") == {"Screen": 1, "Offer": 1}
    assert counted(sample.rows.excluded) == {"stage is “lead”": 1}


def test_a_table_of_counts_is_accounted_for_in_people(read):
    data = 'sex,hired,n\nMale,yes,"1,200"\nM,no,5\nM,no,5\nF,yes,0\nF,,7\nTotal,,1217\n'

    sample = read(data, count="n")

    assert people(sample, "sex", "outcome") == {("Male", True): 1200, ("Male", False): 10}
    assert (sample.rows.read, counted(sample.rows.excluded)) == (1217, {"no outcome": 7})


@pytest.mark.parametrize("count", ["<5", "", "-1", "2.5", "1e30"])
def test_an_unusable_count_is_named(refusal, count):
    assert "in row 3" in refusal(f"sex,hired,n\nMale,yes,4\nMale,no,{count}\n", count="n")


def test_a_subtotal_in_a_table_of_counts_is_never_counted_twice(refusal):
    assert "Row 3 " in refusal("job,sex,hired,n\nA,Male,yes,4\nTotal,Male,yes,4\n", count="n")
    assert "“Total” (4)" in refusal(
        "sex,job,hired,n\nMale,A,yes,4\nMale,Total,yes,4\n", count="n", by="job"
    )


def test_a_stored_number_never_becomes_a_thousand_times_larger(read, refusal):
    frame = pl.DataFrame({"sex": ["Male"], "score": [1.234]})
    mixed = workbook(A=[["sex", "score"], ["Male", 1.234], ["Male", "2,5"]])

    assert people(read(frame, SCORING, layout=Layout(decimal=",")), "score") == {1.234: 1}
    assert "could mean 1.234 or 1234" in refusal(mixed, SCORING)


def test_a_saved_decimal_mark_that_this_file_contradicts_is_named(refusal):
    message = refusal(table("score", "12.5", "1.234"), SCORING, layout=Layout(decimal=","))

    assert "go against the decimal mark" in message


@pytest.mark.parametrize("margin", ["Total", "All", "All jobs", "Overall", "Sales Total"])
def test_a_table_of_counts_never_counts_its_margins_as_people(read, refusal, margin):
    counts = [("Cook", 2), ("All other", 3), (margin, 5)]
    rows = [[2026, "All", job, "Male", "yes", n] for job, n in counts]
    data = csv_text([["year", "site", "job", "sex", "hired", "n"], *rows])

    assert "Row 4 of applicants.csv seems to add up other rows" in refusal(data, count="n")
    assert f"“{margin}” (5)" in refusal(data, count="n", by="job")
    assert f"“{margin}” (5)" in refusal(data, count="n", groups=("job",))
    assert read(data, count="n", where={"job": ("Cook", "All other")}).rows.assessed == 5
