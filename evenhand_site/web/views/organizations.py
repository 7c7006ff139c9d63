"""The way in: first-time setup, and choosing or opening an organization."""

from typing import Any

from allauth.account.utils import perform_login
from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from compliance.accounts.access import may_open_organizations, organizations_of
from compliance.accounts.services.organizations import open_organization
from compliance.accounts.services.setup import is_setup_token, set_up, setup_token
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, redirect_to, signed_in_user
from evenhand_site.web.sign_in import NewAccountForm


class OrganizationForm(forms.Form):
    name = forms.CharField(
        label="Organization name",
        max_length=120,
        help_text="The employer or vendor whose systems will be audited. Reports name it.",
    )
    side = forms.ChoiceField(
        label="Your relationship to it",
        choices=[("member", "I work there"), ("auditor", "I am its independent auditor")],
        initial="member",
        help_text="Anyone who joins as a member can never sign its audits as independent.",
        widget=forms.RadioSelect,
    )
    host_firm = forms.CharField(
        label="Your audit firm", max_length=120, required=False, help_text="For auditors only."
    )

    def clean(self) -> dict[str, Any]:
        side, firm = self.cleaned_data.pop("side", None), self.cleaned_data.get("host_firm")
        if side == "auditor" and firm == "":
            self.add_error("host_firm", "Name your firm, or yourself if you practice alone.")
        elif side == "member" and firm:
            self.add_error("host_firm", "Leave this empty, or say that you are the auditor.")
        return self.cleaned_data


class SetupForm(OrganizationForm, NewAccountForm):
    email = forms.EmailField(label="Your email address", max_length=254)
    field_order = ["full_name", "email"]


@login_not_required
@require_safe
def start(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        if setup_token():
            return render(request, "organizations/empty.html")
        return redirect("account_login")
    slugs = organizations_of(signed_in_user(request)).values_list("slug", flat=True)[:2]
    return redirect("home", slugs[0]) if len(slugs) == 1 else redirect("organizations")


@login_not_required
@require_http_methods(["GET", "POST"])
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if setup_token() is None:
        return redirect("start")
    if not is_setup_token(token):
        raise Http404
    form = SetupForm(**posted(request))
    if form.is_valid():
        del form.cleaned_data["again"]
        with errors_on(form):
            actor = set_up(token=token, **form.cleaned_data)
            return perform_login(request, actor.user, redirect_url=org_url(actor, "home"))
    return render(request, "organizations/setup.html", {"form": form})


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    context = {"organizations": organizations_of(user), "may_open": may_open_organizations(user)}
    return render(request, "organizations/choose.html", context)


@require_http_methods(["GET", "POST"])
def open_new(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if not may_open_organizations(user):
        raise PermissionDenied("Ask the operator of this installation to open an organization.")
    form = OrganizationForm(**posted(request))
    if form.is_valid():
        return redirect_to(open_organization(user=user, **form.cleaned_data), "home")
    context = {"form": form, "cancel_url": reverse("organizations")}
    return render(request, "organizations/open.html", context)
