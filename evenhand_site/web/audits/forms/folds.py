"""How the less common fields of the columns form are folded away."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from django.forms import BoundField

from evenhand_site.web.audits.forms.columns import ColumnsForm


@dataclass(frozen=True)
class Fold:
    title: str
    about: str
    rows: Sequence[Sequence[BoundField]]
    note: str = ""

    @property
    def chosen(self) -> list[tuple[str, str]]:
        """Shown on the closed fold, so that no suggestion takes effect unseen."""
        fields = (field for row in self.rows for field in row if not field.field.required)
        return [(str(field.label), field.value()) for field in fields if field.value()]

    @property
    def candidates(self) -> list[str]:
        """Columns of the file that look as if they belong here."""
        fields = (field for row in self.rows for field in row)
        found = (cast(ColumnsForm, field.form).candidate(field.name) for field in fields)
        return [column for column in found if column]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for row in self.rows for field in row)


def folds(form: ColumnsForm) -> list[Fold]:
    def row(*names: str) -> list[BoundField]:
        return [form[name] for name in names]

    repeats = row("repeats_within") if "join_id" in form.fields else row("id", "repeats_within")
    return [
        Fold(
            "More about people",
            "A separate Hispanic question, age bands, disability and other intersections",
            [row("hispanic"), *form.groups, *form.crossings],
            "Bands of 40, 55 give under 40, 40 to under 55, and 55 or over. Sex is always crossed "
            "with race. Come back to this page to add more rows.",
        ),
        Fold(
            "More about the tool",
            "Cutoffs, top places, classes and tiers, and the stages of a funnel",
            [row("cutoffs", "top_k"), row("class_column", "stage")],
        ),
        Fold("True outcomes", "For error rates and calibration", [row("truth", "use")]),
        Fold(
            "Jobs, places and dates",
            "Results for each job or period, and filters",
            [row("by", "by_period"), row("date_column"), form.filters],
            "You choose the period, and the values that a filter keeps, with the judgment calls.",
        ),
        Fold(
            "What a row is",
            "Repeat applications, and tables of counts",
            [repeats, row("count")],
        ),
    ]
