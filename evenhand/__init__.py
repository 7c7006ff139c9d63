"""Bias audits for AI that decides about people. Start with `evenhand.audit`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from evenhand.errors import InputError
from evenhand.version import __version__

if TYPE_CHECKING:
    from evenhand.library import Audit, audit, check, check_table, feasibility
    from evenhand.remedies.library import mitigate, proxies

__all__ = [
    "Audit",
    "InputError",
    "__version__",
    "audit",
    "check",
    "check_table",
    "feasibility",
    "mitigate",
    "proxies",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `evenhand --help` and `evenhand verify` never import polars.
    if name not in __all__:
        raise AttributeError(f"module 'evenhand' has no attribute {name!r}")
    module = "evenhand.remedies.library" if name in ("mitigate", "proxies") else "evenhand.library"
    return getattr(import_module(module), name)


def __dir__() -> list[str]:
    return __all__
