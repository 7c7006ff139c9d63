from random import Random

import msgspec
import pytest

from evenhand.errors import InputError
from evenhand.result import Result
from tests.support.samples import groups, result_of, rows_of, selections, table_of


def analysis_of(cells, **settings):
    return result_of(cells, **settings).analyses[0]


@pytest.mark.parametrize(("low", "high"), [((12, 20), (15, 20)), ((40, 60), (50, 60))])
def test_exactly_four_fifths_is_not_below(low, high):
    row = rows_of(analysis_of(groups(A=low, B=high)))["A"]
    assert (row.exact_ratio, row.impact_ratio, row.below_threshold) == ((4, 5), 0.8, False)


def test_a_ratio_that_would_round_to_the_benchmark_is_below():
    row = rows_of(analysis_of(groups(A=(110, 190), B=(590, 810))))["A"]
    assert (round(row.impact_ratio, 4), row.below_threshold) == (0.7948, True)


def test_the_benchmark_can_be_set():
    result = result_of(groups(A=(17, 20), B=(20, 20)), benchmark="0.9")
    assert result.benchmark == (9, 10)
    assert rows_of(result.analyses[0])["A"].below_threshold


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (groups(A=(0, 5), B=(0, 5)), "highest rate is zero"),
        (groups(A=(3, 6)), "nothing to compare"),
        (groups(A=(0, 0)) + selections(3, 6, group=None), "Nobody has a known category"),
    ],
)
def test_a_table_that_cannot_be_assessed_is_never_a_pass(cells, words):
    table = table_of(analysis_of(cells))

    assert words in table.note
    assert (table.reference, table.demographic_parity_gap) == (None, None)
    for row in table.rows:
        assert (row.impact_ratio, row.below_threshold, row.signal) == (None, None, "not_assessable")
        assert row.note


def test_zero_selected_is_below_and_no_data_is_undefined():
    _, zero, empty = rows_of(analysis_of(groups(A=(2, 4), B=(0, 4), C=(0, 0)))).values()

    assert (zero.impact_ratio, zero.below_threshold) == (0, True)
    assert (empty.rate, empty.impact_ratio, empty.below_threshold) == (None, None, None)


def test_the_unknown_are_counted_but_are_no_category():
    table = table_of(analysis_of(groups(A=(5, 10), B=(5, 10)) + selections(4, 5, group=None)))

    assert [row.impact_ratio for row in table.rows] == [1, 1]
    assert (table.unknown, table.unknown_selected, table.unknown_rate) == (5, 4, 0.8)


def test_an_unknown_race_leaves_a_person_in_the_sex_table():
    analysis = analysis_of(
        selections(5, 10, sex="Male", race_ethnicity="White")
        + selections(5, 10, sex="Female", race_ethnicity="White")
        + selections(0, 10, sex="Female", race_ethnicity=None)
    )

    assert rows_of(analysis, "sex")["Female"].rate == 5 / 20
    assert [table.unknown for table in analysis.tables] == [0, 10, 10]
    assert [len(table.rows) for table in analysis.tables] == [2, 7, 14]


def test_a_one_person_category_has_an_interval():
    row = rows_of(analysis_of(groups(A=(5, 10), B=(1, 1))))["B"]
    assert (row.rate, *row.rate_interval) == pytest.approx((1, 0.207, 1), abs=5e-4)


def test_the_parity_gap_is_highest_less_lowest():
    assert table_of(analysis_of(groups(A=(11, 20), B=(9, 20)))).demographic_parity_gap == 0.1


def test_of_categories_tied_at_the_top_the_largest_is_the_reference():
    table = table_of(analysis_of(groups(A=(1, 2), B=(10, 20), C=(1, 10))))
    assert (table.reference, table.rows[0].impact_ratio) == ("B", 1)


def test_an_excluded_category_keeps_its_count_and_rate_but_is_not_the_reference():
    cells = groups(A=(50, 100), B=(50, 100), C=(1, 1))
    a, b, c = rows_of(analysis_of(cells, exclude_small="Too few")).values()

    assert (a.impact_ratio, b.impact_ratio) == (1, 1)
    assert (c.count, c.rate, c.impact_ratio, c.excluded, c.p_fisher) == (1, 1, None, True, None)


@pytest.mark.parametrize(("others", "excluded"), [(98, False), (99, True)])
def test_exactly_two_percent_is_not_small(others, excluded):
    cells = groups(A=(20, 49), B=(20, others - 49), C=(1, 2))
    assert rows_of(analysis_of(cells, exclude_small="Too few"))["C"].excluded == excluded


def test_an_extra_category_has_a_ratio_but_is_never_the_reference():
    analysis = analysis_of(
        selections(5, 10, sex="Male", race_ethnicity="Asian")
        + selections(4, 10, sex="Female", race_ethnicity="Asian")
        + selections(3, 4, sex="Non-binary", race_ethnicity="Asian")
    )
    extra = table_of(analysis, "intersectional").rows[14:]

    assert [(row.category, row.impact_ratio, row.extra) for row in extra] == [
        ("Non-binary / Asian", 1.5, True)
    ]
    assert rows_of(analysis, "sex")["Female"].below_threshold is False


def test_holms_adjustment_counts_the_comparisons_in_the_table():
    rows = rows_of(analysis_of(groups(A=(48, 80), B=(12, 40), C=(20, 40), D=(0, 0))))
    assert rows["B"].p_adjusted == pytest.approx(2 * 0.003409, rel=1e-3)


def test_a_chosen_comparator_changes_the_tests_but_no_ratio_or_signal():
    cells = groups(A=(48, 80), B=(12, 40), C=(20, 40))
    usual, chosen = analysis_of(cells), analysis_of(cells, reference={"GROUP": " b"})
    rows = rows_of(chosen)

    assert (table_of(chosen).reference, table_of(chosen).comparator) == ("A", "B")
    assert (rows["A"].comparator_ratio, rows["B"].p_fisher) == (2, None)
    assert (rows["A"].z, rows["A"].p_fisher) == pytest.approx((3.0984, 0.003409), rel=1e-3)
    for name, row in rows_of(usual).items():
        assert (rows[name].exact_ratio, rows[name].signal) == (row.exact_ratio, row.signal)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"reference": {"group": "Z"}}, "Z"),
        ({"reference": {"age": "A"}}, "age"),
        ({"intersections": (("group", "site"),)}, "site"),
    ],
)
def test_a_setting_that_names_nothing_in_the_data_is_refused(settings, named):
    with pytest.raises(InputError, match=f"“{named}”"):
        result_of(groups(A=(1, 2), B=(1, 2)), **settings)


def random_people(random):
    return [
        {
            "sex": random.choice(["Male", "Female", "Non-binary", None]),
            "race_ethnicity": random.choice(["White", "Asian", None]),
            "age": random.choice(["young", "old", None]),
            "stratum": random.choice("abc"),
            "outcome": random.choice([True, False, None]),
            "score": random.choice([None, 0.5, random.random()]),
            "class": random.choice(["gold", "silver", None]),
            "stage": random.choice(["applied", "screened", "hired", None]),
            "truth": random.choice([True, False, None]),
            "people": random.choice([1, 1, 40]),
        }
        for _ in range(random.choice([1, 3, 12, 150]))
    ]


@pytest.mark.parametrize("seed", range(6))
def test_everyone_is_accounted_for_whatever_the_row_order(seed):
    random = Random(seed)
    cells = random_people(random)
    settings = {
        "cutoffs": (0.5,),
        "top_k": 3,
        "tiers": ("gold", "silver"),
        "stages": ("applied", "screened", "hired"),
        "intersections": (("age", "sex", "race_ethnicity"), ("race_ethnicity", "sex")),
        "exclude_small": random.choice([None, "Too few"]),
        "lower_is_better": random.choice([True, False]),
    }
    result = result_of(cells, **settings)

    assert result == result_of(random.sample(cells, len(cells)), **settings)
    assert msgspec.json.decode(msgspec.json.encode(result), type=Result) == result
    assert [analysis.basis for analysis in result.analyses] == [
        *("outcome", "cutoff", "top_k", "stage", "stage", "funnel"),
        *("class", "class", "tier", "median"),
    ]
    for analysis in result.analyses:
        left_out = sum(one.count for one in analysis.excluded)
        assert analysis.assessed + left_out == result.rows.assessed
        assert sum(stratum.assessed for stratum in analysis.strata) == analysis.assessed
        for part in (analysis, *analysis.strata):
            assert [table.name for table in part.tables] == [
                *("sex", "race_ethnicity", "intersectional", "age", "age × sex × race_ethnicity")
            ]
            for table in part.tables:
                assert sum(row.count for row in table.rows) + table.unknown == part.assessed
