import gzip

import pytest

from evenhand.ingest import limits
from tests.support.ingest import workbook

TEXT = "sex,hired,job\n" + "".join(f"Male,yes,job {n % 4}\n" for n in range(400))
BOOK = workbook(A=[["sex", "hired"], ["Male", "yes"]])


@pytest.mark.parametrize(
    ("limit", "value", "data", "changes", "cause"),
    [
        ("FILE_BYTES", 1000, TEXT, {}, "is larger than the limit"),
        ("FILE_BYTES", 1000, gzip.compress(TEXT.encode()), {}, "unpacks to more than the limit"),
        ("WORKBOOK_BYTES", 1000, BOOK, {}, "unpacks to more than the limit"),
        ("ROWS", 399, TEXT, {}, "more rows than the limit of 399"),
        ("EMPTY_ROWS", 5, TEXT + "\n" * 406, {}, "more than 5 rows that are empty"),
        ("CATEGORIES", 3, TEXT, {"groups": ("job",)}, "more than 3 different values"),
        ("STRATA", 3, TEXT, {"by": "job"}, "more than 3 different values"),
        ("UNPLACED_LABELS", 3, TEXT, {"race": "job"}, "has 4 different values"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isupper() else "",
)
def test_input_past_a_limit_is_refused(refusal, monkeypatch, limit, value, data, changes, cause):
    monkeypatch.setattr(limits, limit, value)

    assert cause in refusal(data, **changes)


def test_input_at_a_limit_is_read(read, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 400)
    monkeypatch.setattr(limits, "STRATA", 4)

    assert read(TEXT, by="job").rows.assessed == 400


def test_too_many_columns(refusal):
    assert "5,002 columns" in refusal("sex,hired" + ",x" * 5000 + "\nMale,yes" + ",1" * 5000)


def test_only_a_cell_in_use_has_a_length_limit(read, refusal):
    data = TEXT + "Male,no," + "x" * 200_000 + "\n"

    assert read(data).rows.assessed == 401
    assert "Row 402 of applicants.csv has a cell" in refusal(data, by="job")


def test_an_endless_row(refusal):
    assert "row longer than the limit of 4 MB" in refusal(gzip.compress(b"x" * 30_000_000, 1))


def test_a_quote_that_swallows_a_large_file_is_named(refusal):
    assert "Row 402 " in refusal(TEXT + 'Male,no,"open\n' + "Male,no,a\n" * 500_000)


def test_a_sheet_with_a_far_flung_cell(refusal):
    data = workbook(A=[["sex", "hired"], *[[]] * 20_000, [None] * 16_000 + ["stray"]])

    assert "limit of 200,000,000 cells" in refusal(data)


def test_a_very_wide_file_may_have_a_totals_row(read):
    rest = ",1" * 2000
    header = "id,sex,hired" + "".join(f",c{n}" for n in range(2000))

    sample = read(f"{header}\na,Male,yes{rest}\n,Female,no{rest}\nTotal,,{rest}\n")

    assert sample.rows.read == 2
