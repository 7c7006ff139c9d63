"""Real worker processes: the embedded ones, and Celery over Redis."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.server import installation, needs_broker, wait_for

LEASE = 2
VARIABLES = {
    "EVENHAND_SETTINGS_MODULE": "tests.support.faulty_app.settings",
    "EVENHAND_JOB_LEASE_SECONDS": str(LEASE),
    "PYTHONPATH": str(Path(__file__).parents[3]),
}
ENQUEUE = """
from compliance.accounts.models import User
from compliance.accounts.services.organizations import open_organization
from compliance.jobs.queue import enqueue, wake
from compliance.services import register_system
user = User.objects.first() or User.objects.create_superuser("a@example.com", "A", None)
actor = open_organization(user=user, name="Jobs")
system = register_system(actor=actor, name="S", purpose="P")
for kind, queue, name in {jobs!r}:
    job = enqueue(actor, kind, system, queue=queue, name=name)
    for _ in range({repeats}):
        wake(job)
"""
JOBS = """
SELECT arguments ->> 'name', state, attempt, progress, (
    SELECT count(*) FROM accounts_logentry WHERE action = 'test.result' AND subject_id = job.id
) FROM compliance_job AS job
"""


@pytest.fixture(scope="module", params=["embedded", pytest.param("celery", marks=needs_broker)])
def site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    with installation(folder, services=request.param == "celery", **VARIABLES) as site:
        assert site.run("manage", "migrate", "--skip-checks").returncode == 0
        site.spawn("worker")
        yield site


def enqueue(site, *jobs, repeats=0):
    site.python(ENQUEUE.format(jobs=jobs, repeats=repeats))


def outcomes(site, *names):
    """For each job once it has ended: its state, its attempts and how many results it stored."""

    def ended():
        found = {
            name: [state, attempt, results]
            for name, state, attempt, _, results in site.query(JOBS)
            if state in ("succeeded", "failed")
        }
        return all(name in found for name in names) and [found[name] for name in names]

    return wait_for(ended, names)


def worker_on(site, name, attempt):
    mark = site.data_dir / f"{name}.{attempt}"
    wait_for(mark.exists, mark.name)
    return int(mark.read_text())


def test_repeated_messages_run_each_job_once(site):
    names = [f"repeated-{number}" for number in range(10)]

    enqueue(site, *[("test.plain", "quick", name) for name in names], repeats=3)

    assert outcomes(site, *names) == [["succeeded", 1, 1]] * 10


def test_a_long_job_keeps_its_lease_and_does_not_hold_up_a_quick_one(site):
    enqueue(site, ("test.gated", "heavy", "long"), ("test.plain", "quick", "short"))
    worker_on(site, "long", 1)
    rival = site.spawn("worker", "--queue", "heavy")

    assert outcomes(site, "short") == [["succeeded", 1, 1]]
    time.sleep(LEASE)
    enqueue(site, ("test.plain", "heavy", "rival"))
    assert outcomes(site, "rival") == [["succeeded", 1, 1]]
    assert ("long", "running", 1, 0.5, 0) in site.query(JOBS)

    rival.terminate()
    rival.wait()
    (site.data_dir / "long.go").touch()
    assert outcomes(site, "long") == [["succeeded", 1, 1]]


def test_a_job_outlives_its_killed_worker(site):
    enqueue(site, ("test.gated", "heavy", "killed"))

    os.kill(worker_on(site, "killed", 1), signal.SIGKILL)
    (site.data_dir / "killed.go").touch()

    assert outcomes(site, "killed") == [["succeeded", 2, 1]]


def test_a_job_that_always_kills_its_worker_fails_after_three_attempts(site):
    enqueue(site, ("test.poison", "quick", "poison"))

    [(state, _, results)] = outcomes(site, "poison")
    enqueue(site, ("test.plain", "quick", "afterward"))

    assert (state, results) == ("failed", 0)
    assert len(list(site.data_dir.glob("poison.*"))) == 3
    assert outcomes(site, "afterward") == [["succeeded", 1, 1]]


def test_a_job_made_while_the_broker_is_down_still_runs(site, monkeypatch):
    with socket.socket() as not_listening, monkeypatch.context() as patch:
        not_listening.bind(("127.0.0.1", 0))
        down = f"redis://127.0.0.1:{not_listening.getsockname()[1]}/0"
        patch.setitem(site.environment, "EVENHAND_BROKER_URL", down)
        enqueue(site, ("test.plain", "quick", "unannounced"))

    assert outcomes(site, "unannounced") == [["succeeded", 1, 1]]


@contextmanager
def own_redis(port, folder):
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as redis:
        try:
            yield
        finally:
            redis.kill()


@pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server on PATH")
def test_workers_carry_on_after_the_broker_is_killed_and_restarted(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    variables = VARIABLES | {"EVENHAND_BROKER_URL": f"redis://127.0.0.1:{port}/0"}
    with installation(tmp_path, services=False, **variables) as site:
        with own_redis(port, tmp_path):
            assert site.run("manage", "migrate", "--skip-checks").returncode == 0
            site.spawn("worker", "--queue", "quick")
            enqueue(site, ("test.gated", "quick", "before"))
            worker_on(site, "before", 1)

        (site.data_dir / "before.go").touch()
        assert outcomes(site, "before") == [["succeeded", 1, 1]]
        enqueue(site, ("test.plain", "quick", "during"))

        with own_redis(port, tmp_path):
            assert outcomes(site, "during") == [["succeeded", 1, 1]]
