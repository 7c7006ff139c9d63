"""Telling people before something lapses, and once more if it does."""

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


def remind() -> None:
    """This also works out each board at the start of a day, before anyone opens it."""
    for org in Organization.objects.all():
        board = board_of(org)
        for item in agenda(org, board):
            if item.due.kind != "keep_posted":  # it ends a duty, so nothing lapses
                _remind_of_deadline(org, item)
        for system in board:
            _remind_of_standing(org, system)


def _remind_of_deadline(org: Organization, item: Item) -> None:
    due = item.due
    days_left = (due.day - timezone.localdate()).days
    warnings = LONG_WARNINGS if due.kind in ("audit", "duties_start") else WARNINGS
    stage = min((days for days in (*warnings, -1) if days_left <= days), default=None)
    if stage is None:
        return
    when = "It was due on" if item.is_overdue else "The date is"
    notify(
        org=org,
        system=AISystem(id=item.system.id),
        key=f"deadline:{item.name}:{due.day}:{stage}",
        text=f"{item.system.name}: {due.text} {when} {long_date(due.day)}.",
        path=item.path,
        users=[User(id=due.owner_id)] if due.owner_id else [],
        roles=() if due.owner_id and not item.is_overdue else LEADS,
    )


def _remind_of_standing(org: Organization, system: Standing) -> None:
    def tell(key: str, text: str) -> None:
        notify(
            org=org,
            system=AISystem(id=system.id),
            key=f"{key}:{system.id}:{timezone.localdate():%Y-%m}",  # again each month it lasts
            text=text,
            path=reverse("systems:detail", args=[org.slug, system.id]),
            roles=(*LEADS, Role.LEGAL),
        )

    if system.obstacles and system.has_started:
        state = "is retired" if system.use == "retired" else "may not be used today"
        tell("barred", f"{system.name} {state}. {' '.join(system.obstacles)}")
    if system.needs_reassessment:
        text = f"{system.name} needs reassessment: it or the rules changed after it was assessed."
        tell(f"reassess:{system.revision}", text)
