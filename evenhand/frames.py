"""Result tables as pandas DataFrames. An undefined value is pandas.NA."""

import pandas as pd

from evenhand.result import Row, Table

_ALWAYS = {
    "count": "Int64",
    "selected": "Int64",
    "rate": "Float64",
    "impact_ratio": "Float64",
    "below_threshold": "boolean",
}
_WHERE_DEFINED = (
    *("comparator_ratio", "z", "p_fisher", "p_adjusted", "shortfall"),
    *("base_rate", "tpr", "fnr", "fpr", "precision", "accuracy", "auc", "calibration_error"),
)
_ACROSS_STRATA = {
    "adjusted_ratio": "adjusted_ratio",
    "odds_ratio": "odds_ratio",
    "p_mantel_haenszel": "p",
    "p_breslow_day": "breslow_day_p",
}


def table_frame(table: Table) -> pd.DataFrame:
    def column(name: str, dtype: str) -> pd.Series:
        return pd.Series([getattr(row, name) for row in table.rows], dtype=dtype)

    columns = {name: column(name, dtype) for name, dtype in _ALWAYS.items()}
    for end, name in enumerate(("ratio_low", "ratio_high")):
        columns[name] = pd.Series([_ratio_end(row, end) for row in table.rows], dtype="Float64")
    for name in _WHERE_DEFINED:
        if (values := column(name, "Float64")).notna().any():
            columns[name] = values
    tests = [row.mantel_haenszel for row in table.rows]
    for name, field in _ACROSS_STRATA.items() if any(tests) else ():
        columns[name] = pd.Series(
            [test and getattr(test, field) for test in tests], dtype="Float64"
        )
    columns["note"] = column("note", "string").fillna("")
    frame = pd.DataFrame(columns)
    frame.index = pd.Index([row.category for row in table.rows], name="category")
    frame.attrs = {"unknown": table.unknown, "reference": table.reference}
    return frame


def _ratio_end(row: Row, end: int) -> float | None:
    return row.ratio_interval[end] if row.ratio_interval else None
