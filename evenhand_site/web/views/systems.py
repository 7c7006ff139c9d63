from datetime import date
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.validators import MinValueValidator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_http_methods, require_safe

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.selectors import list_engagements, list_invitations, timeline
from compliance.selectors import get_system, list_systems
from compliance.services import edit_system, register_system
from evenhand_site.web.areas import panels
from evenhand_site.web.forms import DateInput, posted
from evenhand_site.web.pages import org_url, org_view, paginate, redirect_to


class SystemForm(forms.Form):
    name = forms.CharField(max_length=120)
    purpose = forms.CharField(
        max_length=2000,
        help_text="What it decides or helps to decide, and about whom.",
        widget=forms.Textarea(attrs={"rows": 3}),
    )
    vendor = forms.CharField(max_length=120, required=False)
    version = forms.CharField(max_length=60, required=False)
    owner = forms.CharField(
        max_length=120, required=False, help_text="The person or team that answers for it."
    )
    first_used_on = forms.DateField(
        label="First-use date",
        required=False,
        help_text="The “distribution date” that a published summary must state.",
        validators=[MinValueValidator(date(1950, 1, 1), "Give the year in full, such as 2024.")],
        widget=DateInput(),
    )
    jobs = forms.CharField(
        label="Jobs it is used for",
        max_length=2000,
        required=False,
        widget=forms.Textarea(attrs={"rows": 2}),
    )
    places = forms.CharField(
        label="Places where it is used",
        max_length=2000,
        required=False,
        widget=forms.Textarea(attrs={"rows": 2}),
    )


@org_view
@require_safe
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    engaged = list_engagements(actor).current().filter(system=OuterRef("id"))
    systems = list_systems(actor).annotate(has_auditor=Exists(engaged))
    return render(request, "systems/list.html", {"page": paginate(request, systems)})


@org_view
@require_safe
def detail(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = get_system(actor, system_id)
    context = {
        "system": system,
        "engagements": list_engagements(actor).filter(system=system),
        "invitations": list_invitations(actor).filter(system=system),
        "entries": timeline(actor, system_id=system.id)[:8],
        "panels": panels("system_panel", actor, system),
    }
    return render(request, "systems/detail.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def register(request: HttpRequest, actor: Actor) -> HttpResponse:
    require(actor, Action.EDIT_SYSTEMS)
    form = SystemForm(**posted(request))
    if form.is_valid():
        system = register_system(actor=actor, **form.cleaned_data)
        messages.success(request, f"{system} is registered.")
        return redirect_to(actor, "systems:detail", system.id)
    context = {"form": form, "cancel_url": org_url(actor, "systems:list")}
    return render(request, "systems/form.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = get_system(actor, system_id)
    require(actor, Action.EDIT_SYSTEMS, system)
    form = SystemForm(initial=forms.model_to_dict(system), **posted(request))
    if form.is_valid():
        edit_system(actor=actor, system_id=system.id, **form.cleaned_data)
        messages.success(request, "Your changes are saved.")
        return redirect_to(actor, "systems:detail", system.id)
    back = org_url(actor, "systems:detail", system.id)
    return render(
        request, "systems/form.html", {"form": form, "system": system, "cancel_url": back}
    )


app_name = "systems"
urlpatterns = [
    path("", index, name="list"),
    path("new/", register, name="register"),
    path("<uuid:system_id>/", detail, name="detail"),
    path("<uuid:system_id>/edit/", edit, name="edit"),
]
