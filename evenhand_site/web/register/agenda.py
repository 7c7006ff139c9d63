"""The board's deadlines in order, and as an iCalendar file."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from operator import attrgetter
from uuid import uuid5

from django.urls import reverse
from django.utils import timezone

from compliance.accounts.models import Organization
from evenhand.record import Record
from evenhand_site.web.register.standing import Due, Standing

_ROUTES = {"evidence": "register:duties", "duties_start": "register:duties"}


class Item(Record, gc=False):
    due: Due
    system: Standing
    slug: str

    @property
    def path(self) -> str:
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


def as_icalendar(org: Organization, items: Iterable[Item], address: Callable[[str], str]) -> bytes:
    from icalendar import Calendar, Event  # slow to import, and only this download needs it

    calendar = Calendar.new(prodid="-//Evenhand//Deadlines//EN", name=f"{org}: AI deadlines")
    for item in items:
        event = Event()
        event.add("uid", str(uuid5(org.id, item.name)))
        event.add("dtstamp", timezone.now())
        event.add("dtstart", item.due.day)
        event.add("dtend", item.due.day + timedelta(days=1))
        event.add("summary", f"{item.system.name}: {item.due.text}")
        event.add("url", address(item.path))
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return calendar.to_ical()
