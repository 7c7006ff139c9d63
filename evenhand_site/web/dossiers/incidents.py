"""Serious incidents."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.selectors import timeline
from compliance.register.selectors.duties import obligations_of
from compliance.register.selectors.systems import governed_system
from evenhand.law.ai_act.incidents import incident_rules
from evenhand_site.web.dossiers import forms as incident_forms
from evenhand_site.web.dossiers.forms import IncidentForm, form_page
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import View, org_url, org_view, redirect_to
from reports.dossiers.models import INCIDENT_FLOW, Incident
from reports.dossiers.selectors.records import get_incident
from reports.dossiers.services import incidents

REPORTING_DUTIES = ("eu_ai_act.73", "eu_ai_act.26.5")


@org_view
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id, Action.TRACK_DUTIES)
    # The day is not filled in: today's date would be the most favorable guess.
    form = IncidentForm(actor, initial={"owner": actor.user}, **posted(request))
    if form.is_valid():
        with errors_on(form):
            saved = incidents.open_incident(actor=actor, system_id=system.id, **form.cleaned_data)
            return redirect_to(actor, "dossiers:incident", saved.id)
    return form_page(
        request,
        form,
        system,
        org_url(actor, "dossiers:overview", system.id),
        heading="Record a serious incident",
        about="This works out the limit under Article 73 of the EU AI Act, and tells governance "
        "and legal. Evenhand sends nothing to any authority.",
        submit="Record the incident",
    )


@org_view
@require_safe
def detail(request: HttpRequest, actor: Actor, incident_id: UUID) -> HttpResponse:
    incident = get_incident(actor, incident_id)
    owed = obligations_of(actor, incident.system_id)
    context = {
        "incident": incident,
        "system": incident.system,
        "duties": [one for one in owed if one.id in REPORTING_DUTIES],
        "rules": incident_rules(),
        "entries": timeline(actor, subject_ids=[incident.id])[:30],
    }
    return render(request, "dossiers/incident.html", context)


@org_view
@require_POST
def reopen(request: HttpRequest, actor: Actor, incident_id: UUID) -> HttpResponse:
    incidents.reopen_incident(actor=actor, incident_id=incident_id)
    return redirect_to(actor, "dossiers:incident", incident_id)


def _step_page(
    step: str,
    form_class: type[forms.Form],
    service: Callable[..., Incident],
    heading: str,
    action: Action = Action.TRACK_DUTIES,
) -> View:
    @org_view
    @require_http_methods(["GET", "POST"])
    def page(request: HttpRequest, actor: Actor, incident_id: UUID) -> HttpResponse:
        incident = get_incident(actor, incident_id)
        require(actor, action, incident)
        if request.method == "GET" and not INCIDENT_FLOW.allows(incident, step):
            return redirect_to(actor, "dossiers:incident", incident.id)
        options: dict[str, Any] = posted(request)
        if form_class is IncidentForm:
            initial = model_to_dict(incident) | {"kinds": incident.kinds.split()}
            options |= {"actor": actor, "initial": initial}
        form = form_class(**options)
        if form.is_valid():
            with errors_on(form):
                service(actor=actor, incident_id=incident.id, **form.cleaned_data)
                return redirect_to(actor, "dossiers:incident", incident.id)
        back = org_url(actor, "dossiers:incident", incident.id)
        return form_page(request, form, incident.system, back, heading=heading, about=str(incident))

    return page


correct = _step_page("correct", IncidentForm, incidents.correct_incident, "Correct the incident")
report = _step_page(
    "report", incident_forms.ReportedForm, incidents.report_incident, "Note that it was reported"
)
close = _step_page(
    "close", incident_forms.ClosingForm, incidents.close_incident, "Close the incident"
)
dismiss = _step_page(
    "dismiss",
    incident_forms.DismissalForm,
    incidents.dismiss_incident,
    "Decide that it is not reportable",
    Action.DECIDE,
)
