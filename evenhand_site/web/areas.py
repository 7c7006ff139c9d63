"""The site's areas, and what each adds to the pages that they share.

An area is a package here with `urls.py` and `panels.py`. The latter may define `SECTION` (a menu
entry) and `SYSTEM_TAB` (a tab on each system), both as a label and a route, and the functions
`home_panel(actor)` and `system_panel(actor, system)`, whose result becomes `panel` in
`<area>/_home_panel.html` and `<area>/_system_panel.html`.
"""

from importlib import import_module
from typing import Any

AREAS = (
    "register",
    "audits",
    "reports",
    "guardrails",
    "monitoring",
    "cases",
    "dossiers",
    "notices",
)


def offered(name: str) -> dict[str, Any]:
    """What each area's `panels` module defines under this name."""
    modules = {area: import_module(f"{__package__}.{area}.panels") for area in AREAS}
    return {area: getattr(it, name) for area, it in modules.items() if hasattr(it, name)}


def panels(name: str, *arguments: object) -> list[tuple[str, object]]:
    """Each panel's template and its data."""
    return [(f"{area}/_{name}.html", build(*arguments)) for area, build in offered(name).items()]
