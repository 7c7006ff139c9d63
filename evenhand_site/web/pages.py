"""What a view inside an organization needs."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, cast

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from compliance.accounts.access import Actor, actor_for
from compliance.accounts.models import User
from evenhand.errors import InputError

View = Callable[..., HttpResponseBase]
PAGE_SIZE = 50


def org_view(view: View) -> View:
    """Call `view(request, actor, ...)` for a route under /o/<slug>/. Outsiders get a 404."""

    @wraps(view)
    def inside(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
        actor = actor_for(signed_in_user(request), slug)
        request.actor = actor  # type: ignore[attr-defined]
        try:
            return view(request, actor, **arguments)
        except InputError as error:
            return render(request, "refused.html", {"message": error}, status=HTTPStatus.CONFLICT)

    return inside


def signed_in_user(request: HttpRequest) -> User:
    """The middleware lets nobody else reach a view that is not marked public."""
    return cast(User, request.user)


def org_url(actor: Actor, name: str, *arguments: object) -> str:
    return reverse(name, args=[actor.org.slug, *arguments])


def redirect_to(actor: Actor, name: str, *arguments: object) -> HttpResponse:
    return redirect(org_url(actor, name, *arguments))


def paginate(request: HttpRequest, rows: Any) -> Page:
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
