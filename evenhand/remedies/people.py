"""The rows that remedies work on: an audit's people, with their features. Never stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from evenhand.analysis.analyze import analyze
from evenhand.analysis.condense import condense
from evenhand.analysis.questions import questions
from evenhand.errors import InputError
from evenhand.guardrails.counts import decision_analysis
from evenhand.ingest.columns import column_names, find_column
from evenhand.ingest.features import Feature, read_feature
from evenhand.ingest.fields import spec_fields
from evenhand.ingest.individuals import (
    Individuals,
    headers,
    locate,
    origins,
    read_columns,
    read_individuals,
)
from evenhand.ingest.matching import fold, quoted
from evenhand.ingest.source import Progress, Source
from evenhand.ingest.table import Table
from evenhand.remedies.findings import Omission
from evenhand.remedies.progress import part
from evenhand.remedies.settings import Inputs
from evenhand.result import Result
from evenhand.sample import Attribute, Sample
from evenhand.spec import Spec

MAX_FEATURES = 200
_INDEX = "index"


@dataclass(frozen=True)
class People(Individuals):
    features: tuple[Feature, ...]
    left_out: tuple[Omission, ...]
    audit: Result
    # Whether each person was selected (null if the tool did not say), and what that means.
    selected: pl.Series | None
    definition: str | None

    def only(self, kept: pl.Series) -> "People":
        return replace(
            self,
            sample=replace(self.sample, cells=self.sample.cells.filter(kept)),
            rows=self.rows.filter(kept),
            ids=self.ids.filter(kept),
            features=tuple(Feature(one.name, one.values.filter(kept)) for one in self.features),
            selected=None if self.selected is None else self.selected.filter(kept),
        )

    def groups(self, attributes: Sequence[Attribute]) -> tuple[np.ndarray, list[str]]:
        """Each person's place among the crossed categories that occur, or -1 if unknown."""
        columns = [attribute.column for attribute in attributes]
        answers = self.sample.cells.select(columns)
        present = answers.drop_nulls().unique().sort(columns)
        placed = answers.join(
            present.with_row_index(_INDEX), on=columns, how="left", maintain_order="left"
        )
        codes = placed[_INDEX].cast(pl.Int64).fill_null(-1).to_numpy()
        return codes, [" / ".join(row) for row in present.iter_rows()]


def read_people(
    source: Source,
    spec: Spec,
    inputs: Inputs,
    join: Source | None,
    progress: Progress,
    *,
    reserved: Sequence[str] = (),
) -> People:
    """`reserved` columns have another use, and so are not features."""
    people = read_individuals(source, spec, join, part(progress, 0, 0.3))
    files = origins(source, spec, join)
    tables = headers(files, spec)
    chosen = _choose(tables, spec, inputs, reserved)
    categorical = {locate(name, tables) for name in inputs.categorical}
    read: dict[tuple[int, str], Feature] = {}
    for index, origin in enumerate(files):
        names = [name for owner, name in chosen if owner == index]
        # Parsing a file takes far less time than its columns do.
        waiting = part(progress, *[0.3 + 0.7 * len(read) / len(chosen)] * 2)
        for column in read_columns(origin, names, people, spec, waiting):
            place = (index, column.name)
            read[place] = read_feature(
                column.name, column.cells, column.rows, column.table,
                categorical=place in categorical,
            )  # fmt: skip
            progress(0.3 + 0.7 * len(read) / len(chosen))
    features = [read[place] for place in chosen]
    empty = [one.name for one in features if one.values.null_count() == len(one.values)]
    if len(empty) == len(features):
        raise InputError("Every feature is empty. Name columns that the model takes as input.")
    audit = analyze(people.sample, spec)
    return People(
        people.sample,
        people.rows,
        people.ids,
        tuple(one for one in features if one.name not in empty),
        tuple(Omission(name=name, reason="it is empty") for name in empty),
        audit,
        *_decisions(people.sample, spec, audit),
    )


def _choose(
    tables: Sequence[Table], spec: Spec, inputs: Inputs, reserved: Sequence[str]
) -> list[tuple[int, str]]:
    columns = [column_names(table) for table in tables]

    def places(names: Sequence[str | None]) -> set[tuple[int, str]]:
        return {
            (index, columns[index][at])
            for index, table in enumerate(tables)
            for name in filter(None, names)
            for at in find_column(table, name)
        }

    if inputs.features:
        chosen = list(dict.fromkeys(locate(name, tables) for name in inputs.features))
    else:
        used = places([*(one.name for one in spec_fields(spec)), spec.id, spec.join_id, *reserved])
        first: dict[str, tuple[int, str]] = {}
        for index, names in enumerate(columns):
            for name in names:
                first.setdefault(fold(name), (index, name))
        chosen = [place for place in first.values() if place not in used]
    if not 0 < len(chosen) <= MAX_FEATURES:
        raise InputError(
            f"There are {len(chosen):,} feature columns. Name from 1 to {MAX_FEATURES} columns "
            "that the model takes as input."
        )
    barred = {
        "a protected attribute": [spec.sex, spec.race, spec.hispanic, *spec.groups],
        "the outcome": [spec.outcome, spec.truth, spec.class_column, spec.stage],
    }
    for role, settings in barred.items():
        if clashes := places(settings).intersection(chosen):
            raise InputError(
                f"Column {quoted(min(clashes)[1])} is {role}, so it cannot also be a feature. Take "
                "it out of the features."
            )
    return chosen


def _decisions(sample: Sample, spec: Spec, audit: Result) -> tuple[pl.Series | None, str | None]:
    """The decision that guardrails would be checked on, for each person."""
    if all(analysis.basis == "class" for analysis in audit.analyses):
        return None, None
    title = decision_analysis(audit).title
    condensed = condense(sample.cells.with_row_index(_INDEX), spec)
    found = next(one for one in questions(condensed, spec) if one.title == title)
    return condensed.cells.sort(_INDEX).select(found.selected).to_series(), found.definition
