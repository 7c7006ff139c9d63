from datetime import date
from decimal import Decimal

import pytest

from evenhand.errors import InputError
from evenhand.law.ai_act.fines import maximum_fine
from evenhand.law.ai_act.incidents import incident_clock

TODAY = date(2027, 1, 2)
MILLION = 1_000_000


@pytest.mark.parametrize(
    ("kinds", "due"),
    [
        (["critical_infrastructure"], date(2028, 2, 29)),
        (["widespread_infringement"], date(2028, 2, 29)),
        (["death"], date(2028, 3, 8)),
        (["fundamental_rights"], date(2028, 3, 13)),
        (["health", "property_or_environment"], date(2028, 3, 13)),
        (["health", "death"], date(2028, 3, 8)),
    ],
)
def test_an_incident_takes_its_shortest_limit(kinds, due):
    assert incident_clock(kinds, aware_on=date(2028, 2, 27)).report_by == due


@pytest.mark.parametrize("kinds", [[], ["deaths"]])
def test_an_incident_needs_a_known_kind(kinds):
    with pytest.raises(InputError, match="kind"):
        incident_clock(kinds, aware_on=TODAY)


@pytest.mark.parametrize(
    ("breach", "turnover", "size", "euros"),
    [
        ("prohibition", 1000 * MILLION, "large", 70 * MILLION),
        ("prohibition", 100 * MILLION, "large", 35 * MILLION),
        ("prohibition", 100 * MILLION, "smc", 35 * MILLION),
        ("prohibition", 10 * MILLION, "sme", 700_000),
        ("operator_duty", 1000 * MILLION, "large", 30 * MILLION),
        ("operator_duty", 100 * MILLION, "large", 15 * MILLION),
        ("operator_duty", 100 * MILLION, "smc", 3 * MILLION),
        ("operator_duty", 1_000_001, "sme", Decimal("30000.03")),
        ("misleading_answer", 100 * MILLION, "large", 7_500_000),
        ("misleading_answer", 100 * MILLION, "smc", MILLION),
        ("model_provider", 10 * MILLION, "sme", 15 * MILLION),
    ],
)
def test_the_cap_is_the_higher_figure_except_where_size_brings_relief(
    breach, turnover, size, euros
):
    assert maximum_fine(breach, turnover=turnover, size=size, on=TODAY).euros == euros


def test_relief_for_small_mid_caps_starts_with_the_amendment():
    caps = [
        maximum_fine("operator_duty", turnover=100 * MILLION, size="smc", on=date(2026, 7, day))
        for day in (26, 27)
    ]

    assert [cap.euros for cap in caps] == [15 * MILLION, 3 * MILLION]


def test_fines_on_model_providers_start_in_august_2026():
    caps = [
        maximum_fine("model_provider", turnover=0, size="large", on=date(2026, 8, day))
        for day in (1, 2)
    ]

    assert [cap.in_force for cap in caps] == [False, True]
