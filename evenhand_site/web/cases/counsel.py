"""Counsel's notes on a case, and who may read them."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from audits.cases.selectors.cases import get_case
from audits.cases.selectors.counsel import counsel_notes, counsel_seats, is_seated, is_unkept
from audits.cases.services.counsel import add_note, end_seat, grant_seat, keep_notes
from compliance.accounts.access import Action, Actor, require
from evenhand.errors import InputError
from evenhand_site.web.cases.forms import NoteForm, SeatForm
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_view, redirect_to


@org_view
@require_http_methods(["GET", "POST"])
def notes(request: HttpRequest, actor: Actor, case_id: UUID) -> HttpResponse:
    case = get_case(actor, case_id)
    if not is_seated(actor, case) and request.method == "GET":
        require(actor, Action.KEEP_COUNSEL_NOTES, case)
        context = {"case": case, "unkept": is_unkept(actor, case)}
        return render(request, "cases/notes_closed.html", context)
    written, form = counsel_notes(actor, case), NoteForm(**posted(request))
    if form.is_valid():
        with errors_on(form):
            add_note(actor=actor, case_id=case.id, **form.cleaned_data)
            return redirect_to(actor, "cases:notes", case.id)
    return render(
        request,
        "cases/notes.html",
        {
            "case": case,
            "form": form,
            "notes": written,
            "seats": counsel_seats(actor, case),
            "seat_form": SeatForm(actor, case),
        },
    )


@org_view
@require_POST
def keep(request: HttpRequest, actor: Actor, case_id: UUID) -> HttpResponse:
    keep_notes(actor=actor, case_id=case_id)
    return redirect_to(actor, "cases:notes", case_id)


@org_view
@require_POST
def seat(request: HttpRequest, actor: Actor, case_id: UUID) -> HttpResponse:
    case = get_case(actor, case_id)
    require(actor, Action.KEEP_COUNSEL_NOTES, case)
    form = SeatForm(actor, case, data=request.POST)
    if not form.is_valid():
        raise InputError("Choose a member who may work on investigations.")
    grant_seat(actor=actor, case_id=case.id, **form.cleaned_data)
    return redirect_to(actor, "cases:notes", case.id)


@org_view
@require_POST
def unseat(request: HttpRequest, actor: Actor, case_id: UUID, seat_id: UUID) -> HttpResponse:
    end_seat(actor=actor, case_id=case_id, seat_id=seat_id)
    return redirect_to(actor, "cases:notes", case_id)
