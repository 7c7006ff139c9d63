"""The figures at the top of a member's home page."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any
from uuid import UUID

from django.utils import timezone

from audits.cases.selectors.cases import open_cases
from compliance.accounts.access import Actor, visible
from compliance.models import Lifecycle
from evenhand_site.web.pages import org_url
from evenhand_site.web.register.agenda import whole_agenda
from evenhand_site.web.register.board import board_for
from evenhand_site.web.register.standing import TIERS, USE_TITLES, Standing
from reports.dossiers.selectors.breaches import systems_in_breach
from reports.models import Report, State

SHOWN = 6
AUDIT_HORIZON = timedelta(days=90)


def _audit_is_due(system: Standing, today: date) -> bool:
    return system.lacks_audit or any(
        due.day - today <= AUDIT_HORIZON for due in system.deadlines if due.kind == "audit"
    )


# The list of systems filters by these too.
NEEDS: dict[str, tuple[str, Callable[[Standing, date], bool]]] = {
    "audit": (f"Audit due in {AUDIT_HORIZON.days} days", _audit_is_due),
    "reassessment": ("Reassessment", lambda system, _: system.needs_reassessment),
    "legal": ("Legal’s signature", lambda system, _: system.awaits_legal),
}
# And by this, which rests on verdicts that the board does not hold.
BREACH = "breach"


def in_breach(actor: Actor, board: list[Standing]) -> set[UUID]:
    """A retired system gets no new data, so nothing could ever lift its breach."""
    breached = systems_in_breach(actor)
    return {one.id for one in board if one.id in breached and one.lifecycle != Lifecycle.RETIRED}


@dataclass(frozen=True)
class Figure:
    label: str
    count: int
    url: str
    tone: str = "flag"


def dashboard(actor: Actor) -> dict[str, Any] | None:
    board, today = board_for(actor), timezone.localdate()
    if not board:
        return None
    systems = org_url(actor, "systems:list")
    uses, tiers = Counter(one.use for one in board), Counter(one.tier for one in board)

    def needing(need: str, label: str) -> Figure:
        count = sum(NEEDS[need][1](one, today) for one in board)
        return Figure(label, count, f"{systems}?needs={need}")

    breached = len(in_breach(actor, board))
    unsigned = visible(actor, Report.objects.filter(state__in=(State.DRAFT, State.ATTESTED)))
    order = {use: place for place, use in enumerate(USE_TITLES)}
    return {
        "figures": [
            needing("audit", f"Audits due in {AUDIT_HORIZON.days} days"),
            Figure("Breaching a guardrail", breached, f"{systems}?needs={BREACH}", "error"),
            Figure("Open investigations", open_cases(actor).count(), org_url(actor, "cases:list")),
            Figure("Reports to sign off", unsigned.count(), org_url(actor, "reports:list"), ""),
            needing("legal", "Classifications to sign"),
            needing("reassessment", "Systems to reassess"),
        ],
        "uses": [
            Figure(title, uses[use], f"{systems}?use={use}")
            for use, title in USE_TITLES.items()
            if uses[use]
        ],
        "tiers": [
            Figure(title, tiers[tier], f"{systems}?tier={tier}")
            for tier, title in TIERS.items()
            if tiers[tier]
        ],
        "total": len(board),
        "systems": sorted(board, key=lambda one: order[one.use])[:SHOWN],
        "agenda": whole_agenda(actor, board, SHOWN),
    }
