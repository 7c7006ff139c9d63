"""The page behind an invitation link."""

from http import HTTPStatus

from allauth.account.utils import perform_login
from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from compliance.accounts.models import Invitation, User
from compliance.accounts.selectors import find_invitation
from compliance.accounts.services.invitations import (
    NO_LONGER_OPEN,
    accept_invitation,
    accept_with_new_account,
)
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, redirect_to, signed_in_user
from evenhand_site.web.sign_in import NewAccountForm


@login_not_required
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = find_invitation(token)
    if invitation is None:
        return render(request, "refused.html", {"message": NO_LONGER_OPEN}, status=HTTPStatus.GONE)
    if request.user.is_authenticated:
        if signed_in_user(request).email == invitation.email:
            return _accept(request, invitation, token)
    elif not User.objects.filter(email=invitation.email).exists():
        return _accept_with_new_account(request, invitation, token)
    return render(request, "people/join_sign_in.html", {"invitation": invitation})


def _accept(request: HttpRequest, invitation: Invitation, token: str) -> HttpResponse:
    form = forms.Form(**posted(request))
    if form.is_valid():
        with errors_on(form):
            return redirect_to(accept_invitation(token=token, user=signed_in_user(request)), "home")
    return render(request, "people/join.html", {"invitation": invitation, "form": form})


def _accept_with_new_account(
    request: HttpRequest, invitation: Invitation, token: str
) -> HttpResponse:
    form = NewAccountForm(**posted(request))
    if form.is_valid():
        del form.cleaned_data["again"]
        with errors_on(form):
            actor = accept_with_new_account(token=token, **form.cleaned_data)
            return perform_login(request, actor.user, redirect_url=org_url(actor, "home"))
    return render(request, "people/join.html", {"invitation": invitation, "form": form})
