"""Every distinct value of the chosen columns, for a person to confirm before an audit runs."""

from typing import Literal

from msgspec.structs import replace

from evenhand.ingest import limits
from evenhand.ingest.fields import Field
from evenhand.ingest.gather import gather
from evenhand.ingest.labels import LabelColumn, Role, label_columns, label_counts
from evenhand.ingest.matching import fold, natural_order, tidy
from evenhand.ingest.privacy import names_people
from evenhand.ingest.rows import Rows
from evenhand.ingest.scope import narrow
from evenhand.ingest.source import Progress, Source
from evenhand.ingest.vocabulary import proposed_category
from evenhand.provenance import JoinSummary
from evenhand.record import Record
from evenhand.spec import Spec


class SurveyValue(Record):
    label: str
    count: int
    # Where an audit under this spec would put it. None stops the audit until a person decides.
    category: str | None
    # False if the spec itself places it.
    automatic: bool = True
    # For an unplaced code, its usual meaning. It takes effect only if a person confirms it.
    proposal: str | None = None


class SurveyColumn(Record):
    # The header in the file.
    column: str
    role: Role | Literal["filter"]
    # Most frequent first. A filter's values are placed "kept" or "left out".
    values: tuple[SurveyValue, ...]
    # Blank cells are unknown or not assessed, and cannot be placed.
    blank: int = 0
    # Where a value can go. Empty if it may be given any name.
    choices: tuple[str, ...] = ()
    # A filter's values are not listed if they are too many or would identify people.
    withheld: bool = False


class Survey(Record):
    format: int = 1
    # People in the file, and those that the filters keep. Only a filter's own values count all.
    read: int
    in_scope: int
    columns: tuple[SurveyColumn, ...]
    join: JoinSummary | None = None

    @property
    def unplaced(self) -> int:
        return sum(value.category is None for column in self.columns for value in column.values)


def survey(
    source: Source, spec: Spec, *, join: Source | None = None, progress: Progress | None = None
) -> Survey:
    """A filter with no values yet is listed and keeps everyone."""
    rows = gather(source, spec if join is not None else replace(spec, id=None), join, progress)
    filters = [_filter(rows, name, values) for name, values in spec.where.items()]
    narrow(rows, replace(spec, where={name: kept for name, kept in spec.where.items() if kept}))
    columns = [_labels(column) for column in label_columns(rows, spec)]
    if progress:
        progress(1.0)
    return Survey(
        read=rows.read, in_scope=rows.people(), columns=(*columns, *filters), join=rows.join
    )


def _labels(column: LabelColumn) -> SurveyColumn:
    def proposal(label: str) -> str | None:
        match column.role:
            case "sex" | "race" | "hispanic":
                return proposed_category(label, column.role)
        return None

    values = tuple(
        SurveyValue(
            label=label,
            count=count,
            category=category,
            automatic=fold(label) not in column.chosen,
            proposal=None if category else proposal(label),
        )
        for label, count, category in column.entries()
    )
    return SurveyColumn(
        column=column.header,
        role=column.role,
        values=values,
        blank=column.blank,
        choices=column.choices,
    )


def _filter(rows: Rows, name: str, kept: tuple[str, ...]) -> SurveyColumn:
    field = Field("label", name)
    header, counts = rows.header(field), label_counts(rows, field)
    if len(counts) > limits.STRATA or names_people(header, counts, rows.read):
        return SurveyColumn(column=header, role="filter", values=(), withheld=True)
    totals: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for label in sorted(counts, key=lambda label: (-counts[label], natural_order(label))):
        spelling = spellings.setdefault(fold(label), tidy(label) if fold(label) else "")
        totals[spelling] = totals.get(spelling, 0) + counts[label]
    blank, wanted = totals.pop("", 0), set(map(fold, kept))
    values = tuple(
        SurveyValue(
            label=label,
            count=count,
            category="kept" if not kept or fold(label) in wanted else "left out",
            automatic=not kept,
        )
        for label, count in totals.items()
    )
    return SurveyColumn(column=header, role="filter", values=values, blank=blank)
