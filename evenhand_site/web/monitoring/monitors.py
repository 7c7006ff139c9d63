"""The list of monitors, a system's monitor, and its settings."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.conf import settings as site
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from audits.cases.selectors.cases import open_cases
from audits.guardrails.selectors import current_policy
from audits.monitoring import selectors
from audits.monitoring.judging import MEMORY
from audits.monitoring.models import BatchState, Monitor, MonitorState
from audits.monitoring.rendering import rendered, trend_html
from audits.monitoring.services import monitors as services
from audits.monitoring.status import awaits_evaluation, status_of
from audits.selectors import succeeded_runs
from compliance.accounts.access import Action, Actor, require
from compliance.models import AISystem
from compliance.selectors import get_system, latest_job, list_systems
from evenhand.presentation.guardrails import VERDICT_TITLES
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.monitoring.forms import (
    DeliveryForm,
    ReasonForm,
    ReviewForm,
    SetUpForm,
    window_text,
)
from evenhand_site.web.monitoring.panels import gravest_first
from evenhand_site.web.pages import org_url, org_view, paginate, redirect_to

SHOWN = 6
RUNS_OFFERED = 20


@org_view
@require_GET
def monitor_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    monitors = selectors.list_monitors(actor)
    unmonitored = list_systems(actor).exclude(id__in=monitors.values("system_id"))
    context = {
        "page": paginate(request, gravest_first(monitors)),
        "unmonitored": unmonitored[:SHOWN],
        "more": max(0, unmonitored.count() - SHOWN),
    }
    return render(request, "monitoring/list.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def system_tab(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = get_system(actor, system_id)
    monitor = selectors.monitor_of(actor, system.id)
    if request.method == "POST":
        require(actor, Action.MONITOR, system)
    return _monitor_page(request, actor, monitor) if monitor else _set_up(request, actor, system)


@org_view
@require_GET
def detail(request: HttpRequest, actor: Actor, monitor_id: UUID) -> HttpResponse:
    monitor = selectors.get_monitor(actor, monitor_id)
    if monitor.state == MonitorState.ENDED:
        return _monitor_page(request, actor, monitor)
    return redirect_to(actor, "monitoring:system", monitor.system_id)


@org_view
@require_GET
def evaluations(request: HttpRequest, actor: Actor, monitor_id: UUID) -> HttpResponse:
    monitor = selectors.get_monitor(actor, monitor_id)
    page = paginate(request, selectors.current_evaluations(actor, monitor.id))
    page.object_list = [(row, VERDICT_TITLES[row.status]) for row in page.object_list]
    return render(request, "monitoring/evaluations.html", {"monitor": monitor, "page": page})


@org_view
@require_GET
def evaluation(request: HttpRequest, actor: Actor, evaluation_id: UUID) -> HttpResponse:
    row = selectors.get_evaluation(actor, evaluation_id)
    context = {"evaluation": row, "monitor": row.monitor, "parts": rendered(row)}
    return render(request, "monitoring/evaluation.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def settings(request: HttpRequest, actor: Actor, monitor_id: UUID) -> HttpResponse:
    monitor = _for_change(actor, monitor_id)
    initial = {"cadence": monitor.cadence, "overlaps": monitor.overlaps}
    form = DeliveryForm(initial=initial, **posted(request))
    if form.is_valid():
        services.change_delivery(actor=actor, monitor_id=monitor.id, **form.cleaned_data)
        return _back(request, actor, monitor, "The settings are saved.")
    return _form_page(request, actor, "settings", monitor, form, watched=site.WATCHED_FOLDER)


@org_view
@require_http_methods(["GET", "POST"])
def pause(request: HttpRequest, actor: Actor, monitor_id: UUID) -> HttpResponse:
    return _stop(request, actor, monitor_id, "pause", services.pause_monitor)


@org_view
@require_http_methods(["GET", "POST"])
def end(request: HttpRequest, actor: Actor, monitor_id: UUID) -> HttpResponse:
    return _stop(request, actor, monitor_id, "end", services.end_monitor)


@org_view
@require_POST
def resume(request: HttpRequest, actor: Actor, monitor_id: UUID) -> HttpResponse:
    monitor = services.resume_monitor(actor=actor, monitor_id=monitor_id)
    return _back(request, actor, monitor, "The monitor is running again.")


@org_view
@require_http_methods(["GET", "POST"])
def review(request: HttpRequest, actor: Actor, monitor_id: UUID) -> HttpResponse:
    monitor = _for_change(actor, monitor_id, Action.DECIDE)
    form = ReviewForm(**posted(request))
    if form.is_valid():
        services.record_review(actor=actor, monitor_id=monitor.id, **form.cleaned_data)
        return _back(request, actor, monitor, "The review is recorded.")
    reviews = list(selectors.list_reviews(actor, monitor.id))
    since = (reviews[0] if reviews else monitor).created_at
    windows = selectors.current_evaluations(actor, monitor.id).filter(created_at__gt=since)
    statuses = list(windows.values_list("status", flat=True))
    tally = {title: n for name, title in VERDICT_TITLES.items() if (n := statuses.count(name))}
    context = {"status": status_of(monitor), "since": since, "tally": tally, "reviews": reviews}
    return _form_page(request, actor, "review", monitor, form, **context)


def _set_up(request: HttpRequest, actor: Actor, system: AISystem) -> HttpResponse:
    runs = list(succeeded_runs(actor).filter(system=system)[:RUNS_OFFERED])
    form = SetUpForm(runs=runs, **posted(request))
    if form.is_valid():
        data = form.cleaned_data
        with errors_on(form):
            monitor = services.start_monitor(
                actor=actor, run_id=data["run"], window=data["window"], cadence=data["cadence"]
            )
            return redirect_to(actor, "monitoring:system", monitor.system_id)
    context = {
        "system": system,
        "form": form,
        "runs": runs,
        "policy": current_policy(system.id),
        "ended": selectors.ended_monitors(actor, system.id),
    }
    return render(request, "monitoring/set_up.html", context)


def _monitor_page(request: HttpRequest, actor: Actor, monitor: Monitor) -> HttpResponse:
    batches = selectors.list_batches(actor, monitor.id)
    reading = batches.filter(state=BatchState.QUEUED).first()
    working_on = reading or (monitor if awaits_evaluation(monitor) else None)
    job = latest_job(actor, working_on) if working_on else None
    context = {
        "system": monitor.system,
        "monitor": monitor,
        "status": status_of(monitor),
        "window": window_text(monitor.window),
        "policy": current_policy(monitor.system_id),
        "job": job if job and (job.error or not job.is_done) else None,
        "held": batches.filter(state=BatchState.HELD)[:SHOWN],
        "batches": batches[:SHOWN],
        "cases": open_cases(actor, monitor.system_id)[:SHOWN],
        "review": selectors.list_reviews(actor, monitor.id).first(),
        "ended": selectors.ended_monitors(actor, monitor.system_id).exclude(id=monitor.id),
    }
    if latest := monitor.latest:
        older = selectors.current_evaluations(actor, monitor.id)
        whole_history = "all" in request.GET
        context |= {
            "parts": rendered(latest),
            "trend": trend_html(latest, whole_history=whole_history),
            "whole_history": whole_history,
            "has_older": older.filter(slot__lte=latest.slot - MEMORY).exists(),
        }
    return render(request, "monitoring/monitor.html", context)


def _stop(
    request: HttpRequest, actor: Actor, monitor_id: UUID, step: str, stop: Callable[..., Monitor]
) -> HttpResponse:
    monitor = _for_change(actor, monitor_id)
    form = ReasonForm(**posted(request))
    if form.is_valid():
        stop(actor=actor, monitor_id=monitor.id, **form.cleaned_data)
        return redirect_to(actor, "monitoring:system", monitor.system_id)
    return _form_page(request, actor, step, monitor, form)


def _for_change(actor: Actor, monitor_id: UUID, action: Action = Action.MONITOR) -> Monitor:
    monitor = selectors.get_monitor(actor, monitor_id)
    require(actor, action, monitor)
    return services.unended(monitor)


def _form_page(
    request: HttpRequest, actor: Actor, name: str, monitor: Monitor, form: Any, **context: Any
) -> HttpResponse:
    back = org_url(actor, "monitoring:system", monitor.system_id)
    context |= {"monitor": monitor, "form": form, "cancel_url": back}
    return render(request, f"monitoring/{name}.html", context)


def _back(request: HttpRequest, actor: Actor, monitor: Monitor, message: str) -> HttpResponse:
    messages.info(request, message)
    return redirect_to(actor, "monitoring:system", monitor.system_id)
