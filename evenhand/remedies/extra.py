"""The libraries of the `mitigation` extra."""

from importlib.metadata import version
from importlib.util import find_spec

from evenhand.errors import InputError

_PACKAGES = {"sklearn": "scikit-learn", "fairlearn": "fairlearn", "imblearn": "imbalanced-learn"}


def require_extra() -> None:
    if missing := [package for module, package in _PACKAGES.items() if not find_spec(module)]:
        raise InputError(
            f"Proxies and what-ifs need the mitigation extra (missing: {', '.join(missing)}). "
            'In your clone of Evenhand, run: pip install ".[mitigation]"'
        )


def library_versions() -> dict[str, str]:
    return {package: version(package) for package in (*_PACKAGES.values(), "numpy", "scipy")}
