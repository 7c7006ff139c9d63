"""Compares a reported result with a recomputed one, figure by figure."""

import math
from collections.abc import Iterator
from typing import Any

import msgspec

from evenhand.documents.reproduction.outcome import Difference
from evenhand.result import Result

# Counts and exact ratios are integers, and must be equal. This allows only for the last bits of
# a logarithm or a sum, which differ between platforms.
RELATIVE_TOLERANCE = 1e-9
_NEAR_ZERO = 1e-12

_INPUTS = ("format", "engine_version", "rules_version", "files", "spec")
_PROSE = {"note", "notes", "truth_note", "definition", "choice", "judgment_calls"}
# The fields that name an item of a list, so that one more category does not shift the rest.
_NAMED_BY = {
    "analyses": ("title",),
    "strata": ("name",),
    "tables": ("title",),
    "rows": ("category",),
    "excluded": ("reason",),
    "skipped_lines": ("reason",),
    "placements": ("column", "label"),
    "judgment_calls": ("title",),
}

Pair = tuple[tuple[str, ...], str, Any, Any]


def compare_figures(
    label: str, reported: Result, recomputed: Result, *, with_wording: bool = True
) -> tuple[int, list[Difference]]:
    """Give the number of figures compared, and each one that differs."""
    skipped = set() if with_wording else _PROSE
    pairs = list(
        _pairs((label,) if label else (), "", _plain(reported), _plain(recomputed), skipped)
    )
    differences = [
        Difference(where=where, figure=figure, reported=_value(old), recomputed=_value(new))
        for where, figure, old, new in pairs
        if not _same(figure, old, new)
    ]
    return sum(isinstance(old, int | float) for _, _, old, _ in pairs), differences


def _plain(result: Result) -> dict[str, Any]:
    fields = msgspec.to_builtins(result)
    return {name: value for name, value in fields.items() if name not in _INPUTS}


def _pairs(
    where: tuple[str, ...], figure: str, old: Any, new: Any, skipped: set[str]
) -> Iterator[Pair]:
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            if name not in skipped:
                inner = f"{figure}.{name}" if figure else name
                yield from _pairs(where, inner, old.get(name), new.get(name), skipped)
    elif not (isinstance(old, list | tuple) and isinstance(new, list | tuple)):
        yield where, figure, old, new
    elif naming := _NAMED_BY.get(figure.rpartition(".")[2]):
        before, after = _by_name(old, naming), _by_name(new, naming)
        for name in before | after:
            place = (*where, name[0])
            if name in before and name in after:
                yield from _pairs(place, "", before[name], after[name], skipped)
            else:
                yield place, "listed", name in before, name in after
    elif len(old) == len(new):
        for index, (one, other) in enumerate(zip(old, new, strict=True)):
            yield from _pairs(where, f"{figure}[{index}]", one, other, skipped)
    else:
        yield where, f"{figure} (number of items)", len(old), len(new)


def _by_name(items: Any, naming: tuple[str, ...]) -> dict[tuple[str, int], Any]:
    """Number items of the same name, so that none can hide behind another."""
    named = {}
    for item in items:
        name, repeat = ": ".join(item[field] for field in naming), 0
        while (name, repeat) in named:
            repeat += 1
        named[name, repeat] = item
    return named


def _same(figure: str, old: Any, new: Any) -> bool:
    if isinstance(old, float) and isinstance(new, float):
        # A p-value is compared by its digits however small it is.
        is_p = figure.rpartition(".")[2] in ("p", "p_z", "p_fisher", "p_adjusted")
        floor = 0.0 if is_p else _NEAR_ZERO
        return math.isclose(old, new, rel_tol=RELATIVE_TOLERANCE, abs_tol=floor)
    return bool(old == new)


def _value(value: Any) -> Any:
    return msgspec.json.encode(value).decode() if isinstance(value, dict | list | tuple) else value
