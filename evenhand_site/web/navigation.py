"""What every template can use: `actor`, `org`, `can.upload_data` and so on, and the menu."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from compliance.accounts.access import Action, Actor
from evenhand_site.web.areas import offered

FIRST_SECTIONS = (
    ("Home", "home"),
    ("Systems", "systems:list"),
    ("Audits", "audits:list"),
    ("Reports", "reports:list"),
)
LAST_SECTIONS = (("People", "people:list"), ("Activity", "activity:list"))


def shell(request: HttpRequest) -> dict[str, Any]:
    actor: Actor | None = getattr(request, "actor", None)
    if actor is None or request.resolver_match is None:
        return {}
    here = request.resolver_match.view_name.partition(":")[0]
    # The areas' own sections and tabs are the organization's business, not its auditor's.
    inside = actor.can(Action.VIEW_GOVERNANCE)
    sections, tabs = (
        offered(name).values() if inside else () for name in ("SECTION", "SYSTEM_TAB")
    )
    menu = [
        {
            "label": label,
            "url": reverse(name, args=[actor.org.slug]),
            "current": name.partition(":")[0] == here,
        }
        for label, name in (*FIRST_SECTIONS, *sections, *LAST_SECTIONS)
    ]
    return {
        "actor": actor,
        "org": actor.org,
        "can": {action.name.lower(): actor.can(action) for action in Action},
        "menu": menu,
        "system_tabs": (("Overview", "systems:detail"), *tabs),
    }
