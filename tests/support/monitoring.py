"""Monitors made through the services, and batches whose counts are set by hand."""

from datetime import timedelta

from django.core.files.base import ContentFile
from django.utils import timezone
from msgspec.structs import replace

from audits.guardrails.services.policies import save_policy
from audits.monitoring.models import Cadence, Channel
from audits.monitoring.selectors import get_batch, get_monitor
from audits.monitoring.services.batches import send_batch
from audits.monitoring.services.monitors import start_monitor
from audits.monitoring.status import status_of
from compliance.jobs.runner import run_due_jobs
from compliance.notices.models import Notice
from evenhand.guardrails.policy import Guardrail, Policy
from evenhand.monitoring.windows import Window
from evenhand.spec import Spec
from tests.support.audits import finished_run

UNDATED = Spec(sex="Gender", outcome="Decision", favorable=("Advanced",), unfavorable=("Rejected",))
DATED = replace(UNDATED, date_column="Applied")
RATIO = Guardrail(
    name="Selection by sex",
    metric="selection_rate",
    ratio_at_least="0.8",
    reason="The usual screen.",
    action="block",
)


def days_ago(days):
    return timezone.localdate() - timedelta(days=days)


def week(ago):
    return Window().period(days_ago(7 * ago))


def rows(day, women=500, men=500, each=1000):
    """Of `each` women and `each` men, this many advance."""
    return [
        f"{sex},{'Advanced' if number < advanced else 'Rejected'},{day}"
        for sex, advanced in (("Female", women), ("Male", men))
        for number in range(each)
    ]


def csv(lines, header="Gender,Decision,Applied"):
    return "\n".join([header, *lines, ""]).encode()


def audit_and_set_policy(world, spec=DATED, data=None):
    run = finished_run(world.analyst, world.system, data or csv(rows(days_ago(3000))), spec)
    rules = Policy(guardrails=(RATIO,))
    save_policy(actor=world.governance, system_id=world.system.id, rules=rules)
    return run


def new_monitor(world, spec=DATED, data=None, window=None):
    run = audit_and_set_policy(world, spec, data)
    return start_monitor(
        actor=world.governance, run_id=run.id, window=window or Window(), cadence=Cadence.WEEKLY
    )


def send(world, monitor, data, name="batch.csv", channel=Channel.UPLOAD, **options):
    file = ContentFile(data if isinstance(data, bytes) else csv(data), name)
    batch, _ = send_batch(
        actor=world.analyst, monitor_id=monitor.id, file=file, channel=channel, **options
    )
    run_due_jobs()
    return get_batch(world.analyst, batch.id)


def status(world, monitor):
    return status_of(get_monitor(world.viewer, monitor.id)).name


def notices(containing):
    return [one.text for one in Notice.objects.all() if containing in one.text]
