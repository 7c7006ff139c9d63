"""Every deadline, as a page and as a file for a calendar program."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from compliance.accounts.access import Actor
from evenhand_site.web.downloads import download
from evenhand_site.web.pages import org_view, paginate
from evenhand_site.web.register.agenda import as_icalendar, whole_agenda
from evenhand_site.web.register.board import board_for


@org_view
@require_safe
def deadlines(request: HttpRequest, actor: Actor) -> HttpResponse:
    page = paginate(request, whole_agenda(actor, board_for(actor)))
    return render(request, "register/calendar.html", {"page": page})


@org_view
@require_safe
def export(request: HttpRequest, actor: Actor) -> HttpResponseBase:
    origin = settings.PUBLIC_URL or request.build_absolute_uri("/").removesuffix("/")
    content = as_icalendar(actor.org, whole_agenda(actor, board_for(actor)), origin)
    return download(content, f"{actor.org.slug}-deadlines.ics")
