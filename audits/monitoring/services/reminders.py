"""What the clock brings: missing data, reviews, and evaluations that are owed."""

from datetime import timedelta

from django.utils import timezone

from audits.monitoring.models import Monitor, MonitorState
from audits.monitoring.selectors import all_monitors
from audits.monitoring.services.work import EVALUATE, start_job, tell
from audits.monitoring.status import awaits_evaluation
from compliance.models import Job, JobState
from evenhand.presentation.figures import long_date

RETRY_AFTER = timedelta(hours=1)


def evaluate_where_owed() -> None:
    """After a change of policy, or an evaluation that failed."""
    for monitor in filter(awaits_evaluation, all_monitors()):
        jobs = Job.objects.filter(kind=EVALUATE, subject_id=monitor.id)
        failed = jobs.filter(state=JobState.FAILED, finished_at__gt=timezone.now() - RETRY_AFTER)
        if not (failed | jobs.filter(state=JobState.RUNNING)).exists():
            start_job(EVALUATE, monitor, monitor)


def remind() -> None:
    for monitor in all_monitors().exclude(state=MonitorState.ENDED):
        if monitor.is_overdue and not awaits_evaluation(monitor):
            _remind_of_data(monitor)
        if monitor.is_review_due:
            due = monitor.review_due_on
            key = f"review:{due}:{(timezone.localdate() - due).days // 30}"
            text = f"the quarterly review was due on {long_date(due)}."
            tell(monitor, key, text, monitor, "monitoring:detail")


def _remind_of_data(monitor: Monitor) -> None:
    """Once for each batch that is missed. A new monitor has until its first is due."""
    due = monitor.data_due_on or timezone.localdate(monitor.created_at) + monitor.allowed_age
    if (late := timezone.localdate() - due).days > 0:
        latest = monitor.latest
        gap = f"no data after {long_date(latest.last_day)}" if latest else "no data yet"
        key = f"overdue:{due}:{late // max(monitor.allowed_age, timedelta(weeks=1))}"
        tell(monitor, key, f"overdue, with {gap}.", monitor, "monitoring:detail")
