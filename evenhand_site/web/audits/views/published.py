"""Checking a table that someone else has published. Nothing is stored."""

from pathlib import Path

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from compliance.accounts.access import Actor
from evenhand.analysis.published import check_published
from evenhand.ingest.source import DataFile
from evenhand.presentation.html import render_blocks
from evenhand.presentation.published import published_blocks
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_view

MAX_BYTES = 10**7


class TableForm(forms.Form):
    file = forms.FileField(allow_empty_file=True)

    def clean_file(self) -> object:
        if self.cleaned_data["file"].size > MAX_BYTES:
            raise forms.ValidationError(
                f"This is over {MAX_BYTES // 10**6} MB, too large for a published table. To audit "
                "applicants’ rows, start an audit."
            )
        return self.cleaned_data["file"]


@org_view
@require_http_methods(["GET", "POST"])
def check(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = TableForm(**posted(request))
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        with errors_on(form, "file"):
            upload = form.cleaned_data["file"]
            checked = check_published(DataFile(Path(upload.temporary_file_path()), upload.name))
            context["html"] = render_blocks(published_blocks(checked), level=3)
    return render(request, "audits/published.html", context)
