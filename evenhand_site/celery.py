"""Celery only carries wake-ups: retries, results and recovery all live in the Job table."""

from uuid import UUID

from celery import Celery
from django.conf import settings

from compliance.jobs.runner import run_job
from compliance.jobs.schedule import TICK, WORKER, run_due_work

app = Celery("evenhand", broker=settings.BROKER_URL)
app.conf.update(
    task_ignore_result=True,
    # A request must not hang on a broker that is down or frozen.
    task_publish_retry=False,
    broker_transport_options={
        "global_keyprefix": f"{settings.BROKER_PREFIX}:",
        "socket_timeout": 2,
        "socket_connect_timeout": 1,
        "max_retries": 0,
        # The Job table does the redelivering, and a worker whose ack fails goes deaf for good.
        "ack_emulation": False,
    },
    broker_connection_max_retries=None,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    # Beat only ticks. The Timer table says what is due, so any number of beats may run.
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        "tick": {"task": "jobs.tick", "schedule": TICK, "options": {"queue": WORKER, "expires": 60}}
    },
)


@app.task(name="jobs.run")
def run(job_id: str) -> None:
    run_job(UUID(job_id))


@app.task(name="jobs.tick")
def tick() -> None:
    run_due_work()
