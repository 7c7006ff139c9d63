"""The columns that a spec reads, and how each is held once read."""

from typing import Literal, NamedTuple

from evenhand.ingest import limits
from evenhand.ingest.matching import fold
from evenhand.spec import Spec

# How many rows of the file a row of the frame stands for, or with a count column, how many people.
WEIGHT = "weight"


class Field(NamedTuple):
    kind: Literal["label", "number", "date", "key"]
    name: str

    @property
    def column(self) -> str:
        return f"{self.kind}:{fold(self.name)}"

    @property
    def form(self) -> str:
        """The column that says how each number or date was written."""
        return f"form:{self.column}"


KEY = "key"


def group_field(spec: Spec, name: str) -> Field:
    return Field("number" if bands_of(spec, name) else "label", name)


def bands_of(spec: Spec, name: str) -> tuple[float, ...]:
    return next((edges for key, edges in spec.bands.items() if fold(key) == fold(name)), ())


def people_fields(spec: Spec) -> list[Field]:
    """The columns that say who people are."""
    answers = [Field("label", name) for name in (spec.sex, spec.race, spec.hispanic) if name]
    return answers + [group_field(spec, name) for name in spec.groups]


def measure_fields(spec: Spec) -> list[Field]:
    """The columns that say what the tool decided."""
    labels = [
        Field("label", name) for name in (spec.outcome, spec.class_column, spec.stage) if name
    ]
    return labels + ([Field("number", spec.score)] if spec.score else [])


def spec_fields(spec: Spec) -> list[Field]:
    """Every field but the key, each once."""
    fields = people_fields(spec) + measure_fields(spec)
    fields += [
        Field("label", name) for name in (spec.truth, spec.repeats_within, *spec.where) if name
    ]
    if spec.by:
        fields.append(Field("date" if spec.by_period else "label", spec.by))
    if spec.count:
        fields.append(Field("number", spec.count))
    if spec.date_column:
        fields.append(Field("date", spec.date_column))
    return list({field.column: field for field in fields}.values())


def distinct_limits(spec: Spec) -> dict[str, int]:
    """The most distinct values that each label column may have. Filters have no limit."""
    most = {Field("label", spec.by).column: limits.STRATA} if spec.by else {}
    truth = [Field("label", spec.truth)] if spec.truth else []
    for field in people_fields(spec) + measure_fields(spec) + truth:
        most[field.column] = limits.CATEGORIES
    return most
