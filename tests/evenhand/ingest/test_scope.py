from datetime import date

import pytest

from evenhand.spec import Layout
from tests.support.ingest import counted, csv_text, people

JOBS = "sex,hired,job\nM,yes,Job 10\nM,no,job 10\nM,no,Job 10\nF,no,Job 9\n?,no,Cook\nM,no,\n"


def dated(*days):
    return csv_text([["sex", "hired", "day"], *(["Male", "yes", day] for day in days)])


@pytest.mark.parametrize(
    "written",
    [
        "2026-01-31",
        "2026-01-31T23:59:59.123-05:00",
        "2026-01-31 23:59:59 UTC",
        "2026/1/31",
        "20260131",
        "1/31/2026 11:59 PM",
        "31/01/26",
        "31.01.2026",
        "31-Jan-26",
        "31 January 2026",
        "Saturday, January 31st, 2026",
        "Jan 31, 2026 at 9:05 am",
        "2026-01-31-08:00",
        "31-JAN-26 10.30.00.000000 PM",
        "1/31/2026 10:00 p.m.",
        "31 January 2026 10:00 GMT+1",
        "46053",
        "46053.75",
        "1769860800",
        "1769860800000",
    ],
)
def test_the_usual_spellings_of_a_date(read, written):
    assert read(dated(written), date_column="day").rows.first_date == date(2026, 1, 31)


def test_one_clear_date_settles_the_order_for_its_column(read):
    assert read(dated("01/02/2026", "25/12/2026"), date_column="day").rows.first_date == date(
        2026, 2, 1
    )
    assert read(dated("01/02/2026", "12/25/2026"), date_column="day").rows.first_date == date(
        2026, 1, 2
    )


def test_an_ambiguous_date_is_never_guessed(read, refusal):
    data = dated("05/05/2026", "01/02/2026")

    assert "row 3 that could be January 2 or February 1" in refusal(data, date_column="day")
    sample = read(data, date_column="day", layout=Layout(date_order="dmy"))
    assert sample.rows.first_date == date(2026, 2, 1)


def test_dates_in_both_orders_are_named(refusal):
    message = refusal(dated("12/25/2026", "25/12/2026", "01/02/2026"), date_column="day")

    assert "month first in row 2 and the day first in row 3" in message


def test_a_date_against_the_given_order_is_named(refusal):
    assert "row 2" in refusal(
        dated("25/12/2026"), date_column="day", layout=Layout(date_order="mdy")
    )


@pytest.mark.parametrize(
    "written", ["2026-02-30", "1-1-26 25:00", "0000-01-01", "soon", "13/13/2026"]
)
def test_an_impossible_date_is_named(refusal, written):
    assert "no readable date in row 3" in refusal(dated("2026-01-01", written), date_column="day")


def test_a_period_keeps_both_its_ends(read):
    data = dated("2025-12-31", "2026-01-01", "2026-03-31 23:59", "2026-04-01", "")

    rows = read(data, date_column="day", since=date(2026, 1, 1), until=date(2026, 3, 31)).rows

    assert (rows.assessed, rows.first_date, rows.last_date) == (
        2,
        date(2026, 1, 1),
        date(2026, 3, 31),
    )
    assert counted(rows.excluded) == {
        "no date": 1,
        "dated before 2026-01-01": 1,
        "dated after 2026-03-31": 1,
    }


@pytest.mark.parametrize(
    ("period", "strata"),
    [
        ("month", {"2026-01": 1, "2026-03": 1, "2026-04": 1}),
        ("quarter", {"2026 Q1": 2, "2026 Q2": 1}),
        ("year", {"2026": 3}),
    ],
)
def test_dates_are_cut_into_periods(read, period, strata):
    sample = read(dated("2026-04-01", "2026-03-31", "2026-01-01", ""), by="day", by_period=period)

    assert people(sample, "stratum") == {**strata, "(blank)": 1}


def test_labels_outside_the_filter_need_no_place(read):
    sample = read(JOBS, by="job", where={"JOB": ("job 10", "Job 9")})

    assert list(sample.cells["stratum"].dtype.categories) == ["Job 9", "Job 10"]
    assert people(sample, "stratum") == {"Job 10": 3, "Job 9": 1}
    assert counted(sample.rows.excluded) == {"outside the filter on “job”": 2}


def test_a_filter_value_that_no_row_has_is_disclosed(read, refusal):
    assert "No row has “Chef” in column “job”. Its values are “Cook”" in refusal(
        JOBS, where={"job": ("Chef",)}
    )
    assert "“Chef”, which no row has" in read(JOBS, where={"job": ("Chef", "Job 10")}).rows.notes[0]


def test_nobody_left_is_an_error_that_says_why(refusal):
    message = refusal(dated("2020-01-01"), date_column="day", since=date(2026, 1, 1))

    assert "left to assess (dated before 2026-01-01: 1)" in message
