"""The three tables that 6 RCNY 5-301 requires of every analysis."""

from collections.abc import Sequence

from evenhand.presentation.tables import STATUTORY_TABLES
from evenhand.result import Analysis, Result, Table

REQUIRED = dict(zip(STATUTORY_TABLES, ("sex", "race/ethnicity", "intersectional"), strict=True))


def required_tables(analysis: Analysis) -> tuple[Table, ...]:
    return tuple(table for table in analysis.tables if table.name in REQUIRED)


def missing_tables(results: Sequence[Result]) -> tuple[str, ...]:
    """Name each table that some analysis lacks, or has with nobody in a required category."""
    filled = [
        {
            table.name
            for table in required_tables(analysis)
            if any(row.count and not row.extra for row in table.rows)
        }
        for result in results
        for analysis in result.analyses
        # A stage that nobody reached has no table to make.
        if analysis.assessed
    ]
    return tuple(
        words
        for name, words in REQUIRED.items()
        if not filled or any(name not in names for names in filled)
    )
