import polars as pl
import pytest

import evenhand
from evenhand import InputError
from tests.support.remedies import HIRED, MERITED


def rows(*cells, schema):
    return pl.DataFrame(
        [cell[:-1] for cell in cells for _ in range(cell[-1])], schema, orient="row"
    )


DATA = rows(
    ("Male", "yes", "yes", "3", 150),
    ("Male", "no", "no", "2", 150),
    ("Female", "yes", "yes", "?", 20),
    ("Female", "no", "no", "1", 80),
    ("", "no", "no", "", 7),
    schema=["sex", "hired", "merited", "grade"],
)


def test_shares_base_rates_and_missing_values_by_group():
    shown = evenhand.proxies(DATA, population={"sex": {"female": 0.5}}, **HIRED, **MERITED)

    [makeup] = shown.result.makeup
    men, women = makeup.groups
    assert (women.share, women.representation, women.represented) == (0.25, 0.5, "under")
    assert (men.population_share, men.base_rate, women.base_rate) == (None, 0.5, 0.2)
    assert makeup.unknown == 7
    assert (makeup.missing[0].missing, makeup.missing[0].uneven) == ((0, 20), True)
    assert "0.50 (under)" in repr(shown)


def test_a_group_that_the_data_lacks_is_listed():
    data = DATA.with_columns(race=pl.lit("White"))

    found = evenhand.proxies(data, race="race", population={"race": {"Asian": 0.1}}, **HIRED).result

    asian = found.makeup[1].groups[-1]
    assert (asian.category, asian.people, asian.represented) == ("Asian", 0, "under")


@pytest.mark.parametrize(
    ("population", "message"),
    [
        ({"sex": {"Female": 47}}, "at most 1"),
        ({"sex": {"Female": 0.7, "Male": 0.7}}, "add up to 1.400"),
        ({"sex": {"Woman": 0.5}}, "not one of “Male”, “Female”"),
        ({"age": {"Old": 0.5}}, "no table"),
    ],
)
def test_an_unusable_population_gets_a_message(population, message):
    with pytest.raises(InputError, match=message):
        evenhand.proxies(DATA, population=population, **HIRED)


def feedback(women):
    """Each month, 500 of 1,000 men are hired. `women` gives those hired and those who applied."""
    cells = []
    for month, (hired, applied) in enumerate(women, 1):
        day = f"2026-{month:02}-15"
        cells += [(day, "Male", "yes", 1, 500), (day, "Male", "no", 2, 500)]
        cells += [(day, "Female", "yes", 1, hired), (day, "Female", "no", 2, applied - hired)]
    data = rows(*cells, schema=["day", "sex", "hired", "grade"])
    shown = evenhand.proxies(data, by="day", by_period="month", **HIRED)
    assert "eedback loop" in repr(shown)
    return shown.result.feedback


def test_a_group_that_is_selected_less_and_stops_applying_is_a_sign():
    [sign] = feedback([(300, 1000), (225, 750), (150, 500)]).signs

    assert (sign.category, sign.measure, sign.first, sign.last) == ("Female", "share", 0.5, 1 / 3)


def test_a_widening_gap_is_a_sign():
    [sign] = feedback([(400, 1000), (300, 1000), (200, 1000)]).signs

    assert (sign.measure, sign.first, sign.last) == ("rate_ratio", 0.8, 0.4)


@pytest.mark.parametrize(
    "women",
    [
        [(300, 1000), (310, 990), (290, 980)],
        [(500, 1000), (375, 750), (250, 500)],
        [(200, 1000), (300, 1000), (400, 1000)],
    ],
    ids=["steady gap", "falling share without a gap", "closing gap"],
)
def test_other_histories_are_no_sign(women):
    found = feedback(women)

    assert (found.signs, found.note) == ((), None)


def test_two_periods_are_not_enough_to_say():
    assert "at least 3 periods" in feedback([(400, 1000), (100, 500)]).note
