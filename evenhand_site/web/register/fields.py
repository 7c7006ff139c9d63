"""Form fields that several of the register's forms share."""

from datetime import date
from typing import Any

from django import forms
from django.utils.html import format_html

from evenhand.law.ai_act.questions import Question
from evenhand.law.ll144_duties.clocks import YEARS
from evenhand.law.ll144_duties.rules import ScopeQuestion
from evenhand.law.provision import Standing
from evenhand.presentation.classification import STANDING_TITLES
from evenhand_site.web.forms import DateInput

_ANSWERS = {"yes": True, "no": False, "open": None}


def cited(source: str, standing: Standing) -> str:
    return source if standing == "text" else f"{source}; {STANDING_TITLES[standing]}"


class QuestionField(forms.TypedChoiceField):
    """Cleans to True, False or, for "not sure" and for no choice, None."""

    def __init__(self, question: Question | ScopeQuestion, answer: bool | None) -> None:
        source = cited(question.source, question.standing)
        super().__init__(
            label=question.text,
            help_text=format_html('{} <span class="source">{}</span>', question.help, source),
            choices=(("yes", "Yes"), ("no", "No"), ("open", "Not sure")),
            initial={True: "yes", False: "no", None: None}[answer],
            coerce=_ANSWERS.__getitem__,
            empty_value=None,
            required=False,
            widget=forms.RadioSelect(attrs={"class": "answers"}),
        )


def long_text(label: str, *, rows: int = 3, **options: Any) -> forms.CharField:
    widget = forms.Textarea(attrs={"rows": rows})
    return forms.CharField(label=label, max_length=2000, widget=widget, **options)


def day(label: str, **options: Any) -> forms.DateField:
    return forms.DateField(label=label, widget=DateInput(), validators=[_plausible], **options)


def _plausible(value: date) -> None:
    if value.year not in YEARS:
        raise forms.ValidationError("Give the year in full, such as 2024.")
