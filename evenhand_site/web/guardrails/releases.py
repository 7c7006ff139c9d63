"""Marking a version as released."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from audits.guardrails.gate import gate_of
from audits.guardrails.services.releases import release_version
from compliance.accounts.access import Action, Actor, require
from compliance.selectors import get_system
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, redirect_to


class ReleaseForm(forms.Form):
    version = forms.CharField(required=False)
    seen = forms.CharField(required=False)
    decision = forms.CharField(
        label="Why you release it all the same",
        max_length=10_000,
        widget=forms.Textarea({"rows": 4}),
        help_text="It is kept with your name, and the owner, governance and legal roles are told.",
    )


@org_view
@require_http_methods(["GET", "POST"])
def release(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = get_system(actor, system_id)
    require(actor, Action.DECIDE, system)
    gate, form = gate_of(actor, system), ReleaseForm(**posted(request))
    if not gate.obstacles:
        del form.fields["decision"]
    if form.is_valid():
        with errors_on(form):
            release_version(actor=actor, system_id=system.id, **form.cleaned_data)
            messages.success(request, f"Version {system.version} is marked as released.")
            return redirect_to(actor, "guardrails:system", system.id)
    context = {
        "system": system,
        "gate": gate,
        "form": form,
        "barred": any(actor.user_id in one.barred for one in gate.obstacles),
        "cancel_url": org_url(actor, "guardrails:system", system.id),
    }
    return render(request, "guardrails/release.html", context)
