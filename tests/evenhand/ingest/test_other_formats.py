import gzip
import hashlib
import io
import zipfile
from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest
import xlsxwriter

from evenhand.ingest.formats import json_lines, text_stream
from evenhand.ingest.formats import workbook as workbook_reader
from evenhand.ingest.reduce import read_sample
from evenhand.ingest.source import DataFile
from evenhand.spec import Layout
from tests.support.ingest import SCORING, SELECTION, content, counted, people, workbook

ROWS = [["sex", "hired"], ["Male", "yes"], ["Female", "no"]]
TEXT = "sex,hired\nMale,yes\nFemale,no\n"


def archive():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as packed:
        packed.writestr("applicants.csv", TEXT)
    return out.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\n \n,,\n", "is empty"),
        (b"sex,hired\n", "no rows of data"),
        (b"%PDF-1.7\n", "is a PDF"),
        (b"\x89PNG\r\n\x1a\n", "is an image"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old (.xls) or password-protected"),
        (b"<html><table>", "web page"),
        (bytes(1000), "is not text"),
        (archive(), "ZIP archive"),
        (workbook(A=[]), "is empty"),
        (workbook(A=ROWS[:1]), "no rows of data"),
        (workbook(A=ROWS)[:-100], "damaged"),
        (gzip.compress(TEXT.encode())[:-9], "cut short"),
        (gzip.compress(workbook(A=ROWS)), "Unpack it first"),
        (b"PAR1\x15\x00", "damaged"),
        (b'{"sex": "M", "hired": %b}' % (b"[" * 700 + b"]" * 700), "hundreds deep"),
        (b'[{"sex": "Male"}]', "Row 1 of applicants.csv is not one whole JSON object"),
        (b'{"sex": "Male"}\n\n{"sex": \n', "Row 3 of applicants.csv is not one whole JSON object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_gets_its_cause_named(refusal, data, cause):
    assert cause in refusal(data)


def test_a_missing_file_or_a_folder_is_named(refusal, tmp_path):
    assert "Cannot open absent.csv" in refusal(tmp_path / "absent.csv")
    assert "is a folder" in refusal(tmp_path)


def test_a_missing_column_gets_the_nearest_and_the_list(refusal):
    message = refusal(TEXT, outcome="hire")

    assert "Did you mean “hired”? The columns are “sex”, “hired”." in message


def test_a_file_without_a_header_does_not_have_its_first_person_quoted(refusal):
    message = refusal("Ada Example,Female,yes\nBo Example,Male,no\n")

    assert "first row looks like data" in message
    assert "Example" not in message


def test_columns_match_whatever_their_case_and_spacing(read):
    assert read(" SEX ,Was Hired\nMale,yes\n", outcome="was_hired").rows.assessed == 1


def test_the_fingerprint_is_that_of_the_bytes_received(save):
    data = gzip.compress(TEXT.encode())

    (file,) = read_sample(DataFile(save(data, "blob"), "export.gz"), SELECTION).files

    assert (file.name, file.size) == ("export.gz", len(data))
    assert file.sha256 == hashlib.sha256(data).hexdigest()


def test_changed_bytes_are_refused(save, refusal):
    assert "not the file that was received" in refusal(DataFile(save(TEXT), "a.csv", "0" * 64))


def test_progress_rises_to_one(save):
    fractions = []

    read_sample(save(TEXT), SELECTION, progress=fractions.append)

    assert fractions == sorted(fractions)
    assert 0 < fractions[0] < fractions[-1] == 1


def test_several_sheets_need_a_choice(read, refusal):
    data = workbook(Old=ROWS[:2], Empty=[], Data=ROWS)

    assert "several sheets with data: “Old”, “Data”" in refusal(data)
    assert "no sheet “Other”" in refusal(data, layout=Layout(sheet="Other"))
    assert read(data, layout=Layout(sheet="data")).rows.assessed == 2


def test_a_sheet_is_read_past_its_first_rows_and_numbered_as_in_excel(read, refusal):
    rows = [["sex", "hired", "day"]] + [["Male", "yes", date(2026, 1, 2)]] * 300

    assert read(workbook(4, A=rows), date_column="day").rows.last_date == date(2026, 1, 2)
    assert "row 306" in refusal(workbook(4, A=[*rows, ["Male", "no", "soon"]]), date_column="day")


def test_a_workbook_keeps_every_digit_of_a_score(read):
    scores = [0.1234567890123, 0.1234567890124, 1e-12]
    data = workbook(A=[["sex", "score"], *(["Male", score] for score in scores), ["Male", "n/a"]])

    assert set(people(read(data, SCORING), "score")) == set(scores)


def test_a_workbook_with_a_cache_is_converted_once(save, tmp_path, monkeypatch):
    data = workbook(A=[["Report"], [], *ROWS])
    file = DataFile(save(data), "a.xlsx", hashlib.sha256(data).hexdigest(), tmp_path / "cache")
    first = read_sample(file, SELECTION)
    monkeypatch.delattr(workbook_reader, "_load")

    again = read_sample(file, SELECTION)

    assert (content(again), again.rows, again.files) == (content(first), first.rows, first.files)


def test_json_lines_may_nest_objects_and_list_answers(read):
    text = (
        '{"gender": null, "race": [], "hired": false}\n\n'
        '{"gender": {"description": "Female"}, "race": ["Asian", "White"], "hired": true}\n'
    )

    sample = read(text, sex="gender.description", race="race", favorable=("True",))

    assert people(sample, "sex", "race_ethnicity", "outcome") == {
        ("Female", "Two or More Races", True): 1,
        (None, None, False): 1,
    }


def test_a_pandas_frame_may_hold_any_kind_of_column(read):
    frame = pd.DataFrame(
        {
            0: pd.Categorical(["Male", "Female", None, "Male"]),
            "hired": [True, False, True, np.nan],
            "level": [1, "1", 1.0, pd.NA],
            "score": pd.array([1.5, None, 3, 4], dtype="Float64"),
            "unused": [{"a": 1}, [1], object(), None],
            "day": pd.to_datetime(["2026-01-31 23:00"] * 4).tz_localize("America/New_York"),
        },
        index=pd.Index([7, 7, 8, 9], name="id"),
    )

    sample = read(
        frame,
        sex="0",
        favorable=("true",),
        groups=("level",),
        score="score",
        id="id",
        date_column="day",
    )

    assert people(sample, "sex", "outcome", "level", "score") == {
        ("Male", True, "1", 1.5): 1,
        ("Female", False, "1", None): 1,
        (None, True, "1", 3): 1,
        ("Male", None, None, 4): 1,
    }
    assert sample.rows.repeats.people == 3
    assert sample.rows.last_date == date(2026, 1, 31)
    assert sample.files[0].sha256 is None


def test_nan_in_a_polars_frame_is_no_score(read):
    frame = pl.DataFrame({"sex": ["Male"] * 3, "score": [1.0, float("nan"), float("inf")]})

    assert counted(read(frame, SCORING).rows.excluded) == {
        "no score": 1,
        "score is not a number": 1,
    }


def test_something_that_is_not_a_table_is_named(refusal):
    assert "Cannot read a list" in refusal([1, 2])


def test_a_sheet_of_notes_is_not_data(read):
    assert read(workbook(Notes=[["Read me"], ["Exported today"]], Data=ROWS)).rows.assessed == 2


def test_a_merged_cell_holds_for_every_row_it_spans_and_a_chart_is_not_data(read):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Data!$D$3:$D$5"})
        book.add_chartsheet().set_chart(chart)
        sheet = book.add_worksheet("Data")
        sheet.write_row("B2", ["sex", "hired", "n"])
        sheet.merge_range("B3:B4", "Female")
        sheet.write_column("C3", ["yes", "no", "no"])
        sheet.write_column("D3", [3, 4, 5])

    assert people(read(out.getvalue(), count="n"), "sex") == {"Female": 7, None: 5}


def merged_sheet(rows, *ranges):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for cells in ranges:
            sheet.merge_range(cells, "")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return out.getvalue()


def test_a_row_of_double_height_is_one_person(read):
    data = merged_sheet([*ROWS[:2], [], ROWS[2]], "A2:A3", "B2:B3")

    assert people(read(data), "sex") == {"Male": 1, "Female": 1}


def test_one_person_spread_over_merged_rows_is_not_two(refusal):
    rows = [["id", "sex", "race", "hired"], [1, "Male", "Asian", "yes"], [None, None, "White"]]

    assert "row 3 of applicants.csv are merged" in refusal(
        merged_sheet(rows, "A2:A3", "B2:B3", "D2:D3")
    )


def test_a_header_may_be_merged_over_two_rows(read):
    rows = [["id", "About", "job", "hired"], [None, "sex"], [1, "Male", "Cook", "yes"]]

    data = merged_sheet(rows, "A1:A2", "C1:C2", "D1:D2")

    assert people(read(data), "sex") == {"Male": 1}


def test_an_answer_held_in_an_object_is_never_read_as_blank(read, refusal):
    text = '{"sex": null, "hired": "no"}\n{"sex": {"label": "Male"}, "hired": "yes"}\n'
    plain = '{"sex": "Female", "hired": "no"}\n'

    assert "Did you mean “sex.label”?" in refusal(text)
    assert people(read(text + plain, sex="sex.label"), "sex") == {None: 1, "Male": 1, "Female": 1}


@pytest.mark.parametrize("odd", ["", "\n", '{"sex": ["Male"], "score": 0.5}\n'])
def test_flat_and_other_blocks_of_json_lines_agree(read, refusal, monkeypatch, odd):
    monkeypatch.setattr(text_stream, "HEAD_BYTES", 50)
    monkeypatch.setattr(json_lines, "_HEAD_BYTES", 50)
    monkeypatch.setattr(json_lines, "_BLOCK_BYTES", 100)
    flat = '{"sex": "Male", "score": 0.5}\n{"score": 1e-7}\r\n{"sex": "F", "score": "2"}\n' * 5
    text = flat + odd + flat

    assert people(read(text, SCORING), "sex", "score") == {
        ("Male", 0.5): 10 + ("Male" in odd),
        (None, 1e-7): 10,
        ("Female", 2): 10,
    }
    assert f"Row {31 + bool(odd)} of" in refusal(text + '{"sex": "F"},\n', SCORING)


def test_a_pandas_frame_may_hold_arrays_of_answers_and_long_floats(read):
    frame = pd.DataFrame(
        {
            "race": [np.array(["White", "Asian"]), np.array([])],
            "score": np.array([0.5, 2], np.longdouble),
        }
    )

    sample = read(frame, SCORING, sex=None, race="race")

    assert people(sample, "race_ethnicity", "score") == {
        ("Two or More Races", 0.5): 1,
        (None, 2): 1,
    }
