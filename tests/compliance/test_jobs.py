import logging
import socket
import uuid

import pytest
from django.db import transaction
from django.utils import timezone

from compliance.accounts.log import record
from compliance.accounts.models import LogEntry
from compliance.flow import Flow, IllegalTransition
from compliance.jobs.claim import Claim, LostClaim
from compliance.jobs.queue import enqueue
from compliance.jobs.runner import handler, run_due_jobs, run_job
from compliance.models import Job, Queue
from evenhand.errors import InputError
from evenhand_site.safe_logging import WithoutErrorMessages
from tests.support.races import race

APPLICANT = "Jordan Example, Female, Asian"


def start(world, work, **options):
    kind = f"test.{uuid.uuid4()}"
    handler(kind, **options)(work)
    return enqueue(world.analyst, kind, world.system, queue=Queue.QUICK)


def ended(job):
    run_due_jobs()
    job.refresh_from_db()
    return job.state, job.attempt


def store(claim):
    with claim.finishing():
        record(None, "test.result", claim.job, "stored a result")


def results():
    return LogEntry.objects.filter(action="test.result").count()


def test_a_finished_job_ignores_a_second_delivery(world):
    job = start(world, store)

    run_job(job.id)
    run_job(job.id)

    assert (ended(job), results()) == (("succeeded", 1), 1)


def test_a_job_is_undone_with_the_request_that_made_it(world):
    with transaction.atomic():
        start(world, store)
        transaction.set_rollback(True)

    assert not Job.objects.exists()


def test_unusable_input_fails_at_once_with_its_message_and_is_not_logged(world, caplog):
    told = []

    def refuse(claim):
        raise InputError("There is no column named sex.")

    job = start(world, refuse, on_failure=lambda job, message: told.append(message))

    assert ended(job) == ("failed", 1)
    assert told == [job.error] == ["There is no column named sex."]
    assert not caplog.records


@pytest.mark.parametrize("fault", [KeyError, BaseException])
def test_a_fault_is_tried_three_times_and_never_quoted(world, caplog, fault):
    def crash(claim):
        with claim.finishing():
            record(None, "test.result", claim.job, "stored a result")
            raise fault(APPLICANT) from ValueError(APPLICANT)

    job = start(world, crash)

    assert (ended(job), results()) == (("failed", 3), 0)
    [product] = [
        one.formatter
        for one in logging.getLogger().handlers
        if isinstance(one.formatter, WithoutErrorMessages)
    ]
    logged = "".join(product.format(entry) for entry in caplog.records)
    assert fault.__name__ in logged
    assert "in crash" in logged
    assert APPLICANT not in logged + job.error


def test_a_passing_fault_is_outlived(world):
    def stumble(claim):
        if claim.job.attempt == 1:
            raise OSError
        store(claim)

    assert (ended(start(world, stumble)), results()) == (("succeeded", 2), 1)


def test_a_job_still_ends_when_its_failure_hook_breaks(world):
    def refuse(claim):
        raise InputError("No.")

    assert ended(start(world, refuse, on_failure=lambda job, message: 1 / 0)) == ("failed", 1)


def test_a_worker_that_wakes_after_its_lease_cannot_store_a_result(world):
    job = start(world, store)
    frozen = Claim.take(job.id)
    assert Claim.take(job.id) is None

    Job.objects.update(due_at=timezone.now())
    successor = Claim.take(job.id)

    with pytest.raises(LostClaim):
        store(frozen)
    store(successor)
    assert results() == 1


@pytest.mark.django_db(transaction=True)
def test_racing_workers_store_one_result_for_each_job(world):
    jobs = [start(world, store) for _ in range(10)]

    race(lambda _: [run_job(job.id) for job in jobs], range(4))

    assert ({ended(job) for job in jobs}, results()) == ({("succeeded", 1)}, 10)


FLOW = Flow({"pass": (["queued"], "succeeded"), "fail": (["queued"], "failed")})


@pytest.mark.django_db(transaction=True)
def test_of_two_simultaneous_transitions_one_is_refused(world):
    start(world, store)
    copies = {step: Job.objects.get() for step in FLOW.steps}

    outcomes = race(lambda step: FLOW.advance(copies[step], step, error=step), list(copies))

    assert sum(isinstance(outcome, IllegalTransition) for outcome in outcomes) == 1
    assert Job.objects.values_list("state", "error").get() in {
        ("succeeded", "pass"),
        ("failed", "fail"),
    }


def test_a_transition_from_the_wrong_state_says_where_things_stand(world):
    job = start(world, store)
    FLOW.advance(job, "fail")

    with pytest.raises(IllegalTransition, match="marked “failed”"):
        FLOW.advance(job, "pass")


@pytest.mark.django_db(transaction=True)
def test_a_frozen_broker_does_not_lose_the_job_or_fail_the_request(world, settings, caplog):
    with socket.create_server(("127.0.0.1", 0)) as never_answers:
        settings.BROKER_URL = f"redis://127.0.0.1:{never_answers.getsockname()[1]}/0"
        job = start(world, store)

    assert "The broker did not answer" in caplog.text
    assert ended(job) == ("succeeded", 1)
