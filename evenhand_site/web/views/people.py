from datetime import timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from compliance.accounts.access import Action, Actor, get_visible, require
from compliance.accounts.models import Role
from compliance.accounts.selectors import list_engagements, list_invitations, list_members
from compliance.accounts.services.engagements import end_engagement
from compliance.accounts.services.invitations import (
    Invited,
    cancel_invitation,
    engage_auditor,
    invite_member,
)
from compliance.accounts.services.members import change_role, remove_member
from compliance.selectors import list_systems
from evenhand_site.web.forms import DateInput, errors_on, posted
from evenhand_site.web.pages import org_url, org_view, paginate, redirect_to

USUAL_ENGAGEMENT = timedelta(days=90)


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        coerce=Role,
        choices=[
            ("owner", "Owner: manages people, and does all that governance does"),
            ("governance", "Governance: registers systems, engages auditors, analyzes, publishes"),
            ("analyst", "Analyst: uploads data and runs internal assessments"),
            ("legal", "Legal: approves or refuses reports, and never sees applicant rows"),
            ("viewer", "Viewer: reads results and reports, and never sees applicant rows"),
        ],
        widget=forms.RadioSelect,
    )


class InviteForm(RoleForm):
    email = forms.EmailField(label="Email address", max_length=254)
    field_order = ["email"]


class EngageForm(forms.Form):
    system: forms.Field = forms.ModelChoiceField(queryset=None, empty_label=None)
    email = forms.EmailField(label="Auditor’s email address", max_length=254)
    firm = forms.CharField(
        label="Audit firm", max_length=120, help_text="As it should appear on the report."
    )
    ends_on = forms.DateField(
        label="Last day of access",
        help_text="You can renew the engagement, or end it sooner.",
        initial=lambda: timezone.localdate() + USUAL_ENGAGEMENT,
        widget=DateInput(),
    )

    def __init__(self, actor: Actor, **options: Any) -> None:
        super().__init__(**options)
        self.fields["system"].queryset = list_systems(actor)  # type: ignore[attr-defined]


@org_view
@require_safe
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    context = {
        "members": list_members(actor),
        "page": paginate(request, list_engagements(actor).current()),
        "invitations": list_invitations(actor),
    }
    return render(request, "people/list.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def invite(request: HttpRequest, actor: Actor) -> HttpResponse:
    require(actor, Action.MANAGE_PEOPLE)
    form = InviteForm(initial=request.GET.dict(), **posted(request))
    back = org_url(actor, "people:list")
    if form.is_valid():
        with errors_on(form):
            return _show_link(request, invite_member(actor=actor, **form.cleaned_data), back)
    return render(request, "people/invite.html", {"form": form, "cancel_url": back})


@org_view
@require_http_methods(["GET", "POST"])
def engage(request: HttpRequest, actor: Actor) -> HttpResponse:
    require(actor, Action.ENGAGE_AUDITOR)
    if not list_systems(actor).exists():
        messages.info(request, "An auditor is engaged on a system, so register one first.")
        return redirect_to(actor, "systems:register")
    form = EngageForm(actor, initial=request.GET.dict(), **posted(request))
    if form.is_valid():
        system = form.cleaned_data.pop("system")
        back = org_url(actor, "systems:detail", system.id)
        with errors_on(form):
            outcome = engage_auditor(actor=actor, system_id=system.id, **form.cleaned_data)
            if isinstance(outcome, Invited):
                return _show_link(request, outcome, back)
            messages.success(request, f"{outcome.auditor} is engaged and can begin.")
            return redirect(back)
    context = {"form": form, "cancel_url": org_url(actor, "people:list")}
    return render(request, "people/engage.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def member(request: HttpRequest, actor: Actor, member_id: UUID) -> HttpResponse:
    require(actor, Action.MANAGE_PEOPLE)
    found = get_visible(actor, list_members(actor), member_id)
    form = RoleForm(initial={"role": found.role}, **posted(request))
    if form.is_valid():
        with errors_on(form):
            change_role(actor=actor, member_id=found.id, **form.cleaned_data)
            messages.success(request, f"{found.user} has the {form.cleaned_data['role']} role.")
            return redirect_to(actor, "people:list")
    context = {"form": form, "member": found, "cancel_url": org_url(actor, "people:list")}
    return render(request, "people/member.html", context)


@org_view
@require_POST
def remove(request: HttpRequest, actor: Actor, member_id: UUID) -> HttpResponse:
    removed = remove_member(actor=actor, member_id=member_id)
    messages.success(request, f"{removed.user} no longer has access to {actor.org}.")
    if removed.user_id == actor.user_id:
        return redirect("organizations")
    return redirect_to(actor, "people:list")


@org_view
@require_POST
def cancel(request: HttpRequest, actor: Actor, invitation_id: UUID) -> HttpResponse:
    cancel_invitation(actor=actor, invitation_id=invitation_id)
    messages.success(request, "That invitation link no longer works.")
    return redirect_to(actor, "people:list")


@org_view
@require_POST
def end(request: HttpRequest, actor: Actor, engagement_id: UUID) -> HttpResponse:
    ended = end_engagement(actor=actor, engagement_id=engagement_id)
    messages.success(request, f"{ended.auditor} is no longer engaged on {ended.system}.")
    return redirect_to(actor, "systems:detail", ended.system_id)


def _show_link(request: HttpRequest, invited: Invited, back: str) -> HttpResponse:
    """Shown at once, with no redirect, so that the token is never stored."""
    link = request.build_absolute_uri(settings.PUBLIC_URL + reverse("join", args=[invited.token]))
    context = {"invitation": invited.invitation, "link": link, "back": back}
    return render(request, "people/link.html", context)


app_name = "people"
urlpatterns = [
    path("", index, name="list"),
    path("invite/", invite, name="invite"),
    path("engage/", engage, name="engage"),
    path("<uuid:member_id>/", member, name="member"),
    path("<uuid:member_id>/remove/", remove, name="remove"),
    path("invitations/<uuid:invitation_id>/cancel/", cancel, name="cancel"),
    path("engagements/<uuid:engagement_id>/end/", end, name="end"),
]
