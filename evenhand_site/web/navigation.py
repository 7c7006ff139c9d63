"""What every template can use: `actor`, `org`, `can.upload_data` and so on, and the menu."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from compliance.accounts.access import Action, Actor

SECTIONS = (
    ("Home", "home"),
    ("Systems", "systems:list"),
    ("Audits", "audits:list"),
    ("Reports", "reports:list"),
    ("People", "people:list"),
    ("Activity", "activity:list"),
)


def shell(request: HttpRequest) -> dict[str, Any]:
    actor: Actor | None = getattr(request, "actor", None)
    if actor is None or request.resolver_match is None:
        return {}
    here = request.resolver_match.view_name.partition(":")[0]
    menu = [
        {
            "label": label,
            "url": reverse(name, args=[actor.org.slug]),
            "current": name.partition(":")[0] == here,
        }
        for label, name in SECTIONS
    ]
    return {
        "actor": actor,
        "org": actor.org,
        "can": {action.name.lower(): actor.can(action) for action in Action},
        "menu": menu,
    }
