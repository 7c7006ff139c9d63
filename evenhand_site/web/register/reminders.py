"""Telling people before something lapses, and once more if it does."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.core.cache import cache
from django.urls import reverse
from django.utils import timezone

from compliance.accounts.models import Organization, Role, User
from compliance.models import AISystem
from compliance.notices.services import notify
from evenhand.presentation.figures import long_date
from evenhand_site.web.register.agenda import Item, agenda
from evenhand_site.web.register.board import board_of
from evenhand_site.web.register.standing import Standing

LEADS = (Role.OWNER, Role.GOVERNANCE)
# Days before a deadline. An audit and a new set of duties take months to prepare for.
LONG_WARNINGS = (90, 60, 30, 7, 1)
WARNINGS = (14, 7, 1)
_STATES = {"retired": "is retired", "undecided": "is not cleared for use"}
_KEPT_SECONDS = 2 * 24 * 3600


class Reminder(NamedTuple):
    key: str
    system_id: UUID
    text: str
    path: str
    roles: tuple[Role, ...] = (*LEADS, Role.LEGAL)
    owner_id: UUID | None = None


def remind() -> None:
    """This also works out each board at the start of a day, before anyone opens it."""
    today = timezone.localdate()
    for org in Organization.objects.all():
        board = board_of(org)
        due = [one for item in agenda(org, board) for one in _of_deadline(item, today)]
        due += (one for system in board for one in _of_standing(org, system, today))
        # `notify` ignores a repeat, but takes a transaction to find that out.
        memory = f"register-reminded:{org.id}"
        sent = cache.get(memory, ())
        for one in due:
            if one.key not in sent:
                notify(
                    org=org,
                    system=AISystem(id=one.system_id),
                    key=one.key,
                    text=one.text,
                    path=one.path,
                    users=[User(id=one.owner_id)] if one.owner_id else [],
                    roles=one.roles,
                )
        cache.set(memory, {one.key for one in due}, _KEPT_SECONDS)


def _of_deadline(item: Item, today: date) -> Iterator[Reminder]:
    due = item.due
    days_left = (due.day - today).days
    warnings = LONG_WARNINGS if due.kind in ("audit", "duties_start") else WARNINGS
    stage = min((days for days in (*warnings, -1) if days_left <= days), default=None)
    if stage is None or due.kind == "keep_posted":  # that day ends a duty, so nothing lapses
        return
    when = "It was due on" if days_left < 0 else "The date is"
    yield Reminder(
        key=f"deadline:{item.name}:{due.day}:{stage}",
        system_id=item.system.id,
        text=f"{item.system.name}: {due.text} {when} {long_date(due.day)}.",
        path=item.path,
        roles=() if due.owner_id and days_left >= 0 else LEADS,
        owner_id=due.owner_id,
    )


def _of_standing(org: Organization, system: Standing, today: date) -> Iterator[Reminder]:
    def monthly(key: str, text: str) -> Reminder:
        path = reverse("systems:detail", args=[org.slug, system.id])
        return Reminder(f"{key}:{system.id}:{today:%Y-%m}", system.id, text, path)

    if system.obstacles and system.has_started:
        state = _STATES.get(system.use, "may not be used today")
        yield monthly("barred", f"{system.name} {state}. {' '.join(system.obstacles)}")
    if system.needs_reassessment:
        text = f"{system.name} needs reassessment: it or the rules changed after it was assessed."
        yield monthly(f"reassess:{system.revision}", text)
