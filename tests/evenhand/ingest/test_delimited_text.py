import codecs
import gzip

import pytest

from evenhand.ingest import limits
from evenhand.ingest.formats import text_stream
from evenhand.spec import Layout
from tests.support.ingest import SCORING, SELECTION, counted, people

pytestmark = pytest.mark.usefixtures("either_size")

HEADER = "id,sex,hired,note\n"
BODY = "1,Male,yes,a\n2,Male,no,b\n3,Female,yes,c\n" * 10
CLEAN = HEADER + BODY
EXPECTED = {("Male", True): 10, ("Male", False): 10, ("Female", True): 10}


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(CLEAN.replace(",", ";"), id="semicolons"),
        pytest.param(CLEAN.replace(",", "\t"), id="tabs"),
        pytest.param(CLEAN.replace(",", "|"), id="bars"),
        pytest.param("sep=:\n" + CLEAN.replace(",", ":"), id="Excel's hint"),
        pytest.param(CLEAN.replace(",", ", ").replace("Male", '"Male"'), id="spaces and quotes"),
        pytest.param(CLEAN.replace("\n", "\r\n"), id="Windows line ends"),
        pytest.param(CLEAN.replace("\n", "\r"), id="old Mac line ends"),
        pytest.param(CLEAN.replace("\n", "\r\r\n"), id="doubled returns"),
        pytest.param(CLEAN.rstrip(), id="no last line end"),
        pytest.param(CLEAN.replace("\n", ",\n"), id="a final delimiter"),
        pytest.param(HEADER + BODY.replace("\n", ",\n"), id="a final delimiter on rows only"),
        pytest.param(HEADER.replace("\n", ",\n") + BODY, id="a final delimiter on the header only"),
        pytest.param(CLEAN.replace(",b", ',"two\nlines, ""quoted"""'), id="line breaks in cells"),
        pytest.param(CLEAN.replace(",b", ",5'11\" tall"), id="inch marks"),
        pytest.param(CLEAN.replace(",b", ",w;x;y;z;;;"), id="another delimiter in cells"),
        pytest.param(codecs.BOM_UTF8 + CLEAN.encode(), id="UTF-8 with a mark"),
        pytest.param(CLEAN.encode("utf-16"), id="UTF-16"),
        pytest.param(CLEAN.encode("utf-16-be"), id="UTF-16 without a mark"),
        pytest.param(gzip.compress(CLEAN.encode("utf-16")), id="gzip"),
    ],
)
def test_a_file_reads_alike_however_it_was_saved(read, data):
    assert people(read(data), "sex", "outcome") == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    text = HEADER + BODY * 20 + "4,I don’t wish to answer,no,Montréal\n"

    sample = read(text.encode(encoding), groups=("note",))

    assert people(sample, "sex", "note")[None, "Montréal"] == 1


def test_an_encoding_can_be_given(read):
    data = (CLEAN + "4,Male,no,Łódź\n").encode("cp1250")

    assert "Łódź" in people(read(data, groups=("note",), layout=Layout(encoding="cp1250")), "note")


@pytest.mark.parametrize("encoding", ["utf-8", "klingon", "hex"])
def test_a_wrong_encoding_is_named(refusal, encoding):
    data = (CLEAN + "4,Male,no,é\n").encode("cp1252")

    assert "encoding" in refusal(data, layout=Layout(encoding=encoding))


def test_lines_that_are_not_people_are_skipped_and_counted(read):
    text = "Applicant report,,,\nRun on:,2026-01-05\n\n" + HEADER + BODY[:40] + ",,,\n   \n"
    text += "\ufeff" + HEADER.upper() + BODY[40:] + "Grand Total,,20,\n"

    sample = read(text)

    assert people(sample, "sex", "outcome") == EXPECTED
    assert sample.rows.read == 30
    assert counted(sample.rows.skipped_lines) == {
        "title row": 2,
        "empty row": 3,
        "repeated header": 1,
        "totals row": 1,
    }


@pytest.mark.parametrize(("row", "cells"), [("9,Male,yes", 3), ("9,Male,yes,a,b", 5), ("9", 1)])
def test_a_ragged_row_is_named_as_a_spreadsheet_numbers_it(refusal, row, cells):
    message = refusal("Title\n" + HEADER + '0,Male,no,"two\nlines"\n' + BODY + row + "\n" + BODY)

    assert f"Row 34 of applicants.csv has {cells} cell" in message
    assert "Male" not in message


def test_a_long_row_cannot_hide_behind_a_short_one(refusal):
    assert "Row 32 " in refusal(CLEAN + "9,Male,yes,a,b\n9,Male,yes\n" + BODY)


@pytest.mark.parametrize("later", ["", '9,Male,no,"closed"\n'])
def test_an_unclosed_quote_is_named(refusal, later):
    message = refusal(CLEAN + '9,Male,yes,"open\n' + BODY + later)

    assert "Row 32 of applicants.csv has a quotation mark" in message


@pytest.mark.parametrize("label", ["Total", "TOTALS:", "Total (3)", "Average", "Sales Total"])
def test_a_totals_row_is_not_a_person(read, label):
    sample = read(f"job,sex,score\nA,Male,1\nA,Male,2\nB,Female,4\n{label},,7\n", SCORING)

    assert sorted(people(sample, "score")) == [1, 2, 4]


def test_people_with_total_in_their_row_are_people(read):
    text = "name,sex,score\nTotal,Male,1\nTotal Rewards Lead,,2\nSumner,Female,3\nTotal,,6\n"

    assert sorted(people(read(text, SCORING), "score")) == [1, 2, 3]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("name,sex,score\nA,Male,1\nTotal,,2\nB,Female,4\n", 3),
        ("name,sex,score\nA,Male,1\nB,Male,2\nC,Female,4\n,,7\n", 5),
    ],
)
def test_a_row_that_may_be_a_total_or_a_person_is_named(refusal, text, row):
    assert f"Row {row} of applicants.csv may be a totals row" in refusal(text, SCORING)


def test_people_above_the_header_are_not_taken_for_titles(refusal):
    assert "Row 1 of applicants.csv looks like a person" in refusal("1,Male,yes,a\n" + CLEAN)


def test_the_header_row_can_be_given(read):
    sample = read("sex,hired,x,y\n" + CLEAN, layout=Layout(header_row=2))

    assert counted(sample.rows.skipped_lines) == {"title row": 1}


def test_twin_columns_are_one_if_they_agree(read):
    assert read("sex,hired,hired\nMale,yes,yes\nMale,no,no\n").rows.assessed == 2


def test_twin_columns_that_differ_need_a_choice(read, refusal):
    text = "sex,hired,hired\nMale,yes,yes\nMale,no,yes\n"

    assert "differ in row 3. Choose one of “hired (1)”, “hired (2)”" in refusal(text)
    assert people(read(text, SELECTION, outcome="hired (2)"), "outcome") == {True: 2}


def test_a_row_of_units_below_the_header_is_not_a_person(read):
    sample = read(HEADER + "-,,(y/n),[text]\n" + BODY)

    assert (sample.rows.read, counted(sample.rows.skipped_lines)) == (30, {"row of units": 1})


@pytest.mark.parametrize("note", ["c€b ü", "µ№µ", "栗Ж™", "é😀"])
def test_odd_looking_utf_8_is_still_utf_8(read, note):
    assert note in people(read(f'{CLEAN}4,Male,no,"{note}"\n', groups=("note",)), "note")


def test_quoted_exports_stuck_together_keep_their_byte_order_marks(read):
    export = '\ufeff"id","sex","hired"\n"1","Male","yes"\n"2","Female","no"\n'

    sample = read(export * 9)

    assert people(sample, "sex") == {"Male": 9, "Female": 9}
    assert counted(sample.rows.skipped_lines) == {"repeated header": 8}


def test_a_row_may_start_as_packed_data_does(read):
    assert people(read(HEADER + "x^1,Male,yes,a\n" * 30), "sex") == {"Male": 30}


@pytest.mark.parametrize("cut", [200, 201])
def test_a_sample_cut_inside_a_character_is_still_utf_8(read, monkeypatch, cut):
    monkeypatch.setattr(limits, "ROW_BYTES", cut)
    monkeypatch.setattr(text_stream, "HEAD_BYTES", 150)
    monkeypatch.setattr(text_stream, "_SAMPLE_BYTES", 4)
    note = "é" * 60

    sample = read("sex,hired,note\r" + f"M,yes,{note}\r" * 9, groups=("note",))

    assert people(sample, "note") == {note: 9}
