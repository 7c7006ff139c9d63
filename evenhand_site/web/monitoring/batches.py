"""Sending a batch, seeing what became of it, and mending or withdrawing it."""

from http import HTTPStatus
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods

from audits.monitoring.models import BatchState, Channel
from audits.monitoring.selectors import get_batch, get_monitor, list_batches
from audits.monitoring.services.batches import retry_batch, send_batch, withdraw_batch
from audits.monitoring.services.monitors import update_mapping
from audits.monitoring.status import awaits_evaluation, status_of
from compliance.accounts.access import Action, Actor, require
from compliance.selectors import latest_job
from evenhand_site.web.audits.forms.layout import LayoutForm
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.monitoring.forms import BatchForm, MendForm, ReasonForm
from evenhand_site.web.pages import org_url, org_view, paginate, redirect_to


@org_view
@require_GET
def batch_list(request: HttpRequest, actor: Actor, monitor_id: UUID) -> HttpResponse:
    monitor = get_monitor(actor, monitor_id)
    page = paginate(request, list_batches(actor, monitor.id))
    return render(request, "monitoring/batches.html", {"monitor": monitor, "page": page})


@org_view
@require_http_methods(["GET", "POST"])
def send(request: HttpRequest, actor: Actor, monitor_id: UUID) -> HttpResponse:
    monitor = get_monitor(actor, monitor_id)
    require(actor, Action.MONITOR, monitor)
    form = BatchForm(dated=bool(monitor.mapping.spec.date_column), **posted(request))
    if form.is_valid():
        with errors_on(form):
            batch, is_new = send_batch(
                actor=actor,
                monitor_id=monitor.id,
                file=form.cleaned_data["file"],
                period=form.period(),
                channel=Channel.UPLOAD,
            )
            if not is_new:
                messages.info(request, "That file was sent before, so nothing was added.")
            response = redirect_to(actor, "monitoring:batch", batch.id)
            if request.headers.get("X-Requested-With") == "upload":
                response.status_code = HTTPStatus.CREATED  # the script cannot see a redirect
            return response
    context = {"monitor": monitor, "form": form, "limit": settings.MAX_UPLOAD_BYTES}
    return render(request, "monitoring/send.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def detail(request: HttpRequest, actor: Actor, batch_id: UUID) -> HttpResponse:
    """A POST retries the batch, after mending the mapping with the form's answers."""
    batch = get_batch(actor, batch_id)
    monitor = get_monitor(actor, batch.monitor_id)
    if request.method == "POST":
        require(actor, Action.MONITOR, batch)
    context = {"batch": batch, "monitor": monitor, "status": status_of(monitor)}
    if batch.state == BatchState.QUEUED:
        context |= {"job": latest_job(actor, batch), "label": "Reading every row"}
    elif awaits_evaluation(monitor) and (job := latest_job(actor, monitor)) and not job.is_done:
        context |= {"job": job, "label": "Checking the guardrails"}
    if batch.state != BatchState.HELD or batch.problem is None:
        return render(request, "monitoring/batch.html", context)

    spec = monitor.mapping.spec
    given = {"first_day": batch.first_day, "last_day": batch.last_day}
    dated = bool(spec.date_column)
    form = MendForm(problem=batch.problem, dated=dated, initial=given, **posted(request))
    layout = LayoutForm(layout=spec.layout, **posted(request))
    layout.fit(batch.problem.sheets)
    if form.is_valid() and layout.is_valid():
        with errors_on(form), transaction.atomic():
            if not batch.problem.overlap:
                update_mapping(
                    actor=actor,
                    monitor_id=monitor.id,
                    columns=form.columns(),
                    labels=form.labels(),
                    layout=layout.layout(),
                )
            distinct = "distinct" in request.POST
            retry_batch(actor=actor, batch_id=batch.id, period=form.period(), distinct=distinct)
            return redirect_to(actor, "monitoring:batch", batch.id)
    return render(request, "monitoring/batch.html", context | {"form": form, "layout": layout})


@org_view
@require_http_methods(["GET", "POST"])
def withdraw(request: HttpRequest, actor: Actor, batch_id: UUID) -> HttpResponse:
    batch = get_batch(actor, batch_id)
    require(actor, Action.MONITOR, batch)
    form = ReasonForm(**posted(request))
    if form.is_valid():
        withdraw_batch(actor=actor, batch_id=batch.id, **form.cleaned_data)
        return redirect_to(actor, "monitoring:batch", batch.id)
    cancel_url = org_url(actor, "monitoring:batch", batch.id)
    context = {"batch": batch, "monitor": batch.monitor, "form": form, "cancel_url": cancel_url}
    return render(request, "monitoring/withdraw.html", context)
