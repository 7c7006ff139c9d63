from datetime import UTC, datetime

import pytest

from evenhand.spec import Reason
from tests.support.samples import groups, result_of, scores, selections, table_of


def other_ways(cells, **settings):
    table = table_of(result_of(cells, **settings).analyses[0])
    return {
        one.call: {row.category: row.impact_ratio for row in one.changed}
        for one in table.alternatives
    }


def test_no_alternative_is_shown_if_no_flag_would_change():
    assert other_ways(groups(A=(50, 100), B=(30, 90), C=(1, 2))) == {}


@pytest.mark.parametrize(("exclude_small", "ratio"), [(None, 1), ("Too few", 0.5)])
def test_the_small_group_exclusion_is_shown_the_other_way(exclude_small, ratio):
    shown = other_ways(groups(A=(50, 100), B=(50, 100), C=(1, 1)), exclude_small=exclude_small)
    assert shown["exclude_small"] == {"A": ratio, "B": ratio}


@pytest.mark.parametrize(("small_base", "ratio"), [("table", None), ("assessed", 0.4)])
def test_the_base_for_the_two_percent_is_shown_the_other_way(small_base, ratio):
    cells = groups(A=(50, 100), B=(45, 90), C=(1, 5)) + selections(100, 300, group=None)
    shown = other_ways(cells, exclude_small="Too few", small_base=small_base)
    assert shown["small_base"] == {"C": ratio}


def test_the_largest_or_the_chosen_group_is_shown_as_the_reference():
    cells = groups(A=(9, 10), B=(50, 100), C=(10, 40))

    assert other_ways(cells) == {"reference": {"B": 1}}
    assert other_ways(cells, reference={"group": "C"}) == {"reference": {"B": 2, "C": 1}}


def test_ties_at_the_median_are_shown_the_other_way():
    cells = scores([5, 5, 5, 1], group="A") + scores([5, 5, 1, 1], group="B")

    assert other_ways(cells) == {"median_ties": {"B": 2 / 3}}
    assert other_ways(cells, median_ties="beyond") == {"median_ties": {"B": None}}


def calls_of(cells, **settings):
    return {call.call: call for call in result_of(cells, **settings).judgment_calls}


def test_only_the_calls_that_apply_are_listed():
    selection, scoring = calls_of(groups(A=(1, 2))), calls_of(scores([1], group="A"))

    assert selection.keys() - scoring.keys() == {"favorable"}
    assert {"median_ties", "median_population"} <= scoring.keys() - selection.keys()
    chosen = [name for name, call in selection.items() if not call.is_default]
    assert chosen == ["output", "favorable"]


def test_a_call_carries_its_reason_whether_or_not_it_is_the_default():
    reason = Reason(text="Agreed plan", author="A. Auditor", at=datetime(2026, 5, 1, tzinfo=UTC))
    reasons = {"repeats": reason, "exclude_small": Reason(author="A. Auditor")}
    calls = calls_of(groups(A=(1, 2)), exclude_small="Too few", reasons=reasons)

    assert (calls["repeats"].is_default, calls["repeats"].reason) == (True, reason)
    assert not calls["exclude_small"].is_default
    assert calls["exclude_small"].reason == Reason(text="Too few", author="A. Auditor")
