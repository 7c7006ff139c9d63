"""An organization's home page, which leads each role to its next step."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from compliance.accounts.access import Action, Actor
from compliance.accounts.models import Role
from compliance.accounts.selectors import (
    list_engagements,
    list_invitations,
    list_members,
    timeline,
)
from compliance.models import AISystem
from compliance.selectors import list_systems
from evenhand_site.web.areas import panels
from evenhand_site.web.pages import org_url, org_view
from evenhand_site.web.register.dashboard import dashboard

SYSTEMS_SHOWN = 8
PRESSING = ("dossiers", "reports", "cases", "guardrails", "monitoring")
REPORTS = "reports/_home_panel.html"
ROLE_IN_BRIEF = {
    Role.OWNER: "You manage this organization’s people, systems and audits.",
    Role.GOVERNANCE: "You register systems, engage auditors and publish approved summaries.",
    Role.ANALYST: "You upload data and run internal assessments.",
    Role.LEGAL: "You review each signed report, and approve or refuse it.",
    Role.VIEWER: "You can read results and reports.",
    Role.AUDITOR: "You audit the systems that you are engaged on, and sign their reports.",
}


@dataclass(frozen=True)
class Step:
    title: str
    why: str
    url: str


@org_view
@require_safe
def home(request: HttpRequest, actor: Actor) -> HttpResponse:
    systems = list(list_systems(actor)[:SYSTEMS_SHOWN])
    context = {
        "brief": ROLE_IN_BRIEF[actor.role],
        "steps": _setup_steps(actor, systems),
        "systems": systems,
        "dashboard": actor.can(Action.VIEW_GOVERNANCE) and dashboard(actor),
        "entries": timeline(actor)[:6],
        **_sorted_panels(actor),
    }
    return render(request, "home.html", context)


def _sorted_panels(actor: Actor) -> dict[str, list[tuple[str, object]]]:
    """What waits for this person, the most pressing first; and what merely happened."""
    rest: dict[str, Any] = dict(panels("home_panel", actor))
    waiting = {name: rest.pop(name) for name in (f"{area}/_home_panel.html" for area in PRESSING)}
    # The reports panel holds one of each kind.
    rest[REPORTS] = {"recent": waiting[REPORTS].pop("recent")}
    return {"waiting": list(waiting.items()), "panels": list(rest.items())}


def _setup_steps(actor: Actor, systems: list[AISystem]) -> list[Step]:
    """What must be in place for a signed audit. The panels take over from there."""
    steps = []
    if not actor.can(Action.EDIT_SYSTEMS):
        return []
    invited = set(list_invitations(actor).values_list("role", flat=True))
    if not systems:
        why = "Each audit belongs to one AI system. Its name and purpose are enough to begin."
        steps.append(Step("Register a system", why, org_url(actor, "systems:register")))
    elif Role.AUDITOR not in invited and not list_engagements(actor).current().exists():
        why = (
            "Local Law 144 requires an independent auditor. Until you have one, "
            "your team can run internal assessments."
        )
        steps.append(Step("Engage an auditor", why, org_url(actor, "people:engage")))
    covered = invited.union(list_members(actor).values_list("role", flat=True))
    if actor.is_host and Role.OWNER not in covered:
        why = "You can work alone for now. When their owner joins, they run the organization."
        steps.append(Step("Invite your client", why, _invite_url(actor, Role.OWNER)))
    if actor.role == Role.OWNER and Role.LEGAL not in covered:
        why = "Someone in the legal role approves each report after it is signed."
        steps.append(Step("Invite a legal reviewer", why, _invite_url(actor, Role.LEGAL)))
    return steps


def _invite_url(actor: Actor, role: Role) -> str:
    return f"{org_url(actor, 'people:invite')}?role={role}"
