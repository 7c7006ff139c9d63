"""The forms that set up a what-if, and that rule on its alternatives."""

from collections.abc import Sequence
from typing import Any

from django import forms

from audits.models import Run
from evenhand.remedies.outcomes import Trial
from evenhand.remedies.settings import (
    BY_GROUP,
    DEFAULT_METHODS,
    MAX_SEED,
    METHOD_TITLES,
    Inputs,
    Plan,
)
from evenhand_site.web.cases.forms import prose


def _ticks(label: str, help_text: str = "", *, required: bool = False) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, help_text=help_text, required=required, widget=forms.CheckboxSelectMultiple
    )


class InputsForm(forms.Form):
    features = _ticks(
        "The model’s input columns",
        "Leave out names, ids and anything recorded after the decision.",
        required=True,
    )
    categorical = _ticks("Columns whose digits are codes", "Such as a ZIP code or a site number.")
    seed = forms.IntegerField(
        initial=0,
        min_value=0,
        max_value=MAX_SEED,
        help_text="Decides which rows are held out. The same seed gives the same result.",
    )

    def __init__(self, run: Run, columns: Sequence[str], **options: Any) -> None:
        super().__init__(**options)
        self.columns = [(name, name) for name in columns]
        self.tables = run.result.analyses[0].tables
        self.offer("features", self.columns)
        self.offer("categorical", self.columns)
        self.initial.setdefault("features", list(columns))

    def offer(self, name: str, choices: Sequence[tuple[str, str]]) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]

    def inputs(self) -> Inputs:
        given = self.cleaned_data
        codes = tuple(name for name in given["categorical"] if name in given["features"])
        return Inputs(features=tuple(given["features"]), categorical=codes, seed=given["seed"])


class ScanForm(InputsForm):
    def __init__(self, run: Run, columns: Sequence[str], **options: Any) -> None:
        super().__init__(run, columns, **options)
        single = [table for table in self.tables if len(table.attributes) == 1]
        self.groups = {
            f"share_{at}": group
            for at, group in enumerate((t.name, row.category) for t in single for row in t.rows)
        }
        for name, (_, category) in self.groups.items():
            self.fields[name] = forms.FloatField(
                label=category, required=False, min_value=0.001, max_value=100
            )
            self.fields[name].widget.attrs["step"] = "any"

    def share_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.groups]

    def arguments(self) -> dict[str, Any]:
        population: dict[str, dict[str, float]] = {}
        for name, (table, category) in self.groups.items():
            if percent := self.cleaned_data[name]:
                population.setdefault(table, {})[category] = percent / 100
        return {"inputs": self.inputs(), "population": population}


class ComparisonForm(InputsForm):
    methods = _ticks("Alternatives to compare")
    target = forms.ChoiceField(label="Groups to even out", required=False)
    drop = _ticks("Proxies to drop", "With none ticked, the strongest proxies are dropped.")
    new_cutoff = forms.FloatField(
        label="Common cutoff to try", required=False, help_text="If left blank, it is searched for."
    )
    scores = forms.FileField(
        label="File of scores",
        required=False,
        help_text="A table with the audit’s id column and each person’s new score. Never the model "
        "itself. Leave it out if the scores are already a column of the data.",
    )
    retrained = forms.CharField(label="Name of the score column", required=False, max_length=200)

    def __init__(self, run: Run, columns: Sequence[str], *, by_group: bool, **options: Any) -> None:
        super().__init__(run, columns, **options)
        methods = (*DEFAULT_METHODS, *(BY_GROUP if by_group else ()))
        self.offer("methods", [(method, METHOD_TITLES[method]) for method in methods])
        self.offer("drop", self.columns)
        titles = [(table.name, table.title) for table in self.tables]
        self.offer("target", [("", "All attributes, crossed"), *titles])
        self.initial["methods"] = DEFAULT_METHODS

    def clean(self) -> None:
        if retrained := self.cleaned_data.get("retrained"):
            kept = self.cleaned_data.get("features", [])
            self.cleaned_data["features"] = [name for name in kept if name != retrained]

    def arguments(self) -> dict[str, Any]:
        given = self.cleaned_data
        plan = Plan(
            methods=tuple(given["methods"]),
            target=given["target"] or None,
            drop=tuple(given["drop"]),
            new_cutoff=given["new_cutoff"],
            retrained=(given["retrained"],) if given["retrained"] else (),
        )
        return {"inputs": self.inputs(), "plan": plan, "scores": given["scores"]}


class ChoiceForm(forms.Form):
    NONE = "none"

    chosen = forms.ChoiceField(label="The alternative to adopt")

    def __init__(self, trials: Sequence[Trial], effects: Sequence[str], **options: Any) -> None:
        super().__init__(**options)
        self.keys = {f"reason_{at}": trial.key for at, trial in enumerate(trials)}
        self.fields["chosen"].choices = [  # type: ignore[attr-defined]
            ("", "Choose one"),
            *((trial.key, trial.title) for trial in trials),
            (self.NONE, "None of them"),
        ]
        for name, trial, effect in zip(self.keys, trials, effects, strict=True):
            self.fields[name] = prose(
                f"{trial.title}: why, or why not", effect, rows=2, required=False
            )
        self.fields["rest"] = prose(
            "Why the rest were rejected",
            "Recorded for each rejected alternative that has no reason of its own.",
            rows=2,
            required=False,
        )

    def arguments(self) -> dict[str, Any]:
        chosen = self.cleaned_data["chosen"]
        rest = self.cleaned_data["rest"]
        reasons = {
            key: self.cleaned_data[name] or ("" if key == chosen else rest)
            for name, key in self.keys.items()
        }
        return {"chosen": None if chosen == self.NONE else chosen, "reasons": reasons}
