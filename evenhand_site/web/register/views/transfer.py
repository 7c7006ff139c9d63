"""The register to and from a spreadsheet."""

import secrets
from pathlib import Path
from typing import Any

from django import forms
from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from compliance.accounts.access import Actor
from compliance.register.services.imports import import_systems, plan_import, require_importer
from compliance.register.spreadsheet import Sheet, read_sheet, write_sheet
from compliance.selectors import list_systems
from evenhand.errors import InputError
from evenhand.ingest.source import DataFile
from evenhand.spec import Layout
from evenhand_site.web.downloads import download
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, redirect_to
from evenhand_site.web.register.filters import FilterForm
from evenhand_site.web.register.standing import Standing

MAX_MB = 20
SHOWN = 200
_PREVIEW_SECONDS = 3600
_STATUS_HEADINGS = ("Use today", "Why not", "EU AI Act tier", "Tier note", "Next deadline")


class ImportForm(forms.Form):
    file = forms.FileField(label="CSV or Excel file")
    sheet = forms.CharField(
        max_length=100, required=False, help_text="Only if the workbook has several."
    )
    date_order = forms.ChoiceField(
        choices=(("", "Work it out"), ("mdy", "Month first"), ("dmy", "Day first")), required=False
    )

    def read(self) -> Sheet:
        given = self.cleaned_data
        if given["file"].size > MAX_MB * 1024**2:
            raise InputError(f"A list of systems can be up to {MAX_MB} MB.")
        file = DataFile(Path(given["file"].temporary_file_path()), given["file"].name)
        layout = Layout(sheet=given["sheet"] or None, date_order=given["date_order"] or None)
        return read_sheet(file, layout)


@org_view
@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest, actor: Actor) -> HttpResponse:
    require_importer(actor)
    form = ImportForm(**posted(request))
    context: dict[str, Any] = {"form": form, "cancel_url": org_url(actor, "systems:list")}
    if form.is_valid():
        with errors_on(form):
            sheet = form.read()
            plan = plan_import(actor=actor, sheet=sheet)
            context |= {"sheet": sheet, "plan": plan, "most": SHOWN, "shown": f":{SHOWN}"}
            if not plan.problems:
                context["token"] = token = secrets.token_hex(16)
                cache.set(_key(actor, token), (sheet, plan.digest), _PREVIEW_SECONDS)
                return render(request, "register/import_preview.html", context)
    return render(request, "register/import.html", context)


@org_view
@require_POST
def confirm(request: HttpRequest, actor: Actor) -> HttpResponse:
    require_importer(actor)
    token = request.POST.get("token", "")
    previewed = token.isalnum() and cache.get(_key(actor, token[:32]))
    if not previewed:
        raise InputError(
            "This preview has expired, or was already imported. Upload the file again."
        )
    sheet, digest = previewed
    plan = import_systems(actor=actor, sheet=sheet, seen_digest=digest)
    cache.delete(_key(actor, token))
    messages.success(request, f"Imported: {len(plan.new):,} new, {len(plan.changed):,} updated.")
    return redirect_to(actor, "systems:list")


@org_view
@require_safe
def export(request: HttpRequest, actor: Actor) -> HttpResponseBase:
    wanted = FilterForm(request.GET).matches(actor)
    systems = {system.id: system for system in list_systems(actor)}
    rows = ((systems[one.id], _status_cells(one)) for one in wanted)
    return download(write_sheet(_STATUS_HEADINGS, rows), f"{actor.org.slug}-systems.csv")


def _status_cells(one: Standing) -> tuple[str, ...]:
    due = f"{one.deadlines[0].day}: {one.deadlines[0].text}" if one.deadlines else ""
    note = "Needs reassessment" if one.needs_reassessment else one.tier_caveat
    return one.use_title, " ".join(one.obstacles), one.tier_title, note, due


def _key(actor: Actor, token: str) -> str:
    return f"register-import:{actor.org.id}:{actor.user_id}:{token}"
