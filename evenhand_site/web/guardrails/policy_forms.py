"""A policy as a form with one part for each guardrail, and as YAML."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from evenhand.errors import InputError
from evenhand.guardrails.policy import MAX_GUARDRAILS, MAX_NAME, Guardrail, Policy
from evenhand.guardrails.policy_file import parse_policy, policy_from
from evenhand.presentation.guardrails import ACTION_TITLES, METRIC_TITLES
from evenhand.typed_yaml import MAX_BYTES

TOLERANCE_TITLES = {
    "ratio_at_least": "Ratio between groups, at least",
    "gap_at_most": "Gap between groups, at most",
    "at_least": "Every group, at least",
    "at_most": "Every group, at most",
}
TABLE_TITLES = {"sex": "Sex", "race": "Race/ethnicity", "intersectional": "Their intersections"}
MAX_TEXT = 2000


class Prose(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_TEXT, widget=forms.Textarea({"rows": 2}), **options)

    def to_python(self, value: Any) -> str:
        """A browser sends each line break as two characters, which would count as a change."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Tables(forms.MultipleChoiceField):
    """The usual three, and any other that the policy's YAML named."""

    def valid_value(self, value: str) -> bool:
        return value.isprintable()


class GuardrailForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME)
    metric = forms.ChoiceField(choices=METRIC_TITLES)
    tolerance = forms.ChoiceField(choices=TOLERANCE_TITLES)
    limit = forms.CharField(max_length=30, help_text="From 0 to 1. A gap of 0.1 is 10 points.")
    groups = Tables(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="With none checked, it covers every table.",
    )
    reason = Prose(label="Reason for this limit")
    action = forms.ChoiceField(label="If it is breached", choices=ACTION_TITLES)
    mandatory = forms.BooleanField(
        required=False, help_text="A breach blocks release, and no decision can waive it."
    )

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        given = {name: name for name in self["groups"].value() or () if name not in TABLE_TITLES}
        self.fields["groups"].choices = TABLE_TITLES | given  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors:
            try:
                policy_from({"guardrails": [self.as_written()]})
            except InputError as error:
                self.add_error("limit", _in_the_forms_words(str(error)))

    def as_written(self) -> dict[str, Any]:
        fields = dict(self.cleaned_data)
        tolerance, limit = fields.pop("tolerance"), fields.pop("limit")
        return {**fields, tolerance: limit}


class ChangeForm(forms.Form):
    based_on = forms.IntegerField(widget=forms.HiddenInput)
    change = Prose(label="Why it is changing", required=False)


class TitleForm(forms.Form):
    name = forms.CharField(label="Name of the policy", max_length=200, required=False)
    description = Prose(required=False)


class YamlEditor(forms.Form):
    yaml = forms.CharField(
        label="Policy",
        max_length=MAX_BYTES,
        widget=forms.Textarea({"rows": 24, "class": "code", "spellcheck": "false"}),
        help_text="The same file that “evenhand check” takes.",
    )

    def is_blank(self) -> bool:
        return not self["yaml"].value().strip()

    def policy(self) -> Policy | None:
        return parse_policy(self.cleaned_data["yaml"]) if self.is_valid() else None


class FormEditor:
    """Like a formset, but parts come and go without a script and without losing what was typed."""

    def __init__(self, title: TitleForm, parts: list[GuardrailForm]) -> None:
        self.title, self.parts = title, parts

    @classmethod
    def showing(cls, policy: Policy | None) -> "FormEditor":
        if policy is None:
            return cls._unbound({}, [{}])
        title = {"name": policy.name, "description": policy.description}
        return cls._unbound(title, [_values(one) for one in policy.guardrails])

    @classmethod
    def posted(cls, data: QueryDict) -> "FormEditor":
        prefixes = data.getlist("part")
        if len(prefixes) > MAX_GUARDRAILS + 1:
            raise InputError(f"A policy may have at most {MAX_GUARDRAILS} guardrails.")
        return cls(TitleForm(data), [GuardrailForm(data, prefix=one) for one in prefixes])

    def rearranged(self, *, add: bool, remove: str | None) -> "FormEditor":
        kept = [_typed(part) for part in self.parts if part.prefix != remove]
        editor = self._unbound(_typed(self.title), [*kept, {}] if add else kept)
        if add:
            editor.parts[-1].fields["name"].widget.attrs["autofocus"] = True
        return editor

    def is_blank(self) -> bool:
        typed = (part[name].value() for part in self.parts for name in ("name", "limit", "reason"))
        return not "".join(filter(None, typed)).strip()

    def policy(self) -> Policy | None:
        if not all(form.is_valid() for form in (self.title, *self.parts)):
            return None
        guardrails = [part.as_written() for part in self.parts]
        return policy_from({**self.title.cleaned_data, "guardrails": guardrails})

    @classmethod
    def _unbound(cls, title: Mapping[str, Any], parts: list[dict[str, Any]]) -> "FormEditor":
        shown = [GuardrailForm(initial=one, prefix=f"g{n}") for n, one in enumerate(parts)]
        return cls(TitleForm(initial=dict(title)), shown)


def _values(guardrail: Guardrail) -> dict[str, Any]:
    same = ("name", "metric", "tolerance", "groups", "reason", "action", "mandatory")
    limit = getattr(guardrail, guardrail.tolerance)
    return {name: getattr(guardrail, name) for name in same} | {"limit": limit}


def _typed(form: forms.Form) -> dict[str, Any]:
    return {field.name: field.value() for field in form}


def _in_the_forms_words(message: str) -> str:
    for key, title in (*TOLERANCE_TITLES.items(), *METRIC_TITLES.items()):
        if "_" in key:
            message = message.replace(f"“{key}”", key).replace(key, f"“{title}”")
    return message
