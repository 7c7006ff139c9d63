"""Where each distinct value goes."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django import forms
from django.forms import BoundField

from audits.placing import UNRANKED, Label, LabeledColumn, labeled_columns, placed
from evenhand.ingest.labels import FAVORABLE, NOT_ASSESSED
from evenhand.ingest.matching import fold
from evenhand.ingest.survey import Survey
from evenhand.spec import UNKNOWN, Spec

MOST_PLACES = 30
# For each role: its name, and what to do.
GUIDES = {
    "outcome": (
        "Decision",
        "Favorable is what an applicant would want. Mark withdrawn or pending cases as not "
        "assessed: they are counted, and left out of the rates.",
    ),
    "truth": ("True outcome", "Favorable means that the person merited the favorable decision."),
    "stage": ("Stage", "Number the stages from first to last. Values may share a number."),
    "class": ("Class", "To add results for each tier “or better”, rank every class, best first."),
    "sex": ("Sex", ""),
    "race": (
        "Race/ethnicity",
        "Middle Eastern or North African counts as White, as in EEO-1, unless you change that "
        "judgment call.",
    ),
    "hispanic": ("Hispanic or Latino question", ""),
    "group": ("Group", f"Give values one name to merge them, or write “{UNKNOWN}”."),
    "by": ("Results for each", "Give values one name to merge them."),
}


@dataclass(frozen=True)
class Section:
    column: LabeledColumn
    rows: list[tuple[Label, BoundField]]
    # Names the favorable value when no row has it, so that "nobody was selected" can be audited.
    absent_favorable: BoundField | None

    @property
    def title(self) -> str:
        return GUIDES[self.column.role][0]

    @property
    def guide(self) -> str:
        return GUIDES[self.column.role][1]

    @property
    def blank_means(self) -> str:
        if self.column.role == "by":
            return "Shown apart"
        about_people = self.column.role in ("sex", "race", "hispanic", "group")
        return "Unknown" if about_people else "Not assessed"

    @property
    def undecided(self) -> int:
        return sum(not field.value() for _, field in self.rows)


class LabelsForm(forms.Form):
    use_required_attribute = False  # a folded section may hold the field that is missing

    def __init__(self, *, survey: Survey, spec: Spec, data: Any) -> None:
        super().__init__(data)
        self.spec = spec
        order = list(GUIDES)
        columns = sorted(labeled_columns(survey, spec), key=lambda each: order.index(each.role))
        self.sections = [self._add_section(column) for column in columns]

    def clean(self) -> dict[str, Any]:
        for section in self.sections:
            if absent := section.absent_favorable:
                answers = self._answers(section)
                named = self.cleaned_data.get(absent.name, "")
                if named and fold(named) in {fold(label.text) for label, _ in section.rows}:
                    self.add_error(absent.name, "That value is listed above. Mark it there.")
                elif all(answers.values()) and FAVORABLE not in answers.values():
                    self.add_error(absent.name, "Mark a value above as favorable, or name it here.")
        return self.cleaned_data

    def revised(self) -> Spec:
        return placed(self.spec, [(each.column, self._answers(each)) for each in self.sections])

    def _answers(self, section: Section) -> dict[str, str]:
        data = self.cleaned_data
        answers = {label.text: data.get(field.name, "") for label, field in section.rows}
        if section.absent_favorable and (named := data.get(section.absent_favorable.name)):
            answers[named] = FAVORABLE
        return answers

    def _add_section(self, column: LabeledColumn) -> Section:
        rows = []
        for label in column.labels:
            # Named for the label, so that a page drawn for another file cannot misplace an answer.
            key = f"{column.role}\n{column.header}\n{fold(label.text)}"
            name = sha256(key.encode()).hexdigest()[:16]
            field = self.fields[name] = _field(column, label)
            field.label, field.initial = label.text, label.answer
            field.error_messages["required"] = "This value needs your decision."
            rows.append((label, self[name]))
        if column.role not in ("outcome", "truth"):
            return Section(column, rows, None)
        name = f"absent_{column.role}"
        saved = self.spec.favorable if column.role == "outcome" else self.spec.truth_favorable
        absent = all(label.answer != FAVORABLE for label in column.labels)
        self.fields[name] = forms.CharField(
            label="If nobody got the favorable outcome, what would it be called?",
            required=False,
            max_length=200,
            initial=saved[0] if saved and absent and len(rows) < 2 else "",
        )
        return Section(column, rows, self[name])


def _field(column: LabeledColumn, label: Label) -> forms.Field:
    if column.role in ("outcome", "truth"):
        choices = [(choice, choice.capitalize()) for choice in column.choices]
        return forms.ChoiceField(choices=choices, widget=forms.RadioSelect)
    if column.role in ("class", "stage"):
        choices = _places(column)
    elif column.choices:
        choices = [(choice, choice[0].upper() + choice[1:]) for choice in column.choices]
    else:
        return forms.CharField(max_length=2000)
    return forms.ChoiceField(choices=[*([] if label.answer else [("", "Choose…")]), *choices])


def _places(column: LabeledColumn) -> list[tuple[str, str]]:
    saved = (int(each.answer) for each in column.labels if each.answer and each.answer.isdigit())
    last = max([min(len(column.labels), MOST_PLACES), *saved])
    noun, first = ("Tier", "best") if column.role == "class" else ("Stage", "first")
    return [
        *([(UNRANKED, "A class, with no rank")] if column.role == "class" else []),
        ("1", f"{noun} 1 ({first})"),
        *((str(place), f"{noun} {place}") for place in range(2, last + 1)),
        (NOT_ASSESSED, "Not assessed"),
    ]
