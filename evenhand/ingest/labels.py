"""Decides where each distinct value of a label column goes."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

import polars as pl

from evenhand.errors import InputError
from evenhand.ingest import limits
from evenhand.ingest.fields import Field, bands_of
from evenhand.ingest.lines import MARGIN_LABEL, TOTAL_LABEL
from evenhand.ingest.matching import fold, listed, quoted, tidy, words
from evenhand.ingest.privacy import names_people, personal_values, too_many_values
from evenhand.ingest.rows import Rows
from evenhand.ingest.vocabulary import Question, categories, known_category, race_category
from evenhand.spec import UNKNOWN, Spec

Role = Literal["sex", "race", "hispanic", "group", "outcome", "class", "stage", "truth", "by"]
Placer = Callable[[str], str | None]

FAVORABLE, UNFAVORABLE, NOT_ASSESSED = "favorable", "unfavorable", "not assessed"

# The field of Spec that places a role's values, where it is not `labels`.
_SETTINGS = {
    "outcome": "unfavorable",
    "truth": "truth_unfavorable",
    "class": "tiers",
    "stage": "stages",
    "by": "where",
}


@dataclass(frozen=True, kw_only=True)
class LabelColumn:
    role: Role
    field: Field
    header: str
    blank: int
    # Keyed by the cell's exact text. Blank cells are not here.
    counts: dict[str, int]
    # None where a person must decide.
    placed: dict[str, str | None]
    # The folded labels that the spec itself places.
    chosen: frozenset[str]
    # Where a label can go. Empty if it may be given any name.
    choices: tuple[str, ...]

    def entries(self) -> list[tuple[str, int, str | None]]:
        """Each label as a reader sees it, with its count and place, most frequent first."""
        totals = Counter[tuple[str, str | None]]()
        for label, count in self.counts.items():
            totals[tidy(label), self.placed[label]] += count
        entries = [(label, count, place) for (label, place), count in totals.items()]
        return sorted(entries, key=lambda entry: (-entry[1], entry[0]))


def label_counts(rows: Rows, field: Field) -> dict[str, int]:
    counts = rows.tally(pl.col(field.column))
    if rows.frame[field.column].has_nulls():
        counts[""] = counts.get("", 0) + rows.people(pl.col(field.column).is_null())
    return counts


def label_columns(rows: Rows, spec: Spec) -> list[LabelColumn]:
    return [_label_column(rows, spec, role, name) for role, name in _roles(spec)]


def require_placed(columns: list[LabelColumn]) -> None:
    problems = [(column, problem) for column in columns if (problem := _unplaced(column))]
    if problems:
        raise InputError(
            "\n".join(problem for _, problem in problems),
            option=_SETTINGS.get(problems[0][0].role, "labels"),
        )


def _roles(spec: Spec) -> Iterator[tuple[Role, str]]:
    named: list[tuple[Role, str | None]] = [
        ("sex", spec.sex),
        ("race", spec.race),
        ("hispanic", spec.hispanic),
        *(("group", name) for name in spec.groups if not bands_of(spec, name)),
        ("outcome", spec.outcome),
        ("class", spec.class_column),
        ("stage", spec.stage),
        ("truth", spec.truth),
        ("by", None if spec.by_period else spec.by),
    ]
    return ((role, name) for role, name in named if name)


def _label_column(rows: Rows, spec: Spec, role: Role, name: str) -> LabelColumn:
    field = Field("label", name)
    header = rows.header(field)
    every = label_counts(rows, field)
    counts = {label: count for label, count in every.items() if fold(label)}
    mapped = {
        fold(label): category
        for column, labels in spec.labels.items()
        if words(column) in (words(name), words(header))
        for label, category in labels.items()
    }
    choices: tuple[str, ...] = ()
    if role == "sex" or role == "race" or role == "hispanic":
        choices = (*categories(role), UNKNOWN)
        chosen = {label: _category(role, header, text) for label, text in mapped.items()}
        place = _answers(role, chosen, spec)
    elif role in ("outcome", "truth"):
        choices = (FAVORABLE, UNFAVORABLE, NOT_ASSESSED)
        chosen = _named_outcomes(role, header, mapped, spec)
        place = _outcomes(chosen, counts)
    elif order := {"class": spec.tiers, "stage": spec.stages}.get(role):
        choices = (*order, NOT_ASSESSED)
        chosen = _named_steps(header, order, mapped, spec)
        place = _looked_up(chosen)
    else:
        chosen = {label: tidy(text) for label, text in mapped.items()}
        if role in ("class", "stage"):
            chosen |= dict.fromkeys(map(fold, spec.not_assessed), NOT_ASSESSED)
        place = _looked_up(chosen) if role == "stage" else _own_names(role, chosen, counts, spec)

    placed = {label: place(label) for label in counts}
    unplaced = {label: count for label, count in counts.items() if placed[label] is None}
    shown = unplaced if choices else {k: n for k, n in counts.items() if fold(k) not in chosen}
    if names_people(header, shown, sum(counts.values())):
        raise personal_values(header)
    if role != "stage" and len(unplaced) > limits.UNPLACED_LABELS:
        raise too_many_values(header, f"{len(counts):,}")
    return LabelColumn(
        role=role,
        field=field,
        header=header,
        blank=sum(every.values()) - sum(counts.values()),
        counts=counts,
        placed=placed,
        chosen=frozenset(chosen),
        choices=choices,
    )


def _looked_up(chosen: Mapping[str, str]) -> Placer:
    return lambda label: chosen.get(fold(label))


def _category(question: Question, header: str, text: str) -> str:
    if category := known_category(text, question):
        return category
    raise InputError(
        f"{quoted(text)} is not a category for column {quoted(header)}. Choose from "
        f"{listed((*categories(question), UNKNOWN))}."
    )


def _answers(question: Question, chosen: Mapping[str, str], spec: Spec) -> Placer:
    if question == "race":
        return lambda label: race_category(label, chosen, mena_apart=spec.mena == "separate")
    return lambda label: chosen.get(fold(label)) or known_category(label, question)


def _named_outcomes(
    role: Role, header: str, mapped: Mapping[str, str], spec: Spec
) -> dict[str, str]:
    named = {
        FAVORABLE: spec.favorable if role == "outcome" else spec.truth_favorable,
        UNFAVORABLE: spec.unfavorable if role == "outcome" else spec.truth_unfavorable,
        NOT_ASSESSED: spec.not_assessed,
    }
    chosen = {fold(value): kind for kind in reversed(named) for value in named[kind]}
    return {label: _choice(header, text, tuple(named)) for label, text in mapped.items()} | chosen


def _outcomes(chosen: Mapping[str, str], counts: Mapping[str, int]) -> Placer:
    """If a favorable value occurs with just one other assessed value, that one is unfavorable."""
    values = {value for value in map(fold, counts) if chosen.get(value) != NOT_ASSESSED}
    others = {value for value in values if chosen.get(value) != FAVORABLE}
    if len(others) == 1 and others != values and UNFAVORABLE not in chosen.values():
        return _looked_up({others.pop(): UNFAVORABLE, **chosen})
    return _looked_up(chosen)


def _named_steps(
    header: str, order: tuple[str, ...], mapped: Mapping[str, str], spec: Spec
) -> dict[str, str]:
    chosen = dict.fromkeys(map(fold, spec.not_assessed), NOT_ASSESSED)
    chosen |= {fold(step): step for step in order}
    return chosen | {label: _choice(header, text, order) for label, text in mapped.items()}


def _choice(header: str, text: str, choices: tuple[str, ...]) -> str:
    if words(text) in (UNKNOWN, NOT_ASSESSED):
        return NOT_ASSESSED
    for choice in choices:
        if fold(choice) == fold(text):
            return choice
    raise InputError(
        f"{quoted(text)} is not a category for column {quoted(header)}. Choose from "
        f"{listed(dict.fromkeys((*choices, NOT_ASSESSED)))}."
    )


def _own_names(
    role: Role, chosen: Mapping[str, str], counts: Mapping[str, int], spec: Spec
) -> Placer:
    """Each value is a category, under its most frequent spelling unless the spec gives one."""
    by_rarity = sorted(counts, key=lambda label: (-counts[label], tidy(label)), reverse=True)
    names = {fold(label): tidy(label) for label in by_rarity}
    names |= {key: key for key in names if re.fullmatch(r"-?\d+", key)}
    names = {fold(name): name for name in chosen.values()} | names

    def place(label: str) -> str | None:
        key = fold(label)
        if key in chosen:
            if role == "group" and fold(chosen[key]) == UNKNOWN:
                return UNKNOWN
            return names[fold(chosen[key])]
        if role == "group" and known_category(label, None):
            return UNKNOWN
        # In a table of counts, this is usually the sum of the other rows.
        return None if spec.count and re.match(f"{TOTAL_LABEL}|{MARGIN_LABEL}", key) else names[key]

    return place


def _unplaced(column: LabelColumn) -> str | None:
    unplaced = [(label, count) for label, count, place in column.entries() if place is None]
    if not unplaced:
        return None
    found = ", ".join(f"{quoted(label)} ({count:,})" for label, count in unplaced)
    start = f"Column {quoted(column.header)} has values that need your decision: {found}."
    if column.role in ("outcome", "truth"):
        absent = "" if FAVORABLE in column.placed.values() else " No row has a favorable value."
        return f"{start}{absent} Name each as favorable, unfavorable or not assessed."
    if column.role in ("class", "stage"):
        steps = "tiers" if column.role == "class" else "stages"
        return (
            f"{start} Add each to the {steps}, map it to one of them, or name it as not assessed."
        )
    if column.choices:
        return f"{start} Map each to one of {listed(column.choices)}."
    return f"{start} Delete or filter out the totals rows, or map the value if it is a category."
