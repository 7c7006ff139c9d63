import pytest

from evenhand.provenance import JoinSummary, RepeatSummary
from tests.support.ingest import SCORING, counted, people

SCORES = "id,score\n1,10\n2.0,20\nA3,30\n4,40\n,50\n"
PEOPLE = "id,sex\n1,Male\n2,Female\n a3 ,Male\n9,Female\n,Male\n"
JOINED = {("Male", 10): 1, ("Female", 20): 1, ("Male", 30): 1, (None, 40): 1, (None, 50): 1}

APPLICATIONS = """id,job,day,sex,score
1,A,2026-03-01,Male,5
1,a,2026-01-01 15:00,Male,7
1,B,2026-01-01 09:00,Female,6
2,A,2026-01-01,Female,1
,A,2026-01-01,Male,2
,A,2026-01-01,Male,3
"""


def test_people_without_a_demographic_row_are_unknown(read):
    sample = read(SCORES, SCORING, id="id", join=PEOPLE)

    assert people(sample, "sex", "score") == JOINED
    assert sample.rows.join == JoinSummary(matched=3, unmatched=2, unused=2)
    assert [file.name for file in sample.files] == ["applicants.csv", "second.csv"]


def test_nobody_scored_is_lost_when_the_scores_are_the_second_file(read):
    sample = read(PEOPLE, SCORING, id="id", join=SCORES)

    assert people(sample, "sex", "score") == JOINED
    assert (sample.rows.read, counted(sample.rows.excluded)) == (7, {"no score": 2})


def test_the_key_may_have_another_name_in_the_second_file(read):
    sample = read(SCORES, SCORING, id="id", join_id="person", join=PEOPLE.replace("id", "person"))

    assert sample.rows.join.matched == 3


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (PEOPLE + "1,Male\n", "Rows 2 and 7 of second.csv have the same id"),
        ("id,sex\n7,Male\n", "No id in applicants.csv occurs in second.csv"),
        (PEOPLE + "004,Male\n", "row 5 of applicants.csv and row 7 of second.csv differ only in"),
        ("key,sex\n1,Male\n", "no column “id” in second.csv"),
    ],
)
def test_a_join_that_cannot_be_trusted_is_refused(refusal, second, cause):
    assert cause in refusal(SCORES, SCORING, id="id", join=second)


def test_one_person_may_have_many_rows_in_the_first_file(read):
    sample = read("id,score\n1,10\n1,20\n", SCORING, id="id", join=PEOPLE)

    assert people(sample, "sex") == {"Male": 2}


def test_repeats_are_counted_and_kept_by_default(read):
    rows = read(APPLICATIONS, SCORING, id="id").rows

    assert rows.assessed == 6
    assert rows.repeats == RepeatSummary(people=4, repeated_rows=2, conflicting_people=1)


@pytest.mark.parametrize(
    ("settings", "kept"),
    [
        ({"repeats": "first"}, [5]),
        ({"repeats": "last"}, [6]),
        ({"repeats": "first", "date_column": "day"}, [6]),
        ({"repeats": "last", "date_column": "day"}, [5]),
        ({"repeats": "best"}, [7]),
        ({"repeats": "best", "lower_is_better": True}, [5]),
        ({"repeats": "best", "repeats_within": "job"}, [6, 7]),
    ],
)
def test_the_rule_picks_one_row_for_each_person(read, settings, kept):
    sample = read(APPLICATIONS, SCORING, id="id", **settings)

    assert sorted(people(sample, "score")) == [1, 2, 3, *kept]
    reason = f"repeat application (the {settings['repeats']} was kept)"
    assert counted(sample.rows.excluded) == {reason: 3 - len(kept)}


def test_ids_are_text(read):
    assert read("id,sex,score\n007,Male,1\n7,Male,2\n", SCORING, id="id").rows.repeats.people == 2


def test_an_unlabeled_total_below_the_scores_is_named(refusal):
    message = refusal("id,score\n1,10\n2,20\n,30\n", SCORING, id="id", join=PEOPLE)

    assert "Row 4 of applicants.csv may be a totals row" in message


def test_identical_rows_are_repeats_only_if_they_share_an_id(read):
    data = "id,sex,score\n1,Male,5\n 1,Male,5\n2,Male,5\n3,Male,5\n"

    sample = read(data, SCORING, id="id", repeats="first")

    assert people(sample, "score") == {5: 3}
    assert sample.rows.repeats == RepeatSummary(people=3, repeated_rows=1, conflicting_people=0)


def test_ids_that_a_spreadsheet_rounded_are_named(refusal):
    data = "id,sex,score\n1,Male,1\n1.23457E+15,Male,2\n1.23457E+15,Female,4\n"

    assert "The id in row 3 of applicants.csv" in refusal(data, SCORING, id="id")


def test_a_repeated_demographic_row_never_doubles_a_score_whichever_file_is_first(read, refusal):
    scores, answers = "id,score\n1,10\n2,20\n", "id,job,sex\n1,A,Male\n2,A,Female\n1,B,Male\n"

    assert "other order" not in refusal(scores, SCORING, id="id", join=answers)
    assert "Rows 2 and 4 of applicants.csv" in refusal(answers, SCORING, id="id", join=scores)
    assert read(answers, SCORING, id="id", join=scores, repeats="first").rows.assessed == 2
    assert read(answers, SCORING, id="id", join=scores, repeats_within="job").rows.assessed == 3


@pytest.mark.parametrize(
    "ids", [("N/A", "N/A"), ("NULL", "null"), ("-", "-"), ("0035e00000AbCda", "0035e00000AbCdA")]
)
def test_two_people_are_not_taken_for_one(read, ids):
    text = "id,sex,score\n{},Male,1\n{},Female,2\nann,Female,3\nANN,Female,4\n".format(*ids)

    sample = read(text, SCORING, id="id", repeats="first")

    assert people(sample, "score") == {1: 1, 2: 1, 3: 1}
