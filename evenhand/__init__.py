"""Bias audits for AI that decides about people. Start with `evenhand.audit`."""

from typing import TYPE_CHECKING, Any

from evenhand.errors import InputError
from evenhand.version import __version__

if TYPE_CHECKING:
    from evenhand.library import Audit, audit, check, check_table, feasibility

__all__ = ["Audit", "InputError", "__version__", "audit", "check", "check_table", "feasibility"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `evenhand --help` and `evenhand verify` never import polars.
    if name not in __all__:
        raise AttributeError(f"module 'evenhand' has no attribute {name!r}")
    from evenhand import library

    return getattr(library, name)


def __dir__() -> list[str]:
    return __all__
