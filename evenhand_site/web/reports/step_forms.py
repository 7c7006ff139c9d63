"""The forms for a decision on a report."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from evenhand_site.web.sign_in import FreshSignInForm
from reports.services.notes import MAX_NOTE_LENGTH

# A report on 40 jobs takes a few megabytes.
MAX_PDF_MEGABYTES = 50


def _note(label: str, help_text: str = "", *, required: bool = True) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=help_text,
        required=required,
        max_length=MAX_NOTE_LENGTH,
        widget=forms.Textarea(attrs={"rows": 3}),
    )


class PdfField(forms.FileField):
    widget = forms.FileInput(attrs={"accept": "application/pdf,.pdf"})

    def clean(self, data: Any, initial: Any = None) -> bytes:
        upload: UploadedFile = super().clean(data, initial)
        if (upload.size or 0) > MAX_PDF_MEGABYTES * 1024**2:
            raise forms.ValidationError(f"The file is over {MAX_PDF_MEGABYTES} MB.")
        return upload.read()


class AttestForm(FreshSignInForm):
    seen_digest = forms.CharField(widget=forms.HiddenInput)


class OwnKeyForm(AttestForm):
    signed_pdf = PdfField(label="The signed PDF")


class ApproveForm(AttestForm):
    conditions = _note(
        "Conditions", "Signed into the PDF, where every reader can see them.", required=False
    )


class RefuseForm(AttestForm):
    reason = _note("Reason", "The author and the organization see this. It is not in the PDF.")


class ReasonForm(forms.Form):
    reason = _note("Reason", "Kept in the activity log, and not shown to the public.")


class CommentForm(forms.Form):
    text = _note("Add a comment", "Everyone who can see this page sees it. No export includes it.")


class CheckForm(forms.Form):
    pdf = PdfField(label="The report’s PDF")
