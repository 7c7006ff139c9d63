"""Every system's standing, kept between requests so that large registers open at once.

Each write appends to the activity log in its own transaction. So the log names exactly the systems
that changed since the board was stored, and a stored board can never be shown out of date.
"""

import msgspec
from django.core.cache import cache
from django.utils import timezone

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import head
from compliance.accounts.models import LogEntry, Organization
from compliance.register.services.imports import IMPORTED
from evenhand.law.ai_act.act import act
from evenhand.law.ll144_duties.rules import employer_rules
from evenhand.version import __version__
from evenhand_site.web.register.standing import Standing, standings
from evenhand_site.web.register.tool_facts import Scope

_KEPT_SECONDS = 2 * 24 * 3600
# Past this many log entries, working out every system is about as quick.
_MOST_ENTRIES = 500


def board_for(actor: Actor) -> list[Standing]:
    require(actor, Action.VIEW_GOVERNANCE)
    return board_of(actor.org)


def board_of(org: Organization) -> list[Standing]:
    """By name. For jobs, and for callers that have checked access."""
    today, key = timezone.localdate(), f"register-board:{org.id}"
    basis = (
        today,
        __version__,
        act().version,
        employer_rules().version,
        Standing.__struct_fields__,
    )
    length = head(org).length  # first, so that nothing read below is older
    stored_basis, stored_length, packed = cache.get(key, (None, 0, b""))
    if (stored_basis, stored_length) == (basis, length):
        return _unpacked(packed)

    entries = LogEntry.objects.filter(org=org, number__gt=stored_length)
    since = list(entries.values_list("system_id", "action")[:_MOST_ENTRIES])
    if (
        stored_basis == basis
        and len(since) < _MOST_ENTRIES
        and all(action != IMPORTED for _, action in since)
    ):
        changed = {system_id for system_id, _ in since if system_id}
        board = [one for one in _unpacked(packed) if one.id not in changed]
        board += standings(Scope(org.id, changed), today)
    else:
        board = standings(Scope(org.id), today)
    board.sort(key=lambda one: one.name.casefold())
    cache.set(key, (basis, length, msgspec.msgpack.encode(board)), _KEPT_SECONDS)
    return board


def _unpacked(packed: bytes) -> list[Standing]:
    return msgspec.msgpack.decode(packed, type=list[Standing])
