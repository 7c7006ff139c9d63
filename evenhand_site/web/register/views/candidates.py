"""The notice to candidates, and their requests for data."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST
from msgspec.structs import asdict

from compliance.accounts.access import Action, Actor, get_visible, require
from compliance.models import AISystem
from compliance.register.models import Answer
from compliance.register.selectors.ll144 import list_candidate_notices, list_data_requests
from compliance.register.selectors.systems import governed_system
from compliance.register.services import candidates as services
from evenhand.law.ll144_duties.clocks import latest_notice
from evenhand.law.ll144_duties.notice import DataDisclosure, NoticeFacts
from evenhand.law.ll144_duties.rules import clause
from evenhand.presentation.figures import long_date
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, redirect_to
from evenhand_site.web.register.fields import day, long_text


class NoticeForm(forms.Form):
    employer = forms.CharField(max_length=120)
    audience = forms.ChoiceField(
        label="Who receives it",
        choices=(("candidates", "Candidates for hire"), ("employees", "Employees, for promotion")),
    )
    position = forms.CharField(
        max_length=120, required=False, help_text="A notice on a website need not name one."
    )
    assesses = long_text(
        "Qualifications and characteristics that the tool assesses", help_text="One on each line."
    )
    contact = forms.CharField(
        label="Where people can write",
        max_length=200,
        help_text="An email or postal address, for accommodations and data requests.",
    )
    collected = long_text("Type of data collected", rows=2)
    source = long_text("Source of the data", rows=2)
    retention = long_text("Retention policy", rows=2)
    summary_url = forms.URLField(
        label="Address of the audit summary", max_length=500, required=False, assume_scheme="https"
    )
    given_on = day("Date of the notice", initial=timezone.localdate)

    def facts(self, system: AISystem) -> NoticeFacts:
        given = {name: value for name, value in self.cleaned_data.items() if name != "given_on"}
        data = DataDisclosure(
            **{name: given.pop(name) for name in DataDisclosure.__struct_fields__}
        )
        given["assesses"] = tuple(given["assesses"].splitlines())
        return NoticeFacts(tool=system.name, data=data, **given)


class GiveForm(forms.Form):
    where = forms.CharField(
        label="Where or how it was given", max_length=500, help_text="Such as the page’s address."
    )


class RequestForm(forms.Form):
    reference = forms.CharField(
        max_length=40, help_text="Your own ticket number. Leave out the person’s name and address."
    )
    received_on = day("Received on", initial=timezone.localdate)


class AnswerForm(forms.Form):
    answer = forms.ChoiceField(choices=Answer, widget=forms.RadioSelect)
    answered_on = day("Answered on", initial=timezone.localdate)


@org_view
@require_http_methods(["GET", "POST"])
def write_notice(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id, Action.TRACK_DUTIES)
    initial: dict[str, Any] = {"employer": actor.org.name}
    if last := list_candidate_notices(actor, system.id).order_by("created_at").last():
        initial = asdict(last.facts) | asdict(last.facts.data)
        initial["assesses"] = "\n".join(last.facts.assesses)
    form = NoticeForm(initial=initial, **posted(request))
    if form.is_valid():
        with errors_on(form):
            facts, given_on = form.facts(system), form.cleaned_data["given_on"]
            draft = services.draft_notice(
                actor=actor, system_id=system.id, facts=facts, given_on=given_on
            )
            return redirect_to(actor, "register:notice", system.id, draft.id)
    about = "Evenhand writes the text, and works out the first day on which the tool may be used."
    if (first := system.first_used_on) and first > timezone.localdate():
        about += (
            f" For first use on {long_date(first)}, give it by {long_date(latest_notice(first))}."
        )
    return _page(request, actor, system, form, "Write the notice", "Write the text", about)


@org_view
@require_http_methods(["GET", "POST"])
def notice(request: HttpRequest, actor: Actor, system_id: UUID, notice_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id)
    shown = get_visible(actor, list_candidate_notices(actor, system.id), notice_id)
    form = GiveForm(**posted(request))
    if form.is_bound:
        require(actor, Action.PUBLISH_REPORT, system)
    if form.is_valid():
        with errors_on(form):
            services.give_notice(
                actor=actor, system_id=system.id, notice_id=shown.id, **form.cleaned_data
            )
            return redirect_to(actor, "register:ll144", system.id)
    return render(request, "register/notice.html", {"system": system, "row": shown, "form": form})


@org_view
@require_POST
def withdraw(request: HttpRequest, actor: Actor, system_id: UUID, notice_id: UUID) -> HttpResponse:
    services.withdraw_notice(actor=actor, system_id=system_id, notice_id=notice_id)
    return redirect_to(actor, "register:ll144", system_id)


@org_view
@require_http_methods(["GET", "POST"])
def receive(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id, Action.TRACK_DUTIES)
    form = RequestForm(**posted(request))
    if form.is_valid():
        with errors_on(form):
            asked = services.receive_request(actor=actor, system_id=system.id, **form.cleaned_data)
            messages.success(request, f"Answer request {asked} by {long_date(asked.due_on)}.")
            return redirect_to(actor, "register:ll144", system.id)
    about = clause("data_request").requires
    return _page(request, actor, system, form, "Record a data request", "Record the request", about)


@org_view
@require_http_methods(["GET", "POST"])
def answer(request: HttpRequest, actor: Actor, system_id: UUID, request_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id, Action.TRACK_DUTIES)
    asked = get_visible(actor, list_data_requests(actor, system.id), request_id)
    form = AnswerForm(**posted(request))
    if form.is_valid():
        with errors_on(form):
            services.answer_request(
                actor=actor, system_id=system.id, request_id=asked.id, **form.cleaned_data
            )
            return redirect_to(actor, "register:ll144", system.id)
    about = f"It came on {long_date(asked.received_on)}, and is due by {long_date(asked.due_on)}."
    return _page(request, actor, system, form, f"Request {asked}", "Record the answer", about)


@org_view
@require_POST
def remove(request: HttpRequest, actor: Actor, system_id: UUID, request_id: UUID) -> HttpResponse:
    services.remove_request(actor=actor, system_id=system_id, request_id=request_id)
    messages.success(request, "The request is removed.")
    return redirect_to(actor, "register:ll144", system_id)


def _page(
    request: HttpRequest,
    actor: Actor,
    system: AISystem,
    form: forms.Form,
    title: str,
    submit: str,
    about: str,
) -> HttpResponse:
    context = {"system": system, "form": form, "title": title, "submit": submit, "about": about}
    back = org_url(actor, "register:ll144", system.id)
    return render(request, "register/form.html", context | {"cancel_url": back})
