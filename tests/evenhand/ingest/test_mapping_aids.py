import io

import msgspec
import openpyxl
import pytest

from evenhand.errors import InputError
from evenhand.ingest.preview import preview
from evenhand.ingest.problems import ProblemRow, problem_rows, write_problem_rows
from evenhand.ingest.request import data_request
from evenhand.ingest.survey import Survey, survey
from evenhand.spec import Layout, Spec
from tests.support.ingest import SCORING, workbook

EXPORT = """Candidates;;;;;;;;

Candidate ID;Name;Job Requisition;Applied On;rcf3320;Race/Ethnicity;Veteran Status;Decision;Score
1;Ada Example;Cook;2026-01-05;Female;Asian;No;Advance;7,5
2;Bo Example;Cook;2026-01-06;Male;W;No;Reject;3
3;Cy Example;Driver;2026-01-06;;W;Yes;Hold
"""
WHOLE_EXPORT = EXPORT.replace("Hold", "Hold;1")


def test_a_preview_shows_the_layout_the_rows_and_likely_columns(save):
    seen = preview(save(EXPORT), Layout())

    assert seen.layout == Layout(header_row=3, delimiter=";")
    assert seen.row_numbers == (4, 5, 6)
    assert seen.rows[0][:3] == ("1", "Ada Example", "Cook")
    assert seen.suggested == {
        "id": "Candidate ID",
        "by": "Job Requisition",
        "date_column": "Applied On",
        "sex": "rcf3320",
        "race": "Race/Ethnicity",
        "outcome": "Decision",
        "score": "Score",
    }


def test_a_preview_tells_the_hispanic_question_from_race(save):
    data = "Ethnicity,Race\nNot Hispanic or Latino,White\nHispanic or Latino,Asian\n"

    assert preview(save(data)).suggested == {"hispanic": "Ethnicity", "race": "Race"}


def test_a_preview_offers_the_sheets_of_a_workbook(save):
    path = save(workbook(Old=[["a", "b"]], Data=[["sex", "n"], *(["Male", n] for n in range(500))]))

    undecided, chosen = preview(path), preview(path, Layout(sheet="Data"))

    assert (undecided.needs_sheet, undecided.sheets) == (True, ("Old", "Data"))
    assert (chosen.needs_sheet, chosen.columns, len(chosen.rows)) == (False, ("sex", "n"), 10)


def test_a_preview_of_a_bare_header_says_so(save):
    with pytest.raises(InputError, match="no rows of data"):
        preview(save("sex,hired\n"))


def test_a_survey_lists_unplaced_labels_and_proposes_no_outcome(save):
    spec = Spec(sex="rcf3320", race="Race/Ethnicity", outcome="Decision")

    found = survey(save(WHOLE_EXPORT), spec)

    sex, race, outcome = found.columns
    assert sex.blank == 1
    assert [(v.label, v.count, v.category, v.proposal) for v in race.values] == [
        ("W", 2, None, "White"),
        ("Asian", 1, "Asian", None),
    ]
    assert {(value.category, value.proposal) for value in outcome.values} == {(None, None)}
    assert found.unplaced == 4
    assert msgspec.json.decode(msgspec.json.encode(found), type=Survey) == found


def test_a_survey_lists_a_filters_values_unless_they_are_people(save):
    spec = Spec(sex="rcf3320", where={"Job Requisition": ("cook",), "Name": ()})

    found = survey(save(WHOLE_EXPORT), spec)

    _, job, name = found.columns
    assert (found.read, found.in_scope) == (3, 2)
    assert [(v.label, v.count, v.category) for v in job.values] == [
        ("Cook", 2, "kept"),
        ("Driver", 1, "left out"),
    ]
    assert (name.withheld, name.values) == (True, ())


def test_problem_rows_give_the_file_the_number_and_the_reason(save):
    scores = save("Title\nid,score\n1,5\n2,\n3,6\n1,4\n", "scores.csv")
    people = save("id,sex\n1,Male\n\n2,Male\n8,Female\n", "people.csv")
    spec = msgspec.structs.replace(SCORING, id="id", repeats="first")

    assert list(problem_rows(scores, spec, join=people)) == [
        ("scores.csv", 1, "skipped: title row"),
        ("scores.csv", 4, "excluded: no score"),
        ("scores.csv", 5, "unmatched: not in people.csv"),
        ("scores.csv", 5, "unknown: sex"),
        ("scores.csv", 6, "excluded: repeat application (the first was kept)"),
        ("people.csv", 3, "skipped: empty row"),
        ("people.csv", 5, "unmatched: not in scores.csv"),
    ]


def test_equal_problem_rows_are_each_listed(save):
    listed = problem_rows(save("sex,score\nMale,\nMale,\nMale,1\n"), SCORING)

    assert [problem.row for problem in listed] == [2, 3]


def test_a_files_name_stays_text_in_the_list():
    out = io.StringIO()

    write_problem_rows([ProblemRow("=cmd.csv", 2, "excluded: no score")], out)

    assert out.getvalue() == "file,row,reason\r\n'=cmd.csv,2,excluded: no score\r\n"


def test_a_filled_in_data_request_maps_by_itself(save):
    book = openpyxl.load_workbook(io.BytesIO(data_request()))
    book["Applicants"].append(
        ["01", "7", "2026-01-05", "Cook", "NYC", "Female", "Asian", "No", 3, "Pass"]
    )
    out = io.BytesIO()
    book.save(out)

    assert preview(save(out.getvalue()), Layout(sheet="Applicants")).suggested == {
        "id": "application_id",
        "date_column": "applied_on",
        "by": "job",
        "sex": "sex",
        "race": "race_ethnicity",
        "hispanic": "hispanic",
        "score": "score",
        "outcome": "outcome",
    }
