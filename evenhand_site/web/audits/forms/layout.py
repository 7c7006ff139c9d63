from typing import Any

from django import forms
from msgspec.structs import asdict

from evenhand.spec import Layout

AUTOMATIC = ("", "Automatic")
DELIMITERS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Vertical bar"}
ENCODINGS = {"utf-8": "UTF-8", "utf-16": "UTF-16", "cp1252": "Windows-1252"}


class LayoutForm(forms.Form):
    """How to read one file. Whatever stays automatic is worked out, or asked if ambiguous."""

    # The sheets are known only once the file has been read with this form's answers.
    sheet = forms.CharField(required=False, strip=False, widget=forms.Select)
    header_row = forms.IntegerField(
        label="Header row",
        required=False,
        min_value=1,
        max_value=10**6,
        widget=forms.NumberInput({"placeholder": "Automatic"}),
    )
    delimiter = forms.ChoiceField(required=False)
    encoding = forms.ChoiceField(required=False)
    decimal = forms.ChoiceField(
        label="Decimal mark",
        required=False,
        choices=[AUTOMATIC, (".", "Point: 1,234.5"), (",", "Comma: 1.234,5")],
    )
    date_order = forms.ChoiceField(
        label="Date order",
        required=False,
        choices=[AUTOMATIC, ("mdy", "Month first: 12/31/2026"), ("dmy", "Day first: 31/12/2026")],
    )

    def __init__(self, *, layout: Layout, **options: Any) -> None:
        super().__init__(initial=asdict(layout), **options)
        for name, usual in (("delimiter", DELIMITERS), ("encoding", ENCODINGS)):
            saved = getattr(layout, name)  # a mapping file may name any other
            choices = ({saved: saved} if saved else {}) | usual
            self.fields[name].choices = [AUTOMATIC, *choices.items()]  # type: ignore[attr-defined]

    def fit(self, sheets: tuple[str, ...]) -> None:
        """Offer only what applies to this kind of file."""
        self.fields["sheet"].widget.choices = [("", "Choose…"), *((each, each) for each in sheets)]
        unused = ["delimiter", "encoding"] if sheets else []
        if len(sheets) < 2:
            unused.append("sheet")
        self.offered = [field for field in self if field.name not in unused]

    def layout(self) -> Layout:
        return Layout(**{name: value or None for name, value in self.cleaned_data.items()})
