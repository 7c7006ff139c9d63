"""What reproducing a report found."""

from typing import Literal

from evenhand.record import Record

Value = str | int | float | bool | None


class Check(Record):
    name: Literal[
        "hashes", "settings", "embedded", "printed", "pages", "data", "figures", "comparison"
    ]
    title: str
    # With "not_checked", the detail says what is lacking.
    status: Literal["held", "failed", "not_checked"]
    detail: str


class Difference(Record):
    # The result, analysis, stratum, table and category, as far as they apply.
    where: tuple[str, ...]
    # The field's name in the JSON of a result.
    figure: str
    reported: Value
    recomputed: Value


class Reproduction(Record):
    reproduced: bool
    report: str
    checks: tuple[Check, ...]
    figures_compared: int
    differences: tuple[Difference, ...]
