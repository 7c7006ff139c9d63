"""Puts each person in a category of each attribute."""

from itertools import pairwise

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest.fields import Field, bands_of
from evenhand.ingest.labels import LabelColumn
from evenhand.ingest.matching import natural_order, quoted, words
from evenhand.ingest.numbers import TEXT
from evenhand.ingest.rows import Rows, translated
from evenhand.ingest.vocabulary import HISPANIC, NOT_HISPANIC, categories
from evenhand.law.audit_rules import audit_rules
from evenhand.sample import Attribute
from evenhand.spec import UNKNOWN, Spec

SEX, RACE = "sex", "race_ethnicity"


def add_attributes(rows: Rows, spec: Spec, columns: list[LabelColumn]) -> tuple[Attribute, ...]:
    by_role = {column.role: column for column in columns}
    groups = {column.field.name: column for column in columns if column.role == "group"}
    required = audit_rules().categories
    attributes = []
    if sex := by_role.get("sex"):
        answers = _answers(rows, sex, categories("sex"))
        attributes.append(_statutory(rows, SEX, sex.header, answers, required.sex))
    race, hispanic = by_role.get("race"), by_role.get("hispanic")
    if source := race or hispanic:
        answers = _race(rows, spec, race, hispanic)
        attributes.append(_statutory(rows, RACE, source.header, answers, required.race_ethnicity))
    for index, name in enumerate(spec.groups):
        if name in groups:
            header = groups[name].header
            found = {place for place in groups[name].placed.values() if place} - {UNKNOWN}
            names = tuple(sorted(found, key=natural_order))
            answers = _answers(rows, groups[name], names)
        else:
            header = rows.header(Field("number", name))
            names, answers = _bands(rows, Field("number", name), bands_of(spec, name))
        column = f"group_{index}"
        rows.frame = rows.frame.with_columns(answers.alias(column))
        attributes.append(Attribute(name=header, source=header, column=column, categories=names))
    return tuple(attributes)


def _answers(rows: Rows, column: LabelColumn, names: tuple[str, ...]) -> pl.Series:
    known = {label: place for label, place in column.placed.items() if place != UNKNOWN}
    return translated(rows.frame[column.field.column], known, pl.Enum(names))


def _statutory(
    rows: Rows, name: str, header: str, answers: pl.Series, required: tuple[str, ...]
) -> Attribute:
    extra = tuple(sorted(set(answers.unique().drop_nulls()) - set(required)))
    names = pl.Enum(required + extra)
    recoded = pl.Series(answers.dtype.categories).cast(names, strict=False)  # type: ignore[attr-defined]
    rows.frame = rows.frame.with_columns(recoded.gather(answers.to_physical()).alias(name))
    return Attribute(name=name, source=header, column=name, categories=required, extra=extra)


def _race(
    rows: Rows, spec: Spec, race: LabelColumn | None, hispanic: LabelColumn | None
) -> pl.Series:
    """As on the EEO-1 form, a yes to the Hispanic question comes before any race."""
    names = pl.Enum(categories("race"))
    races = (
        _answers(rows, race, categories("race"))
        if race
        else pl.repeat(None, rows.frame.height, dtype=names, eager=True)
    )
    if hispanic is None:
        return races
    answer = pl.lit(_answers(rows, hispanic, categories("hispanic")))
    given = pl.lit(races)

    contradicts = (answer == NOT_HISPANIC) & (given == HISPANIC)
    if race:
        denials = {label: "not hispanic" in words(label) for label in race.counts}
        denies = pl.lit(translated(rows.frame[race.field.column], denials, pl.Boolean))
        contradicts |= (answer == HISPANIC) & denies
    if people := rows.people(contradicts):
        rows.notes.append(
            f"People whose race and Hispanic answers contradict each other: {people:,}. They count "
            f"as {HISPANIC}."
        )
    undecided = answer.is_null() & (given != HISPANIC)
    keeps_race = spec.hispanic_unanswered == "race"
    if people := rows.people(undecided):
        rows.notes.append(
            f"People who gave a race but did not answer the Hispanic question: {people:,}. They "
            f"count {'under that race' if keeps_race else 'as unknown'}."
        )
    combined = pl.when(answer == HISPANIC).then(pl.lit(HISPANIC, names))
    if not keeps_race:
        combined = combined.when(undecided).then(None)  # type: ignore[assignment]
    return pl.select(combined.otherwise(given)).to_series()


def _bands(rows: Rows, field: Field, edges: tuple[float, ...]) -> tuple[tuple[str, ...], pl.Series]:
    header, values = rows.header(field), rows.frame[field.column]
    if values.null_count() == len(values):
        raise InputError(f"Column {quoted(header)} has no numbers to cut into bands.")
    if people := rows.people(pl.col(field.form) == TEXT):
        rows.notes.append(
            f"People whose {quoted(header)} is not a number: {people:,}. They count as unknown."
        )
    cuts = sorted(set(edges))
    names = (
        f"Under {cuts[0]:.15g}",
        *(f"{low:.15g} to under {high:.15g}" for low, high in pairwise(cuts)),
        f"{cuts[-1]:.15g} and over",
    )
    band = pl.select(sum(((pl.lit(values) >= cut).cast(pl.UInt32) for cut in cuts), pl.lit(0)))
    return names, pl.Series(names, dtype=pl.Enum(names)).gather(band.to_series())
