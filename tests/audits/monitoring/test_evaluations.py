from datetime import timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace

from audits.cases.models import Case
from audits.cases.services.decisions import record_cause, record_remedy
from audits.guardrails.gate import gate_of
from audits.guardrails.services.policies import save_policy
from audits.monitoring.selectors import current_evaluations, get_monitor
from audits.monitoring.services.batches import withdraw_batch
from audits.monitoring.services.evaluations import assess, store_assessment
from audits.monitoring.services.monitors import (
    end_monitor,
    pause_monitor,
    record_review,
    resume_monitor,
)
from audits.monitoring.services.reminders import evaluate_where_owed, remind
from compliance.flow import IllegalTransition
from compliance.jobs.runner import run_due_jobs
from evenhand.guardrails.policy import Policy
from evenhand.monitoring.windows import Window
from tests.support.audits import finished_run
from tests.support.monitoring import (
    DATED,
    RATIO,
    csv,
    days_ago,
    new_monitor,
    notices,
    rows,
    send,
    status,
    week,
)


def windows(world, monitor):
    return list(current_evaluations(world.viewer, monitor.id).reverse())


def release_verdict(world):
    return gate_of(world.governance, world.system).standings[0].verdict


def remedy(world, applied_on):
    case = {"actor": world.governance, "case_id": Case.objects.get().id}
    record_cause(**case, cause="model", note="A new model.")
    record_remedy(**case, remedy="Rolled it back.", applied_on=applied_on)


def change_policy(world, guardrail):
    rules = Policy(guardrails=(guardrail,))
    save_policy(
        actor=world.governance, system_id=world.system.id, rules=rules, reason="New.", based_on=1
    )


@pytest.fixture
def days_later(monkeypatch):
    now = timezone.now()
    return lambda days: monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days=days))


def test_a_breach_notifies_once_opens_one_case_and_blocks_release(world):
    monitor = new_monitor(world)
    send(world, monitor, rows(week(3).end))
    send(world, monitor, rows(week(2).end, women=250))
    send(world, monitor, rows(week(1).end, women=200))

    found = windows(world, monitor)
    assert [one.status for one in found] == ["within", "breached", "breached"]
    assert [one.brief.guardrails[0].latest.value for one in found] == [1, 0.5, 0.4]
    assert len(notices("was breached in internal monitoring")) == 1
    assert Case.objects.get().measurements.count() == 2
    assert release_verdict(world) == "breached"


def test_a_breach_in_the_middle_of_one_file_is_not_passed_over(world):
    monitor = new_monitor(world)
    send(world, monitor, [*rows(week(2).end, women=250), *rows(week(1).end)])

    assert status(world, monitor) == "within"
    assert Case.objects.get().state == "open"


def test_a_retest_rests_only_on_data_from_after_the_remedy(world):
    monitor = new_monitor(world)
    send(world, monitor, rows(week(4).end, women=100))
    remedy(world, week(3).start)

    # Alone this settles nothing. Added to the week before the remedy, it would be a breach.
    send(world, monitor, rows(week(3).end, 10, 10, each=20))
    assert windows(world, monitor)[-1].status == "inconclusive"
    assert Case.objects.get().state == "awaiting_retest"

    send(world, monitor, rows(week(2).end))
    assert Case.objects.get().state == "resolved"
    assert release_verdict(world) == "within"


def test_withdrawing_the_batch_that_cleared_a_breach_brings_back_the_block_and_the_case(world):
    monitor = new_monitor(world)
    send(world, monitor, rows(week(3).end, women=100))
    remedy(world, week(2).start)
    retest = send(world, monitor, rows(week(1).end))

    withdraw_batch(actor=world.analyst, batch_id=retest.id, reason="Test data.")
    run_due_jobs()

    assert (status(world, monitor), release_verdict(world)) == ("breached", "breached")
    assert Case.objects.get().state == "open"


def test_a_release_cannot_rest_on_a_withdrawn_batch(world):
    monitor = new_monitor(world)
    batch = send(world, monitor, rows(days_ago(0)))
    assert release_verdict(world) == "within"

    withdraw_batch(actor=world.analyst, batch_id=batch.id, reason="Test data.")
    run_due_jobs()

    assert release_verdict(world) == "not_assessable"


def test_a_case_starts_with_the_jobs_that_carry_the_gap(world):
    def by_job(day, drivers):
        jobs = (("Clerk", 500), ("Driver", drivers))
        lines = [f"{line},{job}" for job, women in jobs for line in rows(day, women)]
        return csv(lines, "Gender,Decision,Applied,Job")

    monitor = new_monitor(world, replace(DATED, by="Job"), by_job(days_ago(99), 500))
    send(world, monitor, by_job(days_ago(1), 100))

    evidence = Case.objects.get().measurements.get().evidence
    [where] = (one for one in evidence if one.title == "Where the gap lies")
    ratios = {line.cells[0]: float(line.cells[3]) for line in where.blocks[-1].lines}
    assert ratios == {"Clerk": 1, "Driver": 0.2}


def test_a_new_policy_judges_the_newest_window_and_earlier_ones_keep_theirs(world):
    monitor = new_monitor(world)
    send(world, monitor, [*rows(week(2).end), *rows(week(1).end)])

    change_policy(world, replace(RATIO, ratio_at_least=None, at_least="0.7"))
    assert status(world, monitor) == "evaluating"
    evaluate_where_owed()
    run_due_jobs()

    judged = [(one.policy.number, one.status) for one in windows(world, monitor)]
    assert judged == [(1, "within"), (2, "breached")]


def test_an_evaluation_of_counts_that_changed_meanwhile_is_not_stored(world):
    monitor = new_monitor(world)
    batch = send(world, monitor, rows(week(1).end))
    change_policy(world, replace(RATIO, reason="Another."))
    outdated = assess(get_monitor(world.owner, monitor.id))
    withdraw_batch(actor=world.analyst, batch_id=batch.id, reason="Wrong file.")

    store_assessment(outdated)
    run_due_jobs()

    assert windows(world, monitor) == []


def test_a_rolling_window_adds_up_the_days_in_it(world):
    monitor = new_monitor(world, window=Window(kind="rolling", days=30))
    send(world, monitor, [line for ago in (31, 30, 1) for line in rows(days_ago(ago), 5, 5, 10)])

    assert windows(world, monitor)[-1].brief.people == 40


def test_a_change_in_the_mix_shows_as_drift_and_not_as_a_breach(world):
    monitor = new_monitor(world)
    women = rows(days_ago(1))[:1000]
    send(world, monitor, [*rows(days_ago(1)), *women, *women])

    [window] = windows(world, monitor)
    assert (window.drifted, window.status) == (True, "within")


def test_a_monitor_with_no_data_is_overdue_and_says_so_once_a_batch_was_due(world, days_later):
    monitor = new_monitor(world)
    remind()
    assert (status(world, monitor), notices("overdue")) == ("overdue", [])

    days_later(13)
    remind()
    remind()
    assert len(notices("overdue, with no data yet")) == 1


def test_old_data_never_shows_as_within(world, days_later):
    monitor = new_monitor(world)
    send(world, monitor, rows(days_ago(12)))
    assert status(world, monitor) == "within"

    days_later(1)
    assert status(world, monitor) == "overdue"
    send(world, monitor, rows(days_ago(40)))
    remind()
    assert status(world, monitor) == "overdue"
    assert len(notices("overdue")) == 1


def test_a_pause_stops_overdue_notices_but_hides_no_breach(world):
    monitor = new_monitor(world)
    send(world, monitor, rows(days_ago(30), women=100))
    pause_monitor(actor=world.analyst, monitor_id=monitor.id, reason="Out of use.")
    remind()
    assert (status(world, monitor), notices("overdue")) == ("breached", [])

    resume_monitor(actor=world.analyst, monitor_id=monitor.id)
    remind()
    assert notices("overdue")

    end_monitor(actor=world.analyst, monitor_id=monitor.id, reason="Retired.")
    with pytest.raises(IllegalTransition):
        resume_monitor(actor=world.analyst, monitor_id=monitor.id)


def test_a_review_is_asked_for_each_quarter(world, days_later):
    monitor = new_monitor(world)
    for day, asked in ((90, 0), (91, 1), (92, 1)):
        days_later(day)
        remind()
        assert len(notices("quarterly review")) == asked

    record_review(actor=world.legal, monitor_id=monitor.id, conclusion="The limits still fit.")
    for day, asked in ((182, 1), (183, 2)):
        days_later(day)
        remind()
        assert len(notices("quarterly review")) == asked


def test_a_withdrawn_pass_lifts_no_block_even_if_what_is_left_is_inconclusive(world):
    monitor = new_monitor(world)
    send(world, monitor, rows(week(4).end, women=100))
    remedy(world, week(3).start)
    send(world, monitor, rows(week(3).end, 10, 10, each=20))
    lifting = send(world, monitor, rows(week(2).end))
    Case.objects.update(state="awaiting_retest")  # so that the remedy outlasts the withdrawal

    withdraw_batch(actor=world.analyst, batch_id=lifting.id, reason="Test data.")
    run_due_jobs()

    assert windows(world, monitor)[-1].status == "inconclusive"
    assert release_verdict(world) == "breached"


def test_an_overdue_monitor_stands_in_the_way_of_a_release(world, days_later):
    send(world, new_monitor(world), rows(days_ago(12)))
    assert gate_of(world.governance, world.system).sentences == []

    days_later(1)

    [sentence] = gate_of(world.governance, world.system).sentences
    assert sentence.startswith("Monitoring is not up to date. There is no data after")


def test_an_audit_that_pools_a_breach_with_older_data_does_not_lift_it(world):
    drop = rows(week(2).end, women=250)
    send(world, new_monitor(world), drop)

    # 2,250 of 5,000 women against 2,500 of 5,000 men: a ratio of 0.9.
    year = [*rows(days_ago(300), 2000, 2000, each=4000), *drop, f"Male,Rejected,{days_ago(0)}"]
    finished_run(world.analyst, world.system, csv(year), DATED)

    assert release_verdict(world) == "breached"


def test_a_case_starts_with_the_intersections_that_carry_the_gap(world):
    def by_race(day, asian_women):
        races = (("Asian", asian_women), ("White", 500))
        lines = [f"{line},{race}" for race, women in races for line in rows(day, women)]
        return csv(lines, "Gender,Decision,Applied,Race")

    monitor = new_monitor(world, replace(DATED, race="Race"), by_race(days_ago(99), 500))
    change_policy(world, replace(RATIO, groups=("sex",)))
    send(world, monitor, by_race(days_ago(1), 100))

    evidence = Case.objects.get().measurements.get().evidence
    [where] = (one for one in evidence if one.title == "Where the gap lies")
    ratios = {line.cells[0]: float(line.cells[3]) for line in where.blocks[-1].lines}
    assert ratios == {"Female / Asian": 0.2, "Female / White": 1}
