"""The choices that the law leaves open, each with its reason."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django import forms
from django.forms import BoundField
from msgspec.structs import replace

from audits.calls import is_default
from evenhand.ingest.matching import fold, natural_order, words
from evenhand.ingest.survey import Survey, SurveyColumn
from evenhand.ingest.vocabulary import categories
from evenhand.result import Result
from evenhand.spec import Reason, Spec
from evenhand_site.web.forms import DateInput

FOUR_FIFTHS = ("", "0.8", "0.80", "4/5")
# Each call that is one of a few choices: title, why it matters, then the choices, default first.
CHOICES = {
    "exclude_small": (
        "Categories under 2%",
        "The rule lets an auditor leave them out of the ratios. Their counts and rates still "
        "appear, and your reason is published as the justification.",
        {"keep": "Keep them in the ratios", "exclude": "Leave them out"},
    ),
    "small_base": (
        "Base for the 2%",
        "When many people are unknown, the base decides which categories are small.",
        {"table": "People with a known category in that table", "assessed": "Everyone assessed"},
    ),
    "repeats": (
        "Repeat applications",
        "Rows repeat when they share an id.",
        {
            "all": "Count every row",
            "first": "Only a person’s first",
            "last": "Only a person’s last",
            "best": "Only a person’s best",
        },
    ),
    "median_ties": (
        "Ties at the median",
        "With coarse scores, many people sit exactly on the median.",
        {"not_beyond": "They do not count as better", "beyond": "They count as better"},
    ),
    "mena": (
        "Middle Eastern or North African",
        "The rule uses the EEO-1 categories, which have no row for this answer.",
        {"white": "Count as White, as in EEO-1", "separate": "Show in an extra row"},
    ),
    "hispanic_unanswered": (
        "Hispanic question unanswered",
        "For people who gave a race and skipped the Hispanic question.",
        {"race": "Place them by the race given", "unknown": "Count them as unknown"},
    ),
}


@dataclass(frozen=True)
class Call:
    name: str
    title: str
    why: str
    fields: list[BoundField]
    reason: BoundField
    recorded: Reason | None


class JudgmentForm(forms.Form):
    """It offers only the calls that the chosen columns make possible."""

    def __init__(self, *, spec: Spec, survey: Survey, last: Result | None, data: Any) -> None:
        super().__init__(data)
        self.spec = spec
        self.calls: list[Call] = []
        self._filters: dict[str, str] = {}
        self._tables: dict[str, str] = {}
        if spec.date_column:
            self._add_period()
        self._add_filters([column for column in survey.columns if column.role == "filter"])
        needs = {
            "repeats": spec.id and not spec.count,
            "median_ties": spec.score,
            "mena": spec.race,
            "hispanic_unanswered": spec.hispanic,
        }
        for name in CHOICES:
            if needs.get(name, True):
                self._add_choice(name)
        self._add_comparators(last)
        self._add_benchmark()

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            spec = self.revised()
            for call in self.calls:
                if not is_default(spec, call.name) and not self.cleaned_data[call.reason.name]:
                    self.add_error(call.reason.name, "This is not the default, so give a reason.")
        return self.cleaned_data

    def reasons(self) -> dict[str, str]:
        return {call.name: self.cleaned_data[call.reason.name] for call in self.calls}

    def revised(self) -> Spec:
        data = self.cleaned_data
        fields = {name: data[name] for name in (*CHOICES, "since", "until") if name in data}
        excluding = data["exclude_small"] == "exclude"
        fields["exclude_small"] = data["why_exclude_small"] if excluding else None
        where = dict.fromkeys(self.spec.where, ())
        where |= {column: tuple(data[name]) for column, name in self._filters.items() if data[name]}
        return replace(
            self.spec,
            **fields,
            where=where,
            reference={table: data[name] for table, name in self._tables.items() if data[name]},
            benchmark=None if data["benchmark"] in FOUR_FIFTHS else data["benchmark"],
        )

    def _add(self, name: str, title: str, why: str, fields: dict[str, forms.Field]) -> None:
        recorded = self.spec.reasons.get(name)
        text = recorded.text if recorded else ""
        if name == "exclude_small":
            text = self.spec.exclude_small or text
        self.fields |= fields
        self.fields[f"why_{name}"] = forms.CharField(
            label="Reason",
            required=False,
            max_length=2000,
            initial=text,
            widget=forms.Textarea({"rows": 2, "aria-label": f"Reason: {title}"}),
        )
        bound = [self[field] for field in fields]
        self.calls.append(Call(name, title, why, bound, self[f"why_{name}"], recorded))

    def _add_choice(self, name: str) -> None:
        title, why, choices = CHOICES[name]
        default = next(iter(choices))
        initial = getattr(self.spec, name)
        if name == "exclude_small":
            initial = "keep" if initial is None else "exclude"
        field = forms.ChoiceField(
            label="",
            choices=choices | {default: f"{choices[default]} (default)"},
            initial=initial,
            widget=forms.RadioSelect,
        )
        self._add(name, title, why, {name: field})

    def _add_period(self) -> None:
        fields: dict[str, forms.Field] = {
            name: forms.DateField(
                label=label, required=False, initial=getattr(self.spec, name), widget=DateInput()
            )
            for name, label in (("since", "From"), ("until", "Through"))
        }
        why = f"By default every date in “{self.spec.date_column}” counts."
        self._add("since", "Period", why, fields)

    def _add_filters(self, columns: list[SurveyColumn]) -> None:
        fields: dict[str, forms.Field] = {}
        for column in columns:
            key = next(
                (name for name in self.spec.where if words(name) == words(column.column)),
                column.column,
            )
            values = sorted(column.values, key=lambda value: natural_order(value.label))
            choices = {each.label: f"{each.label} ({each.count:,})" for each in values}
            spelled = {fold(label): label for label in choices}
            kept = [spelled.get(fold(value), value) for value in self.spec.where.get(key, ())]
            name = self._filters[key] = _field_name("keep", key)
            fields[name] = forms.MultipleChoiceField(
                label=f"Keep only these in “{column.column}”",
                help_text="It has too many values to list." if column.withheld else "",
                choices=choices | {value: value for value in kept if value not in choices},
                initial=kept,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        if fields:
            self._add("where", "Jobs and places", "With nothing checked, every row counts.", fields)

    def _add_comparators(self, last: Result | None) -> None:
        tables: dict[str, tuple[str, list[str]]] = {}
        if self.spec.sex:
            tables["sex"] = ("Sex", list(categories("sex")))
        if self.spec.race:
            tables["race_ethnicity"] = ("Race/ethnicity", list(categories("race")))
        for table in last.analyses[0].tables if last and last.analyses else ():
            tables[table.name] = (table.title, [row.category for row in table.rows if row.count])
        for name, chosen in self.spec.reference.items():
            title, options = tables.get(name, (name, []))
            tables[name] = (title, options if chosen in options else [*options, chosen])
        self._tables = {table: _field_name("compare", table) for table in tables}
        fields: dict[str, forms.Field] = {
            self._tables[table]: forms.ChoiceField(
                label=title,
                choices=[("", "The highest rate (default)"), *((each, each) for each in options)],
                initial=self.spec.reference.get(table),
                required=False,
            )
            for table, (title, options) in tables.items()
        }
        why = "For the significance tests only. The impact ratio always uses the highest rate."
        if fields:
            self._add("reference", "Comparison group", why, fields)

    def _add_benchmark(self) -> None:
        field = forms.CharField(
            label="Flag a ratio below",
            required=False,
            max_length=12,
            initial=self.spec.benchmark,
            widget=forms.TextInput({"placeholder": "0.80 (default)"}),
        )
        why = "Local Law 144 sets no pass mark. Four-fifths is the federal rule of thumb."
        self._add("benchmark", "Screening benchmark", why, {"benchmark": field})


def _field_name(prefix: str, subject: str) -> str:
    return f"{prefix}_{sha256(subject.encode()).hexdigest()[:12]}"
