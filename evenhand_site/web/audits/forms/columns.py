"""Which column holds what."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.forms import BoundField
from msgspec.structs import replace

from audits.mappings import without_orphans
from evenhand.ingest.matching import fold, words
from evenhand.ingest.preview import Preview
from evenhand.spec import Spec
from evenhand_site.web.audits.forms.numbers import NumbersField

NONE = ("", "None")
SPARE_ROWS = 2
# The fields of Spec that name one column, with each one's label and help.
ROLES = {
    "sex": ("Sex", ""),
    "race": ("Race/ethnicity", ""),
    "outcome": ("Decision", "Such as advanced or rejected. Gives selection rates."),
    "score": ("Score", "Gives scoring rates against the median."),
    "hispanic": ("Hispanic or Latino question", "If the form asks it apart from race."),
    "class_column": ("Class or tier", "Such as grades A to D. You can rank them next."),
    "stage": ("Furthest stage reached", "For a funnel. You put the stages in order next."),
    "truth": ("True outcome", "Who really qualified. Gives error rates and calibration."),
    "by": ("Results for each", "Such as a job or a site, as well as the pooled tables."),
    "date_column": ("Date", "Gives the period that the data covers, and lets you narrow it."),
    "id": ("Applicant or application id", "Finds repeat applications."),
    "repeats_within": ("Repeats count within each", "Usually the job."),
    "count": ("Number of people", "Only if a row stands for several people."),
}
# Each adds an analysis that the law does not ask for, so a suggestion is shown but not chosen.
EXTRAS = ("truth", "by", "id", "repeats_within")


class ColumnField(forms.ChoiceField):
    def __init__(self, label: str, choices: Any, help_text: str = "") -> None:
        super().__init__(label=label, choices=choices, help_text=help_text, required=False)


class ColumnsForm(forms.Form):
    direction = forms.ChoiceField(
        label="Which scores are better for the applicant?",
        required=False,
        choices=[("higher", "Higher scores"), ("lower", "Lower scores, such as a rank or a risk")],
        widget=forms.RadioSelect,
    )
    cutoffs = NumbersField(
        required=False, help_text="Every one in use, like 60, 70. A score at the cutoff passes."
    )
    top_k = forms.IntegerField(
        label="Top places",
        required=False,
        min_value=1,
        max_value=10**12,
        help_text="If a fixed number of the best scores go through.",
    )
    use = forms.ChoiceField(
        label="Use of the tool",
        choices=[
            (use, use.replace("_", " ").capitalize())
            for use in ("hiring", "lending", "risk_scoring", "allocation", "diagnosis")
        ],
        help_text="Decides which error rate is brought forward.",
    )
    by_period = forms.ChoiceField(
        label="If that is a date, cut it into",
        required=False,
        choices=[
            ("", "It is not a date"),
            *((unit, f"{unit.title()}s") for unit in ("month", "quarter", "year")),
        ],
    )

    def __init__(self, *, spec: Spec, files: Sequence[tuple[str, Preview]], data: Any) -> None:
        super().__init__(data)
        self.spec, self.previews = spec, [preview for _, preview in files]
        self._guesses = self.previews[-1].suggested | self.previews[0].suggested
        self.missing: list[str] = []  # columns that the spec names and the files lack
        choices = _choices(files)
        for name, (label, help_text) in ROLES.items():
            self.fields[name] = ColumnField(label, choices, help_text)
        needed = {role: name for role, name in self._suggested().items() if role not in EXTRAS}
        self.initial = needed | self._saved_roles() | self._saved_settings()
        if len(files) == 2:
            self._add_keys(files)
        self.groups = self._add_groups(choices)
        self.crossings = self._add_crossings(choices)
        self.filters = self._add_filters(choices)

    def overlooked(self) -> list[tuple[str, str]]:
        """Columns that would change every figure, which a saved mapping may know nothing of."""
        suggested = self._suggested()
        return [
            (suggested[role], ROLES[role][0])
            for role in ("count", "hispanic")
            if role in suggested and not self[role].value()
        ]

    def candidate(self, role: str) -> str | None:
        """A column that would suit a role which is not in use."""
        column = self._guesses.get(role)
        if not column or self[role].value():
            return None
        return None if any(field.value() == column for field in self) else column

    def keep(self, typed: Mapping[str, Any]) -> None:
        """After a file is read anew, show what was typed, unless it names a column that is gone."""
        columns = [name for name, field in self.fields.items() if isinstance(field, ColumnField)]
        chosen = [typed[name] for name in columns if typed.get(name)]
        intact = chosen and all(map(self._find, chosen))
        for name in self.fields.keys() & typed.keys():
            if intact or name not in columns:
                self.initial[name] = typed[name]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("score") and not data.get("direction"):
            self.add_error("direction", "Say which way the score points. It is never guessed.")
        for column, bands in self.groups:
            if data.get(bands.name) and not data.get(column.name):
                self.add_error(column.name, "Choose the column to cut into bands.")
        for row in self.crossings:
            if len(set(self._chosen(row))) == 1:
                self.add_error(row[1].name, "An intersection needs two different columns.")
        people = self._chosen([self["sex"], self["race"], self["hispanic"], *self._group_columns])
        outputs = set(self._chosen([self[name] for name in ("outcome", "class_column", "stage")]))
        for name, uses in Counter([*people, *outputs]).items():
            if uses > 1:
                self.add_error(None, f"“{name}” is chosen for two things. Keep one of them.")
        return data

    def revised(self, spec: Spec) -> Spec:
        data = self.cleaned_data
        kept = {words(column): values for column, values in spec.where.items()}
        changed = replace(
            spec,
            **{name: data[name] or None for name in (*ROLES, "by_period", "top_k")},
            join_id=data.get("join_id") if data.get("join_id") != data["id"] else None,
            lower_is_better=bool(data["score"]) and data["direction"] == "lower",
            cutoffs=data["cutoffs"],
            use=data["use"],
            groups=self._chosen(self._group_columns),
            bands={
                data[column.name]: data[bands.name]
                for column, bands in self.groups
                if data[bands.name]
            },
            intersections=tuple(filter(None, map(self._chosen, self.crossings))),
            where={name: kept.get(words(name), ()) for name in self._chosen(self.filters)},
        )
        return without_orphans(spec, changed)

    @property
    def _group_columns(self) -> list[BoundField]:
        return [column for column, _ in self.groups]

    def _chosen(self, fields: Sequence[BoundField]) -> tuple[str, ...]:
        return tuple(filter(None, (self.cleaned_data.get(field.name) for field in fields)))

    def _find(self, name: str, previews: Sequence[Preview] = ()) -> str:
        """The column as the file spells it, matched as the engine matches it."""
        columns = [column for each in previews or self.previews for column in each.columns]
        matches = (each for key in (fold, words) for each in columns if key(each) == key(name))
        return next(matches, "")

    def _saved(self, name: str) -> str:
        if not (found := self._find(name)):
            self.missing.append(name)
        return found

    def _suggested(self) -> dict[str, Any]:
        suggested = self._guesses
        if suggested.keys() & {"outcome", "score"}:
            # Beside the tool's own output, a stage usually records what people decided later.
            return {role: suggested[role] for role in suggested.keys() - {"stage", "class_column"}}
        return dict(suggested)

    def _saved_roles(self) -> dict[str, Any]:
        """Once columns are saved, a suggestion only stands in for one that has gone."""
        named = {role: getattr(self.spec, role) for role in ROLES}
        if not any(named.values()):
            return {}
        found = {role: name and self._saved(name) for role, name in named.items()}
        gone = {role: self._guesses.get(role) for role in EXTRAS if named[role] and not found[role]}
        return {role: column for role, column in found.items() if column or not named[role]} | gone

    def _saved_settings(self) -> dict[str, Any]:
        spec = self.spec
        saved = {name: getattr(spec, name) for name in ("cutoffs", "top_k", "use", "by_period")}
        if spec.score and self._find(spec.score):
            saved["direction"] = "lower" if spec.lower_is_better else "higher"
        return saved

    def _add_keys(self, files: Sequence[tuple[str, Preview]]) -> None:
        saved = self.spec.id
        for name, (file, preview) in zip(("id", "join_id"), files, strict=True):
            self.fields[name] = ColumnField(f"Id in {file}", _choices([(file, preview)]))
            self.fields[name].required = True
            guesses = (saved, preview.suggested.get("id"))
            found = (self._find(guess, [preview]) for guess in guesses if guess)
            self.initial[name] = next(filter(None, found), "")
            saved = self.spec.join_id or self.initial[name]

    def _add_groups(self, choices: Any) -> list[tuple[BoundField, BoundField]]:
        bands = {fold(column): edges for column, edges in self.spec.bands.items()}
        rows = []
        for at, name in enumerate([*self.spec.groups, *[""] * SPARE_ROWS], 1):
            column = self._add_column(f"group_{at}", f"Other group {at}", name, choices)
            self.fields[f"bands_{at}"] = NumbersField(
                label=f"Bands of group {at}",
                required=False,
                widget=forms.TextInput({"placeholder": "For a number: 40, 55"}),
            )
            self.initial[f"bands_{at}"] = bands.get(fold(name), ()) if column.value() else ()
            rows.append((column, self[f"bands_{at}"]))
        return rows

    def _add_crossings(self, choices: Any) -> list[list[BoundField]]:
        rows = []
        for at, names in enumerate([*self.spec.intersections, ()], 1):
            padded = [*names, *[""] * (3 - len(names))]
            labels = [f"Intersection {at}", "Crossed with", *["And with"] * (len(padded) - 2)]
            rows.append(
                [
                    self._add_column(f"cross_{at}_{place}", label, name, choices)
                    for place, (label, name) in enumerate(zip(labels, padded, strict=True))
                ]
            )
        return rows

    def _add_filters(self, choices: Any) -> list[BoundField]:
        return [
            self._add_column(f"filter_{at}", f"Filter {at}", name, choices)
            for at, name in enumerate([*self.spec.where, *[""] * SPARE_ROWS], 1)
        ]

    def _add_column(self, name: str, label: str, saved: str, choices: Any) -> BoundField:
        self.fields[name] = ColumnField(label, choices)
        self.initial[name] = saved and self._saved(saved)
        return self[name]


def _choices(files: Sequence[tuple[str, Preview]]) -> list[Any]:
    """A name that both files have means the first file's column."""
    taken: set[str] = set()
    groups = []
    for file, preview in files:
        groups.append((file, [(name, name) for name in preview.columns if fold(name) not in taken]))
        taken |= set(map(fold, preview.columns))
    return [NONE, *(groups if len(groups) > 1 else groups[0][1])]
