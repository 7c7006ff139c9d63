"""The two worked examples in 6 RCNY 5-301, with each rate and ratio as the rule prints it."""

from decimal import ROUND_HALF_UP, Decimal
from functools import cache

import polars as pl
import pytest

from evenhand.analysis.published import check_published
from evenhand.law.audit_rules import audit_rules
from tests.support.samples import result_of, rows_of, scores, selections, table_of

HISPANIC, WHITE, BLACK, PACIFIC, ASIAN, NATIVE, MIXED = audit_rules().categories.race_ethnicity

# Sex, race/ethnicity, applicants, selected, rate in percent, impact ratio.
SELECTION = [
    ("Male", None, 1390, 667, "48", "1.00"),
    ("Female", None, 1181, 555, "47", "0.979"),
    (None, HISPANIC, 408, 204, "50", "0.97"),
    (None, WHITE, 797, 412, "52", "1.00"),
    (None, BLACK, 390, 170, "44", "0.84"),
    (None, PACIFIC, 119, 52, "44", "0.85"),
    (None, ASIAN, 616, 302, "49", "0.95"),
    (None, NATIVE, 41, 18, "44", "0.85"),
    (None, MIXED, 213, 96, "45", "0.87"),
    ("Male", HISPANIC, 205, 90, "43.9", "0.841"),
    ("Female", HISPANIC, 190, 82, "43.2", "0.827"),
    ("Male", WHITE, 412, 215, "52.2", "1.000"),
    ("Male", BLACK, 226, 95, "42.0", "0.806"),
    ("Male", PACIFIC, 87, 37, "42.5", "0.815"),
    ("Male", ASIAN, 321, 167, "52.0", "0.997"),
    ("Male", NATIVE, 24, 11, "45.8", "0.878"),
    ("Male", MIXED, 115, 52, "45.2", "0.866"),
    ("Female", WHITE, 385, 197, "51.2", "0.981"),
    ("Female", BLACK, 164, 75, "45.7", "0.876"),
    ("Female", PACIFIC, 32, 15, "46.9", "0.898"),
    ("Female", ASIAN, 295, 135, "45.8", "0.877"),
    ("Female", NATIVE, 17, 7, "41.2", "0.789"),
    ("Female", MIXED, 98, 44, "44.9", "0.860"),
]
# The rule prints no count above the median, so each is worked back from its rate.
SCORING = [
    ("Male", None, 92, 50, "54.3", "1.00"),
    ("Female", None, 76, 34, "44.7", "0.82"),
    (None, HISPANIC, 28, 18, "64.2", "1.00"),
    (None, WHITE, 40, 15, "37.5", "0.58"),
    (None, BLACK, 32, 16, "50.0", "0.78"),
    (None, PACIFIC, 8, 5, "62.5", "0.97"),
    (None, ASIAN, 24, 10, "41.7", "0.65"),
    (None, NATIVE, 16, 10, "62.5", "0.97"),
    (None, MIXED, 20, 10, "50.0", "0.78"),
    ("Male", HISPANIC, 16, 12, "75", "1.00"),
    ("Female", HISPANIC, 12, 6, "50", "0.67"),
    ("Male", WHITE, 20, 7, "35", "0.47"),
    ("Male", BLACK, 20, 10, "50", "0.67"),
    ("Male", PACIFIC, 4, 3, "75", "1.00"),
    ("Male", ASIAN, 12, 7, "58.3", "0.78"),
    ("Male", NATIVE, 8, 5, "62.5", "0.83"),
    ("Male", MIXED, 12, 6, "50", "0.67"),
    ("Female", WHITE, 20, 8, "40", "0.53"),
    ("Female", BLACK, 12, 6, "50", "0.67"),
    ("Female", PACIFIC, 4, 2, "50", "0.67"),
    ("Female", ASIAN, 12, 3, "25", "0.33"),
    ("Female", NATIVE, 8, 5, "62.5", "0.83"),
    ("Female", MIXED, 8, 4, "50", "0.67"),
]


def table_name(sex, race):
    return "intersectional" if sex and race else "sex" if sex else "race_ethnicity"


def row_for(analysis, sex, race):
    return rows_of(analysis, table_name(sex, race))[" / ".join(filter(None, (sex, race)))]


def printed_like(example, top, bottom):
    return str((Decimal(top) / bottom).quantize(Decimal(example), ROUND_HALF_UP))


@cache
def selection_analysis(name):
    """The race table fits no data set that gives the other two, so each has its own people."""
    cells = [
        cell
        for sex, race, applicants, selected, _, _ in SELECTION
        if table_name(sex, race) == name
        for cell in selections(selected, applicants, sex=sex, race_ethnicity=race)
    ]
    return result_of(cells + selections(100, 250, sex=None, race_ethnicity=None)).analyses[0]


@pytest.fixture(scope="module")
def scoring():
    cells = scores([90] * 7 + [50] + [10] * 7, sex=None, race_ethnicity=None)
    for sex, race, applicants, above, _, _ in SCORING:
        if sex and race:
            cells += scores(
                [70] * above + [30] * (applicants - above), sex=sex, race_ethnicity=race
            )
    return result_of(cells).analyses[0]


@pytest.mark.parametrize(("sex", "race", "applicants", "selected", "rate", "ratio"), SELECTION)
def test_the_selection_example_reproduces(sex, race, applicants, selected, rate, ratio):
    analysis = selection_analysis(table_name(sex, race))
    row = row_for(analysis, sex, race)

    assert (row.count, row.selected) == (applicants, selected)
    assert printed_like(rate, row.rate * 100, 1) == rate
    assert printed_like(ratio, *row.exact_ratio) == ratio
    assert row.below_threshold == (ratio == "0.789")
    assert table_of(analysis, table_name(sex, race)).unknown == 250


@pytest.mark.parametrize(("sex", "race", "applicants", "above", "rate", "ratio"), SCORING)
def test_the_scoring_example_reproduces(scoring, sex, race, applicants, above, rate, ratio):
    row = row_for(scoring, sex, race)

    assert (row.count, row.selected) == (applicants, above)
    # The rule cuts 18/28 short.
    assert printed_like(rate, row.rate * 100, 1) == {"64.2": "64.3"}.get(rate, rate)
    assert printed_like(ratio, *row.exact_ratio) == ratio


def test_the_scoring_example_has_its_median_and_unknowns(scoring):
    assert (scoring.kind, scoring.median, scoring.ties) == ("scoring", 50, 1)
    assert [table.unknown for table in scoring.tables] == [15, 15, 15]


def test_the_example_holds_a_low_ratio_that_is_not_significant_and_the_reverse():
    analysis = selection_analysis("intersectional")

    assert row_for(analysis, "Female", NATIVE).signal == "below_not_significant"
    assert row_for(analysis, "Male", BLACK).signal == "significant_not_below"


@pytest.mark.parametrize(("example", "kind"), [(SELECTION, "total"), (SCORING, "rate")])
def test_checking_each_example_as_published_finds_its_one_slip(example, kind):
    columns = ["sex", "race_ethnicity", "applicants", "selected", "rate", "impact_ratio"]
    check = check_published(pl.DataFrame(example, schema=columns, orient="row"))

    assert [(one.kind, one.category) for one in check.discrepancies] == [(kind, HISPANIC)]
