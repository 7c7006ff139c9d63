"""What a system's monitor adds to a data audit."""

from itertools import groupby

from audits.cases.models import Case
from audits.monitoring.judging import slot_of
from audits.monitoring.selectors import counted_tallies, monitor_of
from compliance.accounts.access import Actor
from evenhand.guardrails.counts import add_counts
from evenhand.presentation.figures import long_date
from evenhand.remedies.feedback import feedback_signs
from evenhand.remedies.findings import FeedbackCheck


def monitored_feedback(actor: Actor, case: Case) -> FeedbackCheck | None:
    """Signs of a feedback loop across the monitor's periods, each named by its last day of data."""
    monitor = monitor_of(actor, case.system_id)
    if monitor is None:
        return None
    tallies = counted_tallies(monitor.id).defer("strata_json")
    slots = groupby(tallies, key=lambda tally: slot_of(tally.last_day, monitor.window))
    periods = (list(alike) for _, alike in slots)
    return feedback_signs(
        {
            long_date(each[-1].last_day): add_counts([one.counts for one in each])
            for each in periods
        },
        monitored=True,
    )
