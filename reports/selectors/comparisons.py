"""A new audit's results beside those of the system's previous signed audit."""

from collections.abc import Sequence

from evenhand.analysis.comparison import Comparison, compare
from evenhand.result import Result
from reports.models import Report
from reports.selectors.reports import read_snapshot


def comparisons_with(previous: Report, results: Sequence[Result]) -> list[Comparison]:
    """Where either report has several results, only those that share a name are paired."""
    earlier = read_snapshot(previous).results
    if len(earlier) == len(results) == 1:
        return [compare(earlier[0], results[0])]
    named = _by_name(earlier)
    return [compare(named[name], now) for name, now in _by_name(results).items() if name in named]


def _by_name(results: Sequence[Result]) -> dict[str, Result]:
    names = [result.spec.name for result in results]
    return {
        name: result
        for name, result in zip(names, results, strict=True)
        if name and names.count(name) == 1
    }
