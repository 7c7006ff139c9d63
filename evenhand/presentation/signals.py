"""What stands out in a result, in sentences, worst first."""

from collections.abc import Iterable
from dataclasses import dataclass

from evenhand.presentation.figures import benchmark_text, people, percent, ratio_text, whole
from evenhand.presentation.tables import STATUTORY_TABLES
from evenhand.result import Analysis, Exact, Row, Table


@dataclass(frozen=True)
class Flag:
    """A category that is below the benchmark, or significantly behind although not below."""

    analysis: Analysis
    table: Table
    row: Row


def flags(analyses: Iterable[Analysis]) -> list[Flag]:
    found = [
        Flag(analysis, table, row)
        for analysis in analyses
        for table in analysis.tables
        for row in table.rows
        if row.below_threshold or row.signal == "significant_not_below"
    ]
    return sorted(found, key=lambda flag: flag.row.impact_ratio or 0)


def flag_sentence(flag: Flag, benchmark: Exact) -> str:
    row, table = flag.row, flag.table
    top = next(other for other in table.rows if other.category == table.reference)
    side = "below" if row.below_threshold else "not below"
    name = row.category if table.name in STATUTORY_TABLES else f"{table.title} “{row.category}”"
    return (
        f"{name}: ratio {ratio_text(row.exact_ratio, benchmark)}, {side} "
        f"{benchmark_text(benchmark)}. {whole(row.selected)} of {whole(row.count)} "
        f"({percent(row.rate)}), against {percent(top.rate)} for {top.category}. "
        f"{_strength(row, table)}"
    )


def _strength(row: Row, table: Table) -> str:
    against = "" if table.comparator == table.reference else f" to {table.comparator}"
    if row.signal == "below_not_significant":
        return f"The gap{against} is not statistically significant: chance could explain it."
    short = round(row.shortfall or 0)
    size = f", and amounts to about {people(short)}" if short > 0 else ""
    return f"The gap{against} is statistically significant{size}."
