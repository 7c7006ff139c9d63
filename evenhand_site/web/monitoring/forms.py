"""Setting up a monitor, sending it a batch, and mending a batch that was not counted."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from django import forms

from audits.models import Run
from audits.monitoring.models import Cadence
from audits.monitoring.problems import Problem
from evenhand.monitoring.windows import Period, Window
from evenhand.presentation.figures import capitalized, counted, long_date
from evenhand_site.web.forms import DateInput

WINDOWS = {
    "weekly": "Weekly, Monday to Sunday",
    "monthly": "Monthly",
    "rolling-30": "Rolling, the last 30 days",
    "rolling-90": "Rolling, the last 90 days",
    "rolling-365": "Rolling, the last 365 days",
}


def window_text(window: Window) -> str:
    return WINDOWS.get(window.kind, f"Rolling, the last {window.days} days")


def _cadence() -> forms.ChoiceField:
    return forms.ChoiceField(
        label="Expect a batch",
        choices=Cadence.choices,
        initial=Cadence.WEEKLY,
        help_text="If data stops arriving, the monitor is marked overdue and says so by notice.",
    )


def _text(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.Textarea({"rows": 4})
    return forms.CharField(label=label, max_length=5000, widget=widget, help_text=help_text)


class SetUpForm(forms.Form):
    run = forms.ChoiceField(
        label="Read batches like the data of",
        help_text="Its columns, labels and filters carry over, and it is the baseline for drift.",
    )
    window = forms.ChoiceField(
        label="Windows",
        choices=WINDOWS,
        help_text="Weekly suits even small numbers: a verdict reaches back as far as it needs.",
    )
    cadence = _cadence()

    def __init__(self, *, runs: Sequence[Run], **options: Any) -> None:
        super().__init__(**options)
        self.fields["run"].choices = [  # type: ignore[attr-defined]
            (str(run.id), f"{run} ({long_date(run.created_at)})") for run in runs
        ]

    def clean_window(self) -> Window:
        kind, _, days = self.cleaned_data["window"].partition("-")
        return Window(kind=kind, days=int(days)) if days else Window(kind=kind)


class DeliveryForm(forms.Form):
    cadence = _cadence()
    overlaps = forms.BooleanField(
        label="Different batches may cover the same days",
        required=False,
        help_text="For example, one from each site. Anyone who is in two batches counts twice.",
    )


class PeriodForm(forms.Form):
    """Asks only if the mapping has no date column."""

    first_day = forms.DateField(widget=DateInput)
    last_day = forms.DateField(widget=DateInput)

    def __init__(self, *, dated: bool, **options: Any) -> None:
        super().__init__(**options)
        if dated:
            del self.fields["first_day"], self.fields["last_day"]

    def period(self) -> Period | None:
        data = self.cleaned_data
        return Period(start=data["first_day"], end=data["last_day"]) if "last_day" in data else None


class BatchForm(PeriodForm):
    # An empty file is kept too, so that the engine can say what is wrong with it.
    file = forms.FileField(
        allow_empty_file=True, max_length=255, error_messages={"required": "Choose a file."}
    )


class MendForm(PeriodForm):
    """A question for each column that a batch lacks, and each value that has no place."""

    def __init__(self, *, problem: Problem, **options: Any) -> None:
        super().__init__(**options)
        self._columns = {
            self._ask(
                f"Column “{name}” is now called", {each: each for each in problem.spare}
            ): name
            for name in (problem.missing if problem.spare else ())
        }
        self._labels = {
            self._ask(
                f"“{value.label}” in column “{column.column}” counts as",
                {choice: capitalized(choice) for choice in column.choices},
                f"{counted(value.count, 'row', 'rows')} in this batch.",
            ): (column.column, value.label)
            for column in problem.unplaced
            for value in column.values
        }

    def columns(self) -> dict[str, str]:
        return {old: self.cleaned_data[field] for field, old in self._columns.items()}

    def labels(self) -> dict[str, dict[str, str]]:
        placed: dict[str, dict[str, str]] = {}
        for field, (column, label) in self._labels.items():
            placed.setdefault(column, {})[label] = self.cleaned_data[field]
        return placed

    def _ask(self, label: str, choices: dict[str, str], help_text: str = "") -> str:
        # Named for the question, so that a page drawn earlier cannot misplace an answer.
        name = sha256(label.encode()).hexdigest()[:16]
        self.fields[name] = forms.ChoiceField(
            label=label, choices={"": "Choose…", **choices}, help_text=help_text
        )
        return name


class ReasonForm(forms.Form):
    reason = _text("Reason", "It goes into the activity log.")


class ReviewForm(forms.Form):
    conclusion = _text(
        "Conclusion",
        "Is the data complete? Do the limits still fit how the system is used? What happens next?",
    )
