"""The risk register and the human oversight record."""

from datetime import timedelta
from uuid import UUID

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.selectors import timeline
from compliance.models import AISystem
from compliance.register.selectors.systems import governed_system
from evenhand_site.web.dossiers.forms import RiskForm, VersionForm, ask, form_page
from evenhand_site.web.forms import posted
from evenhand_site.web.pages import org_url, org_view, redirect_to
from reports.dossiers.models import OVERSIGHT_QUESTIONS, Risk, RiskState
from reports.dossiers.selectors.records import get_risk, list_oversight
from reports.dossiers.services.risks import save_risk, write_oversight

FIRST_REVIEW = timedelta(days=182)


@org_view
@require_http_methods(["GET", "POST"])
def new_risk(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    return _risk_form(request, actor, governed_system(actor, system_id, Action.TRACK_DUTIES), None)


@org_view
@require_http_methods(["GET", "POST"])
def edit_risk(request: HttpRequest, actor: Actor, risk_id: UUID) -> HttpResponse:
    found = get_risk(actor, risk_id)
    require(actor, Action.TRACK_DUTIES, found)
    return _risk_form(request, actor, found.system, found)


@org_view
@require_safe
def risk(request: HttpRequest, actor: Actor, risk_id: UUID) -> HttpResponse:
    found = get_risk(actor, risk_id)
    entries = timeline(actor, subject_ids=[found.id])[:30]
    context = {"risk": found, "system": found.system, "entries": entries}
    return render(request, "dossiers/risk.html", context)


@org_view
@require_safe
def oversight(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id)
    context = {"system": system, "versions": list_oversight(actor, system.id)}
    return render(request, "dossiers/oversight.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def write_oversight_page(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id, Action.TRACK_DUTIES)
    last = list_oversight(actor, system.id).first()
    initial = {**last.answers, "seen_version": last.version} if last else {"seen_version": 0}
    form = VersionForm(initial=initial, **posted(request))
    ask(form, OVERSIGHT_QUESTIONS)
    if form.is_valid():
        with form.saving():
            typed = form.cleaned_data
            write_oversight(
                actor=actor, system_id=system.id, answers=typed, seen_version=typed["seen_version"]
            )
            return redirect_to(actor, "dossiers:oversight", system.id)
    return form_page(
        request,
        form,
        system,
        org_url(actor, "dossiers:overview", system.id),
        heading="Human oversight",
        about="Articles 14 and 26(2) of the EU AI Act. Your answers go into the technical "
        "documentation and the impact assessment.",
    )


def _risk_form(
    request: HttpRequest, actor: Actor, system: AISystem, found: Risk | None
) -> HttpResponse:
    review_on = timezone.localdate() + FIRST_REVIEW
    initial = {"seen_version": 0, "owner": actor.user, "review_on": review_on}
    if found:
        initial = model_to_dict(found) | {"seen_version": found.revision}
    form = RiskForm(actor, initial=initial, **posted(request))
    back = org_url(actor, "dossiers:overview", system.id) + "#risks"
    if form.is_valid():
        with form.saving():
            risk_id = found.id if found else None
            save_risk(actor=actor, system_id=system.id, risk_id=risk_id, **form.cleaned_data)
            return redirect(back)
    about = "A risk to people’s health, safety or fundamental rights (EU AI Act, Article 9)."
    if found and found.state != RiskState.OPEN and not actor.can(Action.DECIDE):
        about = "Saving opens this risk again, for governance or legal to decide on."
    heading = "Edit the risk" if found else "Add a risk"
    return form_page(request, form, system, back, heading=heading, about=about)
