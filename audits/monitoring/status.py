"""The one status that a monitor shows. It is worked out when read, so it cannot go stale."""

from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from audits.monitoring.models import Monitor, MonitorState
from evenhand.presentation.figures import counted, long_date
from evenhand.presentation.guardrails import VERDICT_TITLES

_MEANINGS = {
    "breached": "A guardrail is outside its limit, beyond what chance explains.",
    "inconclusive": "There is too little data to settle every guardrail.",
    "not_assessable": "The data lacks something that a guardrail needs.",
    "within": "Every guardrail is within its limit.",
}
_TITLES = {
    **VERDICT_TITLES,
    "ended": "Ended",
    "paused": "Paused",
    "held": "Batch not counted",
    "evaluating": "Evaluating",
}


@dataclass(frozen=True)
class Status:
    name: str
    detail: str

    @property
    def title(self) -> str:
        return _TITLES[self.name]

    @property
    def tone(self) -> str:
        return "error" if self.name == "breached" else "flag" if self.needs_attention else ""

    @property
    def needs_attention(self) -> bool:
        return self.name in ("breached", "overdue", "held", "not_assessable")


def status_of(monitor: Monitor) -> Status:
    """Takes a monitor from the selectors. Only fresh, complete data can show "within"."""
    if monitor.state == MonitorState.ENDED:
        return Status("ended", f"It ended on {_since(monitor)}.")
    verdict = monitor.latest.status if monitor.latest else "not_assessable"
    if verdict != "breached" and (gap := gap_in_watch(monitor)):
        return gap
    return Status(verdict, _MEANINGS[verdict])


def gap_in_watch(monitor: Monitor) -> Status | None:
    """Why the latest verdicts may not speak for today."""
    if monitor.state == MonitorState.PAUSED:
        return Status("paused", f"Nothing has been checked since {_since(monitor)}.")
    if held := _noted(monitor, "held_batches"):
        return Status("held", f"{counted(held, 'batch needs', 'batches need')} attention.")
    if awaits_evaluation(monitor):
        return Status("evaluating", "The data or the policy changed since the last evaluation.")
    if monitor.latest is None:
        return Status("overdue", "No data has been counted yet.")
    if monitor.is_overdue:
        return Status("overdue", f"There is no data after {long_date(monitor.latest.last_day)}.")
    return None


def awaits_evaluation(monitor: Monitor) -> bool:
    latest = monitor.latest
    new_policy = latest is not None and latest.policy_id != _noted(monitor, "policy_id")
    return monitor.stale_from is not None or (monitor.is_active and new_policy)


def _since(monitor: Monitor) -> str:
    return long_date(timezone.localdate(monitor.state_since))


def _noted(monitor: Monitor, annotation: str) -> Any:
    return getattr(monitor, annotation)
