from datetime import date, timedelta

import msgspec
import numpy as np
import pytest

from bench import alerts as simulation
from evenhand.monitoring.alerts import evaluate, history
from evenhand.monitoring.evaluation import Evaluation
from evenhand.monitoring.windows import Batch, Window
from evenhand.presentation.text import blocks_text
from evenhand.presentation.trends import evaluation_blocks, trend_blocks
from tests.support.guardrails import policy_of, tallied

POLICY = policy_of(ratio_at_least="0.8")
WEEKLY = Window()
EVEN = tallied(A=(1500, 5000), B=(1500, 5000))
HALVED = tallied(A=(1500, 5000), B=(750, 5000))


def weeks(*counts):
    return [
        Batch(day=simulation.MONDAY + timedelta(weeks=week), counts=one)
        for week, one in enumerate(counts)
    ]


def latest(batches, days_later=0):
    return evaluate(batches, POLICY, WEEKLY, on=batches[-1].day + timedelta(days_later))


@pytest.mark.parametrize(
    ("window", "windows", "start", "end"),
    [
        (Window(kind="weekly"), 1, date(2024, 2, 12), date(2024, 2, 18)),
        (Window(kind="weekly"), 2, date(2024, 2, 5), date(2024, 2, 18)),
        (Window(kind="monthly"), 1, date(2024, 2, 1), date(2024, 2, 29)),
        (Window(kind="monthly"), 4, date(2023, 11, 1), date(2024, 2, 29)),
        (Window(kind="rolling", days=10), 1, date(2024, 2, 5), date(2024, 2, 14)),
    ],
)
def test_windows_follow_the_calendar(window, windows, start, end):
    period = window.period(date(2024, 2, 14), windows)

    assert (period.start, period.end) == (start, end)


def test_no_data_is_overdue_and_never_within():
    nothing = evaluate([], POLICY, WEEKLY, on=date(2024, 1, 1))
    stale = latest(weeks(EVEN, tallied(), tallied()))

    assert (nothing.status, stale.status) == ("overdue", "overdue")
    assert stale.guardrails[0].verdict == "not_assessable"
    assert latest(weeks(EVEN), days_later=13).status == "within"
    assert all("Overdue" in blocks_text(evaluation_blocks(one)) for one in (nothing, stale))


def test_silence_does_not_clear_a_breach():
    found = latest(weeks(HALVED), days_later=30)

    assert (found.status, found.overdue) == ("breached", True)


def test_a_small_weekly_volume_is_caught_by_adding_weeks():
    batches = weeks(*[tallied(A=(30, 100), B=(18, 100))] * 16)

    [standing] = latest(batches).guardrails

    assert (standing.latest.verdict, standing.verdict) == ("inconclusive", "breached")
    assert standing.evidence_people == 3200
    assert standing.evidence_period.start == batches[0].day


def test_a_good_past_neither_hides_a_drop_nor_vouches_for_a_doubtful_week():
    past = [EVEN] * 30

    assert latest(weeks(*past, HALVED)).status == "breached"
    assert latest(weeks(*past, tallied(A=(30, 100), B=(18, 100)))).status == "inconclusive"
    assert latest(weeks(*past, tallied(A=(30, 100)))).status == "not_assessable"
    assert latest(weeks(*past, tallied(A=(30, 100), B=(29, 100)))).status == "within"


def test_a_clearly_good_week_ends_a_breach_and_an_unclear_one_does_not():
    past = [HALVED] * 10

    assert latest(weeks(*past, EVEN)).status == "within"
    assert latest(weeks(*past, tallied(A=(3, 10), B=(3, 10)))).status == "breached"


def test_order_and_later_batches_change_nothing():
    batches = weeks(EVEN, HALVED, EVEN)

    found = evaluate(batches[::-1], POLICY, WEEKLY, on=batches[1].day)

    assert found == latest(batches[:2])
    assert msgspec.json.decode(msgspec.json.encode(found), type=Evaluation) == found


def test_a_trend_marks_breaches_and_breaks_at_a_missing_week():
    batches = weeks(EVEN, EVEN, tallied(), HALVED)

    [chart] = trend_blocks(history(batches, POLICY, WEEKLY, until=date(2025, 1, 1)))

    points = [(point.y, point.flagged) for point in chart.series[0].points]
    assert points == [(1, False), (1, False), (None, False), (0.5, True)]


def test_fourteen_groups_at_the_limit_raise_a_false_breach_in_at_most_one_year_of_twenty():
    rates = np.tile([0.24, 0.3], 7)
    sample = simulation.draw(np.random.default_rng(0), 200, 52, 14_000, simulation.EVEN, rates)

    assert simulation.breaches(*sample).any(axis=1).mean() <= 0.05
    assert simulation.naive_breaches(*sample).any(axis=1).mean() > 0.95


def test_the_simulation_raises_the_same_breaches_as_the_monitor():
    rates = [0.2, 0.3, 0.3, 0.3]
    sample = simulation.draw(np.random.default_rng(0), 3, 24, 800, np.full(4, 0.25), rates)

    simulated = simulation.breaches(*sample)

    assert 0 < simulated.mean() < 1
    for selected, people, expected in zip(*sample, simulated, strict=True):
        tallies = np.stack([selected, people], axis=-1)
        batches = weeks(*(tallied(**dict(zip("ABCD", week, strict=True))) for week in tallies))
        found = history(batches, POLICY, WEEKLY, until=date(2025, 1, 1))
        assert [one.status == "breached" for one in found] == expected.tolist()
