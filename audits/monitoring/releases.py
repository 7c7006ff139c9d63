"""What a monitor has to say before its system is released."""

from collections.abc import Iterator

from audits.guardrails.gate import Obstacle
from audits.monitoring.selectors import monitor_of
from audits.monitoring.status import gap_in_watch
from compliance.accounts.access import Actor
from compliance.models import AISystem


def unwatched(actor: Actor, system: AISystem) -> Iterator[Obstacle]:
    """The monitor's verdicts are already at the gate. This is what they do not cover."""
    monitor = monitor_of(actor, system.id)
    if monitor and (gap := gap_in_watch(monitor)):
        yield Obstacle(f"Monitoring is not up to date. {gap.detail}")
