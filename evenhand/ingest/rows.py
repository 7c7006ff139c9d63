"""The rows still in an audit, and the account of those that have left it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from evenhand.ingest.fields import WEIGHT, Field
from evenhand.ingest.table import ROW
from evenhand.provenance import Exclusion, Fingerprint, JoinSummary

# Set, for a row that only the joined file has, to its number there.
JOINED_ROW = "joined_row"
REASON = pl.Categorical()


@dataclass(frozen=True)
class Listing:
    """Rows of one file, as a frame of ROW and "reason"."""

    file: str
    rows: pl.DataFrame


@dataclass(kw_only=True)
class Rows:
    frame: pl.DataFrame
    # Each field's column to its header in the file.
    headers: dict[str, str]
    files: tuple[Fingerprint, ...]
    skipped_lines: tuple[Exclusion, ...] = ()
    read: int = 0
    join: JoinSummary | None = None
    # Whether the tool's results all come from the joined file.
    results_joined: bool = False
    excluded: list[Exclusion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Row numbers are gathered only if this is a list, and then no rows were merged.
    listings: list[Listing] | None = None

    def header(self, field: Field) -> str:
        return self.headers[field.column]

    def people(self, condition: pl.Expr | None = None) -> int:
        weight = pl.col(WEIGHT) if condition is None else pl.col(WEIGHT).filter(condition)
        return self.frame.select(weight.sum()).item()

    def tally(self, value: pl.Expr) -> dict[Any, int]:
        """How many people have each value, nulls aside."""
        groups = self.frame.lazy().group_by(value.alias("value")).agg(pl.sum(WEIGHT))
        return dict(groups.drop_nulls().collect(engine="streaming").iter_rows())

    def reasons(self, reason: pl.Expr) -> tuple[Exclusion, ...]:
        counts = sorted(self.tally(reason).items())
        return tuple(Exclusion(reason=text, count=count) for text, count in counts)

    def exclude(self, reason: pl.Expr) -> None:
        """Take out, and count, each row whose reason is not null."""
        if exclusions := self.reasons(reason):
            self.excluded += exclusions
            self.list_rows(reason, "excluded: ")
            self.frame = self.frame.filter(reason.is_null())

    def list_rows(self, reason: pl.Expr, prefix: str = "") -> None:
        if self.listings is None:
            return
        places = zip(self.files, (ROW, JOINED_ROW), strict=False)
        for file, number in places:
            if number in self.frame.columns:
                found = self.frame.select(pl.col(number).alias(ROW), reason=reason).drop_nulls()
                text = (prefix + pl.col("reason").cast(pl.String)).cast(REASON)
                self.listings.append(Listing(file.name, found.with_columns(reason=text)))


def because(condition: pl.Expr, reason: str) -> pl.Expr:
    return pl.when(condition).then(pl.lit(reason, REASON))


def translated(labels: pl.Series, values: Mapping[str, Any], dtype: Any) -> pl.Series:
    """Each label's value, or null. The work is done once for each distinct label."""
    assert isinstance(labels.dtype, pl.Categorical)
    # A null label comes from a row with no partner in the other file, and counts as blank.
    known = [*labels.dtype.categories.to_series(), ""]
    lookup = pl.Series([values.get(label) for label in known], dtype=dtype)
    return lookup.gather(labels.to_physical().fill_null(len(known) - 1))
