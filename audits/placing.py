"""Turns a survey into questions for a person, and their answers into a Spec."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from evenhand.errors import InputError
from evenhand.ingest.labels import FAVORABLE, NOT_ASSESSED, UNFAVORABLE
from evenhand.ingest.matching import fold, quoted, words
from evenhand.ingest.survey import Survey, SurveyColumn, SurveyValue
from evenhand.ingest.vocabulary import known_category, race_category
from evenhand.spec import UNKNOWN, Spec

# The answer for a class that has no rank. A tier's or a stage's answer is its place: "1", "2".
UNRANKED = "unranked"

Answers = Mapping[str, str]  # keyed by label


@dataclass(frozen=True)
class Label:
    text: str
    count: int
    # What the spec says or, failing that, the vocabulary. None until a person decides.
    answer: str | None
    saved: bool
    automatic: str | None
    proposal: str | None


@dataclass(frozen=True)
class LabeledColumn:
    header: str
    role: str
    blank: int
    choices: tuple[str, ...]
    labels: tuple[Label, ...]


def labeled_columns(survey: Survey, spec: Spec) -> list[LabeledColumn]:
    columns = [column for column in survey.columns if column.role != "filter"]
    # A column has one set of labels, so one that also has another role is not renamed as a stratum.
    others = {column.column for column in columns if column.role != "by"}
    return [
        _labeled(column, spec)
        for column in columns
        if column.role != "by" or column.column not in others
    ]


def placed(spec: Spec, answered: Sequence[tuple[LabeledColumn, Answers]]) -> Spec:
    """Only a choice that differs from the vocabulary's is saved as a label of the spec."""
    fields: dict[str, Any] = {}
    labels: dict[str, dict[str, str]] = {}
    for column, answers in answered:
        own: dict[str, str] = {}
        match column.role:
            case "outcome" | "truth":
                prefix = "truth_" if column.role == "truth" else ""
                for kind in (FAVORABLE, UNFAVORABLE):
                    fields[prefix + kind] = _answered(answers, kind)
            case "class" if UNRANKED in answers.values():
                _refuse_partial_ranking(column, answers)
                fields["tiers"] = ()
                renamed = {} if spec.tiers else _saved_labels(spec, column.header)
                own = {label: name for label, name in renamed.items() if name != NOT_ASSESSED}
            case "class" | "stage":
                fields["tiers" if column.role == "class" else "stages"], own = _ranked(answers)
            case _:
                own = _departures(column, answers, spec)
        if own:
            labels.setdefault(column.header, {}).update(own)
    measures = [answers for column, answers in answered if column.role in _MEASURES]
    left_out = {fold(label): label for each in measures for label in _answered(each, NOT_ASSESSED)}
    for label in (label for each in measures for label in _answered(each, UNRANKED)):
        if fold(label) in left_out:
            raise InputError(
                f"{quoted(label)} is a class in one column and not assessed in another. Mark it "
                "as not assessed in both, or rank the classes."
            )
    return replace(spec, **fields, not_assessed=tuple(left_out.values()), labels=labels)


_MEASURES = ("outcome", "truth", "class", "stage")


def _labeled(column: SurveyColumn, spec: Spec) -> LabeledColumn:
    saved = _saved_answers(column, spec)
    # The engine cannot tell "Female" from "female", so they get one answer between them.
    spellings: dict[str, list[SurveyValue]] = {}
    for value in column.values:
        spellings.setdefault(fold(value.label), []).append(value)
    # A saved stage at which nobody stopped this time still belongs in the order.
    for step in _order(column, spec):
        spellings.setdefault(fold(step), [SurveyValue(label=step, count=0, category=None)])

    labels = []
    for key, (first, *others) in spellings.items():
        automatic = first.category
        if column.role == "race":
            automatic = race_category(first.label, {}, mena_apart=spec.mena == "separate")
        elif column.role == "class":
            automatic = None if spec.tiers else UNRANKED
        answer = saved.get(key, automatic)
        if column.role == "race" and key not in saved:
            answer = race_category(first.label, saved, mena_apart=spec.mena == "separate")
        count = first.count + sum(other.count for other in others)
        labels.append(Label(first.label, count, answer, key in saved, automatic, first.proposal))
    return LabeledColumn(column.column, column.role, column.blank, column.choices, tuple(labels))


def _order(column: SurveyColumn, spec: Spec) -> tuple[str, ...]:
    return {"class": spec.tiers, "stage": spec.stages}.get(column.role, ())


def _saved_labels(spec: Spec, header: str) -> dict[str, str]:
    return {
        label: category
        for column, labels in spec.labels.items()
        if words(column) == words(header)
        for label, category in labels.items()
    }


def _saved_answers(column: SurveyColumn, spec: Spec) -> dict[str, str]:
    """Keyed by folded label. A saved category that the column cannot take is asked again."""
    mapped = {fold(label): to for label, to in _saved_labels(spec, column.column).items()}
    role = column.role
    if role == "sex" or role == "race" or role == "hispanic":
        return {key: known for key, to in mapped.items() if (known := known_category(to, role))}
    if role not in _MEASURES:
        return mapped
    named = dict.fromkeys(map(fold, spec.not_assessed), NOT_ASSESSED)
    targets = {UNKNOWN: NOT_ASSESSED, NOT_ASSESSED: NOT_ASSESSED}
    if role in ("outcome", "truth"):
        prefix = "truth_" if role == "truth" else ""
        for kind in (UNFAVORABLE, FAVORABLE):
            named |= dict.fromkeys(map(fold, getattr(spec, prefix + kind)), kind)
            targets[kind] = kind
    else:
        places = {fold(step): str(place) for place, step in enumerate(_order(column, spec), 1)}
        named |= places
        targets |= places
    return named | {key: targets[fold(to)] for key, to in mapped.items() if fold(to) in targets}


def _answered(answers: Answers, wanted: str) -> tuple[str, ...]:
    return tuple(label for label, answer in answers.items() if answer == wanted)


def _refuse_partial_ranking(column: LabeledColumn, answers: Answers) -> None:
    if any(answer.isdigit() for answer in answers.values()):
        raise InputError(f"Rank every class of {quoted(column.header)} as a tier, or none of them.")


def _ranked(answers: Answers) -> tuple[tuple[str, ...], dict[str, str]]:
    """The steps in order, and the labels that share a step with the one that names it."""
    places = sorted({answer for answer in answers.values() if answer.isdigit()}, key=int)
    steps = [_answered(answers, place) for place in places]
    merged = {label: name for name, *others in steps for label in others}
    return tuple(step[0] for step in steps), merged


def _departures(column: LabeledColumn, answers: Answers, spec: Spec) -> dict[str, str]:
    present = set(map(fold, answers))
    saved = _saved_labels(spec, column.header)
    own = {label: to for label, to in saved.items() if fold(label) not in present}
    own |= {
        label.text: answers[label.text]
        for label in column.labels
        if answers[label.text] != label.automatic
    }
    if column.role == "race":
        # Placing one label also moves each multi-select answer that includes it. Pin those.
        chosen = {fold(label): known_category(to, "race") or to for label, to in own.items()}
        for label, answer in answers.items():
            if race_category(label, chosen, mena_apart=spec.mena == "separate") != answer:
                own[label] = answer
    return own
