from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_http_methods, require_safe

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.selectors import list_engagements, list_invitations, timeline
from compliance.models import Lifecycle
from compliance.selectors import get_system, list_system_versions, list_systems
from compliance.services import edit_system, register_system
from evenhand.law.ai_act.questions import questionnaire
from evenhand_site.web.areas import panels
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, paginate, redirect_to
from evenhand_site.web.register.fields import day, long_text
from evenhand_site.web.register.filters import FilterForm


class SystemForm(forms.Form):
    name = forms.CharField(max_length=120)
    purpose = long_text("Purpose", help_text="What it decides or helps to decide, and about whom.")
    vendor = forms.CharField(max_length=120, required=False)
    version = forms.CharField(max_length=60, required=False)
    owner = forms.CharField(
        max_length=120, required=False, help_text="The person or team that answers for it."
    )
    lifecycle = forms.ChoiceField(choices=Lifecycle, required=False, initial=Lifecycle.IN_USE)
    first_used_on = day(
        "First-use date",
        required=False,
        help_text="The “distribution date” that a published summary must state.",
    )
    last_used_on = day("Last-use date", required=False, help_text="Once its retirement is set.")
    jobs = long_text("Jobs it is used for", rows=2, required=False)
    places = long_text("Places where it is used", rows=2, required=False)
    protected_groups = long_text(
        "Protected groups that it may affect",
        rows=1,
        required=False,
        help_text="Such as sex, race and ethnicity, age or disability.",
    )
    roles = forms.MultipleChoiceField(
        label="Your organization’s roles",
        help_text="A provider develops it, and a deployer uses it.",
        choices=lambda: [(id, role.title) for id, role in questionnaire().roles.items()],
        required=False,
        widget=forms.CheckboxSelectMultiple(attrs={"class": "options"}),
    )

    @property
    def facts(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {name: given[name] for name in given if name != "lifecycle" or given[name]}


class EditForm(SystemForm):
    other_change = long_text(
        "Any other material change",
        rows=2,
        required=False,
        help_text="Such as retraining or a new cutoff. A change of purpose, vendor, version, "
        "roles, jobs or places counts by itself. Each prompts reassessment.",
    )


@org_view
@require_safe
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    if not actor.can(Action.VIEW_GOVERNANCE):
        page = paginate(request, list_systems(actor))
        return render(request, "systems/list.html", {"page": page})
    form = FilterForm(request.GET)
    page = paginate(request, form.matches(actor))
    systems = list_systems(actor).in_bulk([standing.id for standing in page])
    page.object_list = [{"system": systems[one.id], "standing": one} for one in page]
    return render(request, "systems/register.html", {"page": page, "form": form})


@org_view
@require_safe
def detail(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = get_system(actor, system_id)
    context = {
        "system": system,
        "engagements": list_engagements(actor).filter(system=system),
        "invitations": list_invitations(actor).filter(system=system),
        "versions": list_system_versions(actor, system.id),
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
        with errors_on(form):
            system = register_system(actor=actor, **form.facts)
            messages.success(request, f"{system} is registered.")
            return redirect_to(actor, "systems:detail", system.id)
    context = {"form": form, "cancel_url": org_url(actor, "systems:list")}
    return render(request, "systems/form.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = get_system(actor, system_id)
    require(actor, Action.EDIT_SYSTEMS, system)
    form = EditForm(initial=forms.model_to_dict(system), **posted(request))
    if form.is_valid():
        with errors_on(form):
            edited = edit_system(actor=actor, system_id=system.id, **form.facts)
            note = f" They are material, so this is now revision {edited.revision}."
            is_material = edited.revision != system.revision
            messages.success(request, f"Your changes are saved.{note if is_material else ''}")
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
