"""How every form looks, and how a service's refusal reaches it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from evenhand.errors import InputError


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


def posted(request: HttpRequest) -> dict[str, Any]:
    """`Form(**posted(request))` is bound on a POST, even an empty one, and blank otherwise."""
    return {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}


@contextmanager
def errors_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """Show an `InputError` on the form, which keeps everything that was typed."""
    try:
        yield
    except InputError as error:
        form.add_error(field, str(error))
