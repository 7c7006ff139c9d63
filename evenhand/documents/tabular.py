"""Every table row of a report, as CSV and as JSON."""

import csv
import io
from collections.abc import Iterator, Sequence

import msgspec

from evenhand.csv_cells import as_text
from evenhand.presentation.parts import result_labels
from evenhand.result import Result, Table

_COLUMNS = (
    "result", "analysis", "kind", "stratum", "table", "category", "role",
    "count", "selected", "rate", "impact_ratio", "below_threshold",
    "rate_low", "rate_high", "ratio_low", "ratio_high", "z", "p_fisher", "note",
)  # fmt: skip


def tables_csv(results: Sequence[Result]) -> bytes:
    """Give one line for each category of each table, and one for each table's unknown people."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    writer.writerows(
        {name: _cell(value) for name, value in line.items()} for line in _lines(results)
    )
    # Without the byte order mark, Excel garbles accented names.
    return text.getvalue().encode("utf-8-sig")


def results_json(results: Sequence[Result]) -> bytes:
    """Give a list of results, each as `evenhand audit --format json` prints it."""
    return msgspec.json.encode(results)


def _lines(results: Sequence[Result]) -> Iterator[dict[str, object]]:
    labels = result_labels(results) if len(results) > 1 else [each.spec.name for each in results]
    for label, result in zip(labels, results, strict=True):
        for analysis in result.analyses:
            place = {"result": label, "analysis": analysis.title, "kind": analysis.kind}
            strata = [(stratum.name, stratum.tables) for stratum in analysis.strata]
            for stratum, tables in [("", analysis.tables), *strata]:
                for table in tables:
                    for line in _table_lines(table):
                        yield {**place, "stratum": stratum, "table": table.name, **line}


def _table_lines(table: Table) -> Iterator[dict[str, object]]:
    for row in table.rows:
        roles = {
            "excluded": row.excluded,
            "extra": row.extra,
            "reference": row.category == table.reference,
        }
        rate_low, rate_high = row.rate_interval or (None, None)
        ratio_low, ratio_high = row.ratio_interval or (None, None)
        yield {
            "category": row.category,
            "role": next((role for role, holds in roles.items() if holds), "compared"),
            "count": row.count,
            "selected": row.selected,
            "rate": row.rate,
            "impact_ratio": row.impact_ratio,
            "below_threshold": row.below_threshold,
            "rate_low": rate_low,
            "rate_high": rate_high,
            "ratio_low": ratio_low,
            "ratio_high": ratio_high,
            "z": row.z,
            "p_fisher": row.p_fisher,
            "note": row.note,
        }
    yield {
        "category": "Unknown",
        "role": "unknown",
        "count": table.unknown,
        "selected": table.unknown_selected,
        "rate": table.unknown_rate,
    }


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return as_text(value) if isinstance(value, str) else value
