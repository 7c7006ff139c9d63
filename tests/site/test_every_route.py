"""Every route, by GET and POST, for every role, in its own and in a foreign organization."""

import importlib
from functools import partial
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
DECLARED = [name for area in AREAS for name in area.ROUTES]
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


class Walk:
    def __init__(self, world, foreign):
        self.world, self.foreign = world, foreign
        self.insiders = {role: world.client(role) for role in EVERYONE}
        self.outsiders = {role: foreign.client(role) for role in EVERYONE}
        self.anonymous = Client()
        self.operator = client_of(make_user("operator@example.com", is_operator=True))
        auditor = make_user("elsewhere@audit.example")
        world.engage(auditor, world.other_system)
        self.engaged_elsewhere = client_of(auditor)

    def inside(self, name, route, arguments):
        url = self.world.url(name, *arguments)
        smuggled = self.foreign.url(name, *arguments)  # our ids under their address
        for method in METHODS:
            allowed = getattr(route, method)
            visit = partial(outcome, method=method, data=route.data if method == "post" else None)
            assert visit(self.anonymous, url=url) == "sign in", method
            assert visit(self.operator, url=url) == 404, method
            for role, client in self.insiders.items():
                refusals = {405} if allowed is None else {403, 404}
                expected = {"through"} if role in (allowed or ()) else refusals
                assert visit(client, url=url) in expected, (method, role)
            for role, client in self.outsiders.items():
                assert visit(client, url=url) == 404, (method, "foreign", role)
            if arguments and allowed is not None:
                assert visit(self.engaged_elsewhere, url=url) in {403, 404}, method
                for role, client in self.outsiders.items():
                    refusals = {404} if role in allowed else {403, 404}
                    assert visit(client, url=smuggled) in refusals, (method, "smuggled", role)

    def outside(self, name, route, arguments):
        url = reverse(name, args=arguments)
        signed_in = 403 if route.to == "operator" else "through"
        expectations = [
            (self.anonymous, "through" if route.to == "anyone" else "sign in"),
            *((client, signed_in) for client in self.insiders.values()),
            *((client, signed_in) for client in self.outsiders.values()),
            (self.operator, "through"),
        ]
        for client, expected in expectations:
            assert {outcome(client, method, url) for method in METHODS} - {405} == {expected}


def test_every_route_has_a_declared_expectation():
    assert sorted(SERVED.keys() - ADMIN) == sorted(DECLARED)


@pytest.mark.parametrize("area", AREAS, ids=lambda area: area.__name__.rpartition(".")[2])
def test_every_route_admits_exactly_whom_it_declares(area, world, foreign, subtests):
    made = area.build(world)
    walk = Walk(world, foreign)

    for name, route in area.ROUTES.items():
        with subtests.test(name):
            assert isinstance(route, Open) != SERVED[name].startswith("o/")
            check = walk.outside if isinstance(route, Open) else walk.inside
            check(name, route, route.args(made))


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
