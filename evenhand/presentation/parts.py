"""Names that tell one result from another where a report holds several."""

from collections.abc import Sequence

from evenhand.result import Result


def result_labels(results: Sequence[Result]) -> tuple[str, ...]:
    """Use each run's own name. A file's name is private, so it never stands in for one."""
    names = [(result.spec.name or "").strip() for result in results]
    return tuple(
        name if name and names.count(name) == 1 else f"Part {number}{name and ': '}{name}"
        for number, name in enumerate(names, start=1)
    )


def results_title(prefix: str, analysis: str) -> str:
    return f"Results for {prefix}{analysis}" if prefix else f"Results: {analysis}"


def prefixes(results: Sequence[Result]) -> tuple[str, ...]:
    """Give the words that start each result's headings: none, if it is the only one."""
    if len(results) == 1:
        return ("",)
    return tuple(f"{label}: " for label in result_labels(results))
