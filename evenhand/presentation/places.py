"""Every table of a report, with the result, analysis and stratum that it belongs to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evenhand.presentation.figures import benchmark_text
from evenhand.presentation.parts import prefixes
from evenhand.presentation.tables import STATUTORY_TABLES
from evenhand.result import Alternative, Analysis, Result, Row, Table


@dataclass(frozen=True)
class Place:
    result: Result
    analysis: Analysis
    # The analysis's title, after its result's name if the report has several.
    heading: str
    # None for a table of everyone assessed.
    stratum: str | None
    table: Table

    def name_of(self, row: Row) -> str:
        """Outside the rule's tables, a category such as "Yes" means nothing without its column."""
        if self.table.name in STATUTORY_TABLES:
            return row.category
        return f"{self.table.title} “{row.category}”"


def places(results: Sequence[Result]) -> Iterator[Place]:
    for prefix, result in zip(prefixes(results), results, strict=True):
        for analysis in result.analyses:
            heading = prefix + analysis.title
            for table in analysis.tables:
                yield Place(result, analysis, heading, None, table)
            for stratum in analysis.strata:
                for table in stratum.tables:
                    yield Place(result, analysis, heading, stratum.name, table)


def overall_places(results: Sequence[Result]) -> list[Place]:
    return [place for place in places(results) if place.stratum is None]


def open_choices(table: Table) -> list[Alternative]:
    """The rule fixes the divisor, so a result with another one is an aside, not an open choice."""
    return [each for each in table.alternatives if each.call != "reference"]


def hidden_flags(table: Table) -> list[Alternative]:
    """The open choices that would flag a ratio which is not flagged now."""
    return [one for one in open_choices(table) if any(row.below_threshold for row in one.changed)]


def benchmark_words(results: Sequence[Result]) -> str:
    """Give "0.80", unless the results were screened against different benchmarks."""
    limits = {benchmark_text(result.benchmark) for result in results}
    return limits.pop() if len(limits) == 1 else "the benchmark"


def stratum_noun(result: Result) -> str:
    return result.spec.by_period or result.spec.by or ""
