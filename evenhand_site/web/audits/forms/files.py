from collections.abc import Sequence
from typing import Any

from django import forms
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from audits.models import Dataset
from evenhand.presentation.figures import long_date

SLOTS = ("dataset", "joined")


class FilesForm(forms.Form):
    """Each slot takes an upload or, failing that, a file that is already here."""

    # An empty file is kept too, so that the engine can say what is wrong with it.
    dataset_upload = forms.FileField(required=False, allow_empty_file=True, max_length=255)
    dataset = forms.ChoiceField(label="Or use a file that is already here", required=False)
    joined_upload = forms.FileField(required=False, allow_empty_file=True, max_length=255)
    joined = forms.ChoiceField(label="Or join a file that is already here", required=False)
    title = forms.CharField(
        label="Name of this audit",
        max_length=120,
        error_messages={"required": "Give this audit a name."},
    )
    reuse = forms.BooleanField(required=False)

    def __init__(self, *, datasets: Sequence[Dataset], **options: Any) -> None:
        super().__init__(**options)
        choices = [("", "None"), *((str(each.id), _described(each)) for each in datasets)]
        for slot in SLOTS:
            self.fields[slot].choices = choices  # type: ignore[attr-defined]

    def clean_dataset(self) -> str:
        if not self.cleaned_data["dataset"]:
            raise forms.ValidationError("Choose the file that holds the tool’s results.")
        return self.cleaned_data["dataset"]


class MappingFileForm(forms.Form):
    file = forms.FileField(
        label="Mapping file",
        help_text="A .json file from a results page, or from evenhand audit --save-mapping.",
    )


def _described(dataset: Dataset) -> str:
    when = timezone.localtime(dataset.created_at)
    return (
        f"{dataset} ({filesizeformat(dataset.file.size)}, from {dataset.uploaded_by}, "
        f"{long_date(when)} at {when:%H:%M})"
    )
