"""What a breach could cost. Nothing typed here is stored."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from compliance.accounts.access import Actor
from compliance.register.selectors.systems import governed_system
from evenhand.law.ai_act.fines import fine_rules, maximum_fine
from evenhand.law.ll144_duties.penalties import penalty_range
from evenhand.law.ll144_duties.rules import clause
from evenhand_site.web.forms import errors_on
from evenhand_site.web.pages import org_view

_MOST = 10**14


class FinesForm(forms.Form):
    turnover = forms.IntegerField(
        label="Worldwide turnover last year, in euros", min_value=0, max_value=_MOST
    )
    size = forms.ChoiceField(
        label="Size of the enterprise",
        choices=(("large", "Large"), ("smc", "Small mid-cap"), ("sme", "Small or medium-sized")),
    )


class PenaltyForm(forms.Form):
    days_of_use = forms.IntegerField(label="Days of unlawful use", min_value=0, max_value=_MOST)
    missed_notices = forms.IntegerField(
        label="Notices not given", min_value=0, max_value=_MOST, initial=0
    )
    missed_on_first_day = forms.IntegerField(
        label="Of those, on the first day", min_value=0, max_value=_MOST, initial=0
    )
    earlier_violation = forms.BooleanField(label="There was an earlier violation", required=False)


@org_view
@require_safe
def fines(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system, form = governed_system(actor, system_id), FinesForm(request.GET or None)
    facts = form.cleaned_data if form.is_valid() else None
    rows = [
        (rule, facts and maximum_fine(breach, on=timezone.localdate(), **facts))
        for breach, rule in fine_rules().items()
    ]
    context = {"system": system, "form": form, "rows": rows, "is_worked_out": bool(facts)}
    return render(request, "register/fines.html", context)


@org_view
@require_safe
def penalties(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system, form = governed_system(actor, system_id), PenaltyForm(request.GET or None)
    context = {"system": system, "form": form, "rule": clause("penalties")}
    if form.is_valid():
        with errors_on(form):
            context["range"] = penalty_range(on=timezone.localdate(), **form.cleaned_data)
    return render(request, "register/penalties.html", context)
