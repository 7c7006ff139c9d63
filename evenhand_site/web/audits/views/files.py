"""Uploading data, corrected data and mapping files."""

from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from audits.models import Audit
from audits.selectors import get_own_audit, last_own_run, usable_datasets
from audits.services.audits import change_files, load_mapping, start_audit
from audits.services.datasets import upload_dataset
from compliance.accounts.access import Action, Actor, require
from compliance.models import AISystem
from compliance.selectors import get_system
from evenhand.options import read_mapping
from evenhand_site.web.audits.forms.files import SLOTS, FilesForm, MappingFileForm
from evenhand_site.web.audits.steps import stepper
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, redirect_to

DATASETS_OFFERED = 100


@org_view
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = get_system(actor, system_id)
    require(actor, Action.RUN_AUDIT, system)
    initial = {"title": f"{system.name[:100]}, {timezone.localdate():%B %Y}", "reuse": True}
    form = _files_form(request, actor, system, initial)
    earlier = last_own_run(actor, system.id)
    if form.is_valid():
        with errors_on(form):
            reused = earlier if form.cleaned_data["reuse"] else None
            audit = start_audit(
                actor=actor,
                system_id=system.id,
                mapping_from=reused.id if reused else None,
                **_chosen(form),
            )
            if reused:
                messages.info(
                    request,
                    f"Columns and labels start from “{reused.audit}”. Its period, filters, other "
                    "judgment calls and reasons were not carried over.",
                )
            return _on_to_columns(request, actor, audit)
    return _page(request, form, system=system, earlier=earlier)


@org_view
@require_http_methods(["GET", "POST"])
def change(request: HttpRequest, actor: Actor, audit_id: UUID) -> HttpResponse:
    audit = get_own_audit(actor, audit_id)
    initial = {"title": audit.title, "dataset": audit.dataset_id, "joined": audit.joined_id}
    form = _files_form(request, actor, audit.system, initial)
    if form.is_valid():
        with errors_on(form):
            change_files(actor=actor, audit_id=audit.id, **_chosen(form))
            return _on_to_columns(request, actor, audit)
    return _page(request, form, system=audit.system, audit=audit)


@org_view
@require_http_methods(["GET", "POST"])
def mapping(request: HttpRequest, actor: Actor, audit_id: UUID) -> HttpResponse:
    audit = get_own_audit(actor, audit_id)
    form = MappingFileForm(**posted(request))
    if form.is_valid():
        with errors_on(form, "file"):
            upload = form.cleaned_data["file"]
            spec = read_mapping(upload.temporary_file_path(), name=upload.name)
            load_mapping(actor=actor, audit_id=audit.id, spec=spec)
            messages.info(request, "The mapping is loaded. Check its columns, then its labels.")
            return redirect_to(actor, "audits:columns", audit.id)
    cancel_url = org_url(actor, "audits:columns", audit.id)
    context = {"form": form, "audit": audit, "cancel_url": cancel_url}
    return render(request, "audits/mapping.html", context)


def _files_form(
    request: HttpRequest, actor: Actor, system: AISystem, initial: dict[str, Any]
) -> FilesForm:
    """Uploads are kept before anything is checked, so that no other mistake costs an upload."""
    data = request.POST.copy() if request.method == "POST" else None
    for slot in SLOTS:
        if data is not None and (upload := request.FILES.get(f"{slot}_upload")):
            data[slot] = str(upload_dataset(actor=actor, system_id=system.id, file=upload).id)
    usable = usable_datasets(actor, system.id)
    in_use = usable.filter(id__in=[initial[slot] for slot in SLOTS if initial.get(slot)])
    datasets = list(dict.fromkeys([*usable[:DATASETS_OFFERED], *in_use]))
    return FilesForm(datasets=datasets, data=data, initial=initial)


def _chosen(form: FilesForm) -> dict[str, Any]:
    data = form.cleaned_data
    ids = {f"{slot}_id": UUID(data[slot]) if data[slot] else None for slot in SLOTS}
    return {"title": data["title"], **ids}


def _page(request: HttpRequest, form: FilesForm, **context: Any) -> HttpResponse:
    context |= {"form": form, "limit": settings.MAX_UPLOAD_BYTES, **stepper("files")}
    return render(request, "audits/files.html", context)


def _on_to_columns(request: HttpRequest, actor: Actor, audit: Audit) -> HttpResponse:
    response = redirect_to(actor, "audits:columns", audit.id)
    if request.headers.get("X-Requested-With") == "upload":
        response.status_code = HTTPStatus.CREATED  # the script would follow a redirect unseen
    return response
