from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from compliance.jobs import schedule
from compliance.jobs.runner import load_handlers
from compliance.jobs.schedule import periodic, run_due_work
from compliance.notices.models import Timer
from tests.support.races import race

HOUR = timedelta(hours=1)


class Clock:
    now = datetime(2026, 3, 2, 9, 20, tzinfo=UTC)

    def tick_at(self, hour, minute):
        self.now = self.now.replace(hour=hour, minute=minute)
        run_due_work()


@pytest.fixture
def clock(db, monkeypatch):
    load_handlers()
    monkeypatch.setattr(schedule, "_periodic", {})
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


def test_it_runs_once_for_each_due_time_and_once_after_a_gap(clock):
    ran = []
    periodic("hourly", HOUR)(lambda: ran.append(f"{clock.now:%H:%M}"))

    for time in [(9, 20), (9, 59), (10, 0), (10, 0), (10, 30), (15, 10), (15, 11), (16, 0)]:
        clock.tick_at(*time)

    assert ran == ["09:20", "10:00", "15:10", "16:00"]


def test_a_failure_is_tried_again_soon_and_stops_no_other_work(clock):
    ran = []

    @periodic("faulty", HOUR)
    def faulty():
        ran.append("faulty")
        raise RuntimeError

    periodic("sound", HOUR)(lambda: ran.append("sound"))

    for time in [(9, 20), (9, 20), (9, 21)]:
        clock.tick_at(*time)

    assert ran == ["faulty", "sound", "faulty"]


def test_work_that_was_cut_off_starts_again_when_its_lease_ends(clock):
    ran = []

    @periodic("hourly", HOUR)
    def cut_off_once():
        ran.append(clock.now.minute)
        if len(ran) == 1:
            raise SystemExit

    with pytest.raises(SystemExit):
        clock.tick_at(9, 20)
    for time in [(9, 20), (9, 21), (9, 22)]:
        clock.tick_at(*time)

    assert ran == [20, 21]


@pytest.mark.django_db(transaction=True)
def test_of_racing_workers_only_one_runs_it(clock):
    ran = []
    periodic("hourly", HOUR)(lambda: ran.append(clock.now.hour))

    for hour in (9, 10, 11):
        clock.now = clock.now.replace(hour=hour)
        race(lambda worker: run_due_work(), range(4))

    assert ran == [9, 10, 11]
    assert Timer.objects.get().turn == 3
