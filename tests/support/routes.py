"""How an area declares who may use its routes. See tests/site/test_every_route.py."""

from collections.abc import Callable
from dataclasses import dataclass, field

MEMBERS = frozenset({"owner", "governance", "analyst", "legal", "viewer"})
EVERYONE = MEMBERS | {"auditor"}
NOBODY = frozenset()


@dataclass(frozen=True)
class Route:
    """A route under /o/<slug>/.

    `get` and `post` are the roles that get through (any status below 400, or 409); None means
    that the method is not allowed. `args(things)` gives the URL's arguments after the slug, where
    `things` is what the area's `build(world)` returned. They are taken to lie within
    `world.system`, so an auditor who is engaged on another system must get a 404.
    """

    get: frozenset | set | None = None
    post: frozenset | set | None = None
    args: Callable = lambda things: []
    data: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Open:
    """A route outside any organization, for "anyone", the "signed in" or an "operator"."""

    to: str
    args: Callable = lambda things: []
