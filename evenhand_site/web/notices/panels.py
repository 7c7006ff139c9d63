"""The menu's entry for notices, and the unread ones on the home page."""

from typing import Any

from compliance.accounts.access import Action, Actor
from compliance.notices.selectors import unread_notices

SECTION = ("Notices", "notices:list")
SHOWN = 3


def home_panel(actor: Actor) -> dict[str, Any]:
    if not actor.can(Action.VIEW_GOVERNANCE):
        return {}
    unread = unread_notices(actor)
    return {"count": unread.count(), "newest": unread[:SHOWN]}
