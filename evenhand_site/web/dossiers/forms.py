"""The forms of a system's paperwork."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from audits.cases.selectors.cases import members_who_may
from compliance.accounts.access import Action, Actor
from compliance.models import AISystem
from evenhand.law.ai_act.incidents import incident_rules
from evenhand_site.web.forms import DateInput, errors_on
from reports.dossiers.models import MAX_TEXT, Level, RiskState
from reports.dossiers.services.wording import Overtaken


def prose(
    label: str, prompt: str = "", *, required: bool = True, most: int = MAX_TEXT, rows: int = 3
) -> forms.CharField:
    widget = forms.Textarea(attrs={"rows": rows})
    return forms.CharField(
        label=label, help_text=prompt, required=required, max_length=most, widget=widget
    )


def form_page(
    request: HttpRequest, form: forms.Form, system: AISystem, back: str, **words: str
) -> HttpResponse:
    """`words` are the page's heading, about and submit."""
    context = {"form": form, "system": system, "cancel_url": back, **words}
    return render(request, "dossiers/form.html", context)


class VersionForm(forms.Form):
    """It names the version that it started from, so that nobody overwrites another unawares."""

    seen_version = forms.IntegerField(widget=forms.HiddenInput, min_value=0)

    @contextmanager
    def saving(self) -> Iterator[None]:
        with errors_on(self):
            try:
                yield
            except Overtaken as overtaken:
                self.data = {**cast(Any, self.data).dict(), "seen_version": overtaken.current}
                raise


def ask(form: forms.Form, questions: Mapping[str, tuple[str, str]]) -> None:
    form.fields.update({key: prose(*question) for key, question in questions.items()})


class CardForm(VersionForm):
    details = prose(
        "Model details",
        "What kind of model is it, who built it, and from which inputs does it work?",
        required=False,
    )
    intended_uses = prose(
        "Intended uses", "Which decisions is it for, about whom, and who uses it?"
    )
    out_of_scope = prose("Out-of-scope uses", "What must it not be used for?")
    training = prose("Training data", "Where did it come from? If the vendor has not said, say so.")
    training_id = forms.TypedChoiceField(
        label="Audit of the training data",
        help_text="The card takes the training data’s make-up from it.",
        required=False,
    )
    evaluation = prose(
        "Evaluation data", "How does it differ from real use? Its make-up is added.", required=False
    )
    ethics = prose(
        "Ethical considerations",
        "Who could be harmed, and what is done about it? Open findings and remedies are added.",
    )
    caveats = prose(
        "Caveats and recommendations", "What was not tested, and what should a user do?"
    )


def _level(label: str, prompt: str = "", *, required: bool = True) -> forms.TypedChoiceField:
    choices = [("", "Choose" if required else "Not rated"), *Level.choices]
    return forms.TypedChoiceField(
        label=label,
        help_text=prompt,
        choices=choices,
        coerce=int,
        empty_value=None,
        required=required,
    )


def _owner(actor: Actor) -> forms.ModelChoiceField:
    members = members_who_may(actor.org.id, Action.TRACK_DUTIES)
    return forms.ModelChoiceField(members, label="Owner", empty_label="Choose")


class RiskForm(VersionForm):
    title = forms.CharField(label="Risk", max_length=160)
    harm = prose("Who could be harmed, and how", "Count foreseeable misuse too.")
    likelihood = _level("Likelihood, with no measures")
    severity = _level("Severity")
    measures = prose("Measures", "What removes or reduces it?", required=False)
    residual = _level("Residual risk", "What is left after the measures.", required=False)
    state = forms.ChoiceField(label="Status", choices=RiskState.choices)
    review_on = forms.DateField(label="Next review", widget=DateInput())

    def __init__(self, actor: Actor, **options: Any) -> None:
        super().__init__(**options)
        self.fields["owner"] = _owner(actor)
        if not actor.can(Action.DECIDE):
            del self.fields["state"]


class IncidentForm(forms.Form):
    title = forms.CharField(label="Incident", max_length=160)
    description = prose("What happened, and where", "Name nobody who was affected.")
    kinds = forms.MultipleChoiceField(
        label="What it led to, or may have",
        help_text="If several apply, the shortest limit counts.",
        choices=lambda: [
            (key, f"{kind.title} ({kind.days} days)")
            for key, kind in incident_rules().kinds.items()
        ],
        widget=forms.CheckboxSelectMultiple,
    )
    aware_on = forms.DateField(
        label="The day your organization became aware of it",
        help_text="The limit runs from this day.",
        widget=DateInput(),
    )

    def __init__(self, actor: Actor, **options: Any) -> None:
        super().__init__(**options)
        self.fields["owner"] = _owner(actor)


class ReportedForm(forms.Form):
    reported_on = forms.DateField(label="The day of the first report", widget=DateInput())
    reported_to = forms.CharField(label="The authority, and its reference", max_length=300)


class ClosingForm(forms.Form):
    conclusion = prose("The cause, and the corrective action")


class DismissalForm(forms.Form):
    conclusion = prose("Why it need not be reported", "Every member can read this.")
