"""Every route, by GET and POST, for every role, in its own and in a foreign organization."""

import importlib
from pathlib import Path

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from tests.support.accounts import client_of, make_user
from tests.support.routes import EVERYONE, Open

AREAS = [
    importlib.import_module(f"tests.site.routes.{path.stem}")
    for path in sorted((Path(__file__).parent / "routes").glob("*.py"))
]
DECLARED = {name: area for area in AREAS for name in area.ROUTES}
METHODS = ("get", "post")


def routes(patterns, namespace="", prefix=""):
    for entry in patterns:
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry.url_patterns, inner, prefix + str(entry.pattern))
        else:
            yield f"{namespace}{entry.name}", prefix + str(entry.pattern)


SERVED = dict(routes(get_resolver().url_patterns))
ADMIN = {name for name in SERVED if name.startswith("admin:")}
INSIDE = sorted(name for name in DECLARED if SERVED.get(name, "").startswith("o/"))
OUTSIDE = sorted(DECLARED.keys() & SERVED.keys() - set(INSIDE))


def outcome(client, method, url, data=None):
    """What happened, with every effect undone."""
    cookies = {name: morsel.value for name, morsel in client.cookies.items()}
    with transaction.atomic():
        response = getattr(client, method)(url, data or {})
        if response.streaming:
            list(response.streaming_content)
        transaction.set_rollback(True)
    client.cookies.load(cookies)
    if response.get("Location", "").startswith((f"{reverse('account_login')}?", "/admin/login/?")):
        return "sign in"
    if response.status_code < 400 or response.status_code == 409:
        return "through"
    return response.status_code


def test_every_route_has_a_declared_expectation():
    assert sorted(SERVED.keys() - ADMIN) == sorted(DECLARED)


@pytest.mark.parametrize("name", INSIDE)
def test_a_route_in_an_organization_admits_exactly_its_roles(name, world, foreign):
    area = DECLARED[name]
    route = area.ROUTES[name]
    arguments = route.args(area.build(world))
    url = world.url(name, *arguments)
    elsewhere = make_user("elsewhere@audit.example")
    world.engage(elsewhere, world.other_system)
    insiders = {role: world.client(role) for role in EVERYONE}
    outsiders = {role: foreign.client(role) for role in EVERYONE}
    operator = client_of(make_user("operator@example.com", is_operator=True))

    for method in METHODS:
        allowed = getattr(route, method)
        data = route.data if method == "post" else None
        assert outcome(Client(), method, url, data) == "sign in"
        assert outcome(operator, method, url, data) == 404
        for role, client in insiders.items():
            refusals = {405} if allowed is None else {403, 404}
            expected = {"through"} if role in (allowed or ()) else refusals
            assert outcome(client, method, url, data) in expected, (method, role)
        for role, client in outsiders.items():
            assert outcome(client, method, url, data) == 404, (method, "foreign", role)
        if arguments and allowed is not None:
            assert outcome(client_of(elsewhere), method, url, data) in {403, 404}, method
            smuggled = foreign.url(name, *arguments)  # our ids under their address
            for role, client in outsiders.items():
                refusals = {404} if role in allowed else {403, 404}
                assert outcome(client, method, smuggled, data) in refusals, (method, role)


@pytest.mark.parametrize("name", OUTSIDE)
def test_a_route_outside_any_organization_admits_whom_it_declares(name, world):
    area = DECLARED[name]
    route = area.ROUTES[name]
    assert isinstance(route, Open)
    url = reverse(name, args=route.args(area.build(world)))
    operator = client_of(make_user("operator@example.com", is_operator=True))
    expectations = [
        (Client(), "through" if route.to == "anyone" else "sign in"),
        *((world.client(role), 403 if route.to == "operator" else "through") for role in EVERYONE),
        (operator, "through"),
    ]

    for client, expected in expectations:
        outcomes = {outcome(client, method, url) for method in METHODS}
        assert outcomes - {405} == {expected}


def test_the_admin_admits_operators_alone(world):
    user_id = world.users["owner"].id
    clients = [Client(), *(world.client(role) for role in EVERYONE)]
    urls = [
        "/" + SERVED[name].replace("<path:object_id>", str(user_id))
        for name in ADMIN
        if "<" not in SERVED[name].replace("<path:object_id>", "") and name != "admin:logout"
    ]
    assert f"/admin/accounts/user/{user_id}/change/" in urls

    for url in urls:
        for client in clients:
            for method in METHODS:
                assert outcome(client, method, url) in {"sign in", 403}, url

    operator = client_of(make_user("operator@example.com", is_operator=True))
    assert outcome(operator, "get", f"/admin/accounts/user/{user_id}/change/") == "through"
    apps = operator.get("/admin/").context["app_list"]
    assert [model["object_name"] for app in apps for model in app["models"]] == [
        "Organization",
        "User",
    ]
