"""The board's deadlines in order, and as an iCalendar file."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from functools import cache
from heapq import nsmallest
from operator import attrgetter
from uuid import uuid5

from django.urls import reverse
from django.utils import timezone

from compliance.accounts.access import Actor
from compliance.accounts.models import Organization
from evenhand.record import Record
from evenhand_site.web.register.standing import Due, Standing
from reports.dossiers.models import Incident
from reports.dossiers.selectors.records import deadlines

_ROUTES = {"evidence": "register:duties", "duties_start": "register:duties"}


class Item(Record, gc=False):
    due: Due
    system: Standing
    slug: str

    @property
    def path(self) -> str:
        if self.due.kind in ("incident", "risk"):
            return reverse(f"dossiers:{self.due.kind}", args=[self.slug, self.due.key])
        if self.due.kind == "duty":
            return reverse("register:duty", args=[self.slug, self.system.id, self.due.key])
        return reverse(
            _ROUTES.get(self.due.kind, "register:ll144"), args=[self.slug, self.system.id]
        )

    @property
    def is_overdue(self) -> bool:
        return self.due.day < timezone.localdate()

    @property
    def name(self) -> str:
        """It stays the same when the day moves, so a calendar updates its event."""
        return f"{self.system.id}:{self.due.kind}:{self.due.key}"


def agenda(org: Organization, board: Iterable[Standing]) -> list[Item]:
    items = (
        Item(due=due, system=system, slug=org.slug) for system in board for due in system.deadlines
    )
    return sorted(items, key=attrgetter("due.day"))


def whole_agenda(actor: Actor, board: Sequence[Standing], most: int | None = None) -> list[Item]:
    """With the limits of incidents and the reviews of risks, which send their own reminders."""
    dated = [one for one in board if one.deadlines]
    if most:
        dated = nsmallest(most, dated, key=lambda one: one.deadlines[0].day)
    items = (*_paperwork(actor, board, most), *agenda(actor.org, dated))
    return sorted(items, key=attrgetter("due.day"))[:most]


def _paperwork(actor: Actor, board: Sequence[Standing], most: int | None) -> Iterator[Item]:
    systems = {one.id: one for one in board}
    for one in deadlines(actor, most):
        due = Due(
            kind="incident" if isinstance(one.row, Incident) else "risk",
            day=one.day,
            text=one.title.removesuffix(".") + ".",
            key=str(one.row.id),
        )
        if system := systems.get(one.row.system_id):  # it may be newer than the board
            yield Item(due=due, system=system, slug=actor.org.slug)


def as_icalendar(org: Organization, items: Iterable[Item], origin: str) -> bytes:
    # Slow to import, and only this download needs it.
    from icalendar import Calendar, Event, vDDDTypes, vText, vUri

    calendar = Calendar.new(prodid="-//Evenhand//Deadlines//EN", name=f"{org}: AI deadlines")
    # Ready-made values, shared between events, spare `Event.add` from working out each type.
    moment, now, free = cache(vDDDTypes), timezone.now(), vText("TRANSPARENT")
    for item in items:
        event = Event(
            uid=vText(str(uuid5(org.id, item.name))),
            dtstamp=moment(now),
            dtstart=moment(item.due.day),
            dtend=moment(item.due.day + timedelta(days=1)),
            summary=vText(f"{item.system.name}: {item.due.text}"),
            url=vUri(origin + item.path),
            transp=free,
        )
        calendar.add_component(event)
    return calendar.to_ical(sorted=False)
