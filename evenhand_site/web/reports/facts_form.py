"""The form for a report's words. It has no field for any figure: those come from the runs."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from msgspec.structs import asdict, replace

from evenhand.documents.facts import ReportFacts
from evenhand.documents.logo import MOST_BYTES, read_logo
from evenhand.errors import InputError
from evenhand.law.ll144 import ll144
from evenhand_site.web.forms import DateInput
from reports.services.notes import MAX_NOTE_LENGTH

# A field named "data_source" is `facts.data.source`.
_PARTS = ("tool", "data", "narrative", "independence")
_LONGEST_TEXT = 20_000


def _line(label: str, help_text: str = "", *, required: bool = False) -> forms.CharField:
    return forms.CharField(label=label, help_text=help_text, required=required, max_length=200)


def _text(label: str, help_text: str = "", *, required: bool = False, rows: int = 3) -> forms.Field:
    return forms.CharField(
        label=label,
        help_text=help_text,
        required=required,
        max_length=_LONGEST_TEXT,
        widget=forms.Textarea(attrs={"rows": rows}),
    )


def _day(label: str, help_text: str = "", *, required: bool = False) -> forms.DateField:
    return forms.DateField(label=label, help_text=help_text, required=required, widget=DateInput())


class FactsForm(forms.Form):
    reason = forms.CharField(
        label="Why the signed version is being replaced",
        help_text="The new version prints this.",
        max_length=MAX_NOTE_LENGTH,
        widget=forms.Textarea(attrs={"rows": 2}),
    )
    runs = forms.MultipleChoiceField(
        label="Results to report",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one run."},
    )
    compare = forms.BooleanField(
        required=False, help_text="Among several results, those with the same name are compared."
    )
    audit_date = _day("Date of the audit", "The one-year period runs from this day.", required=True)

    data_source = _text(
        "Source of the data",
        "For example, the employer’s applicant tracking system.",
        required=True,
        rows=2,
    )
    data_explanation = _text(
        "Explanation of the data",
        "Whom it covers, and how sex and race/ethnicity were collected.",
        required=True,
    )
    data_type = forms.TypedChoiceField(
        label="Type of data",
        choices=(
            ("historical", "Historical data from this employer’s own use of the tool"),
            ("pooled", "Historical data that includes other employers’"),
            ("test", "Test data"),
        ),
        empty_value=None,
        widget=forms.RadioSelect,
    )
    data_since = _day("First day of the data")
    data_until = _day("Last day of the data")
    data_pooling_basis = forms.TypedChoiceField(
        label="Why the employer may rely on other employers’ data",
        choices=(
            ("", "Does not apply"),
            ("contributed", "It gave the auditor its own historical data"),
            ("never_used", "It has never used the tool"),
        ),
        empty_value=None,
        required=False,
    )
    data_why_test_data = _text("Why historical data was not used", rows=2)
    data_how_test_data_was_made = _text("How the test data was made and obtained", rows=2)
    data_why_tables_are_missing = _text("Why a required table cannot be made", rows=2)

    narrative_opinion = _text("Opinion", "Your conclusions, in your own words.", rows=6)
    narrative_use = _text("How the tool is used")
    narrative_limitations = _text("Limitations", "Printed beside those that every report states.")

    employer = _line("Employer", required=True)
    tool_name = _line("Tool", required=True)
    tool_vendor = _line("Vendor")
    tool_version = _line("Version")
    tool_purpose = _text("Purpose", rows=2)
    tool_distribution_date = _day(
        "Distribution date",
        "The day this employer began to use the tool. If it has not, say so below.",
    )
    tool_not_yet_in_use = forms.BooleanField(label="The tool is not yet in use", required=False)

    firm = _line("Firm or team")
    logo = forms.FileField(
        label="Logo",
        help_text="A PNG or JPEG, for the first page.",
        required=False,
        widget=forms.FileInput(attrs={"accept": "image/png,image/jpeg"}),
    )
    remove_logo = forms.BooleanField(label="Remove the current logo", required=False)

    def __init__(
        self,
        *,
        facts: ReportFacts,
        runs: Sequence[tuple[str, str]],
        chosen: Sequence[str],
        compare_with: str,
        compare: bool,
        replaces_signed: bool,
        **posted: Any,
    ) -> None:
        super().__init__(initial=_initial(facts) | {"runs": chosen, "compare": compare}, **posted)
        self.suggested = facts
        self.fields["runs"].choices = runs  # type: ignore[attr-defined]
        self.fields["compare"].label = f"Compare with the previous signed audit ({compare_with})"
        shown = {
            "compare": compare_with,
            "reason": replaces_signed,
            "remove_logo": facts.author.logo,
        }
        for name in [name for name, applies in shown.items() if not applies]:
            del self.fields[name]
        if facts.kind == "independent":
            for name, condition in ll144().independence.items():
                self.fields[f"independence_{name}"] = forms.BooleanField(
                    label=condition.declaration
                )
        self.unfinished = "unfinished" in self.data
        if self.unfinished:
            for name in self.fields.keys() - {"runs", "reason"}:
                self.fields[name].required = False

    def declarations(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("independence_")]

    def clean_logo(self) -> bytes | None:
        upload: UploadedFile | None = self.cleaned_data["logo"]
        try:
            return read_logo(upload.read(MOST_BYTES + 1)) if upload else None
        except InputError as error:
            raise forms.ValidationError(str(error)) from None

    def facts(self) -> ReportFacts:
        typed, facts = self.cleaned_data, self.suggested
        parts = {
            part: replace(
                getattr(facts, part),
                **{
                    name.removeprefix(f"{part}_"): value
                    for name, value in typed.items()
                    if name.startswith(f"{part}_")
                },
            )
            for part in _PARTS
        }
        kept_logo = None if typed.get("remove_logo") else facts.author.logo
        author = replace(facts.author, firm=typed["firm"], logo=typed["logo"] or kept_logo)
        return replace(
            facts,
            employer=typed["employer"],
            audit_date=typed["audit_date"],
            author=author,
            **parts,
        )


def _initial(facts: ReportFacts) -> dict[str, Any]:
    return {
        "employer": facts.employer,
        "audit_date": facts.audit_date,
        "firm": facts.author.firm,
        "reason": facts.supersedes.reason if facts.supersedes else "",
    } | {
        f"{part}_{name}": value
        for part in _PARTS
        for name, value in asdict(getattr(facts, part)).items()
    }
