"""Everything that the cutoff slider can show, as finished text. Its script calculates nothing."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any

from evenhand.guardrails.feasibility.findings import Feasibility, GuardrailSearch
from evenhand.presentation.figures import percent, points
from evenhand.presentation.guardrails import METRIC_TITLES, rule_text, value_text


def slider(found: Feasibility) -> dict[str, Any]:
    places = range(len(found.curves.cutoffs))
    steps = [_step(found, place) for place in places]
    met = [sum(one.met[place] for one in found.guardrails) for place in places]
    best = [place for place in places if met[place] == max(met)]
    # Selecting nearly everyone meets most limits, and is of no use as a place to start.
    start = min(best, key=lambda place: abs(found.curves.selected[place] - 0.5))
    first = steps[start]
    return {
        "steps": steps,
        "last": len(steps) - 1,
        "start": start,
        "first": first,
        "rows": [
            {"name": one.name, "rule": rule_text(one.guardrail), **_strip(one), **shown}
            for one, shown in zip(found.guardrails, first["guardrails"], strict=True)
        ],
        "gaps": [
            (METRIC_TITLES[metric].lower(), text)
            for metric, text in zip(found.curves.gaps, first["gaps"], strict=True)
        ],
    }


def _step(found: Feasibility, place: int) -> dict[str, Any]:
    cutoff = repr(found.curves.cutoffs[place]).removesuffix(".0")  # a rounded one could fail
    met = sum(one.met[place] for one in found.guardrails)
    selected, count = percent(found.curves.selected[place]), len(found.guardrails)
    return {
        "cutoff": cutoff,
        "summary": f"Selects {selected} of people, and meets {met} of {count} guardrails.",
        "guardrails": [
            {
                "value": value_text(one.values[place], one.guardrail),
                "state": _state(one.values[place], met=one.met[place]),
                "tone": "accent" if one.met[place] else "flag",
            }
            for one in found.guardrails
        ],
        "gaps": [points(gaps[place]) for gaps in found.curves.gaps.values()],
    }


def _state(value: float | None, *, met: bool) -> str:
    return "Meets" if met else "Undefined" if value is None else "Misses"


def _strip(one: GuardrailSearch) -> dict[str, Any]:
    """Drawn one unit to a step and one unit high. The curve breaks where it is undefined."""
    limit = float(one.guardrail.limit)
    heights = [limit, *(value for value in one.values if value is not None)]
    top, reach = max(heights), max(heights) - min(heights) or 1

    def down(value: float) -> str:
        return f"{0.08 + 0.84 * (top - value) / reach:.3f}"

    curve = "".join(
        f"{'M' if before is None else 'L'}{place} {down(value)}h0"
        for place, (before, value) in enumerate(pairwise((None, *one.values)))
        if value is not None
    )
    return {"bands": _bands(one.met), "curve": curve, "limit": down(limit)}


def _bands(met: Sequence[bool]) -> list[tuple[int, int]]:
    """The first step of each run of steps that meet the limit, and its length."""
    runs = (list(run) for meets, run in groupby(range(len(met)), met.__getitem__) if meets)
    return [(run[0], len(run)) for run in runs]
