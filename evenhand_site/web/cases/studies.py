"""Setting up, following and ruling on a case's what-ifs."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec.structs import asdict

from audits.cases.models import Case, StudyKind, StudyState
from audits.cases.outline import study_blocks
from audits.cases.selectors.cases import get_case
from audits.cases.selectors.studies import (
    case_studies,
    get_study,
    group_approval,
    is_us_employment,
    spare_columns,
    usable_runs,
)
from audits.cases.services import studies
from audits.cases.services.choices import candidates, choose_alternative
from audits.guardrails.selectors import current_policy
from audits.models import Run
from compliance.accounts.access import Action, Actor, require
from compliance.selectors import latest_job
from evenhand.errors import InputError
from evenhand.presentation.html import render_blocks
from evenhand.presentation.mitigation import trial_sentence
from evenhand.remedies.extra import require_extra
from evenhand.remedies.permission import group_adjustment_ban
from evenhand_site.web.cases.monitored import monitored_feedback
from evenhand_site.web.cases.study_forms import ChoiceForm, ComparisonForm, ScanForm
from evenhand_site.web.downloads import download
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, redirect_to


@org_view
@require_http_methods(["GET", "POST"])
def scan(request: HttpRequest, actor: Actor, case_id: UUID) -> HttpResponse:
    case = get_case(actor, case_id)
    context = _data(request, actor, case)
    if context["columns"]:
        run = context["run"]
        options = {"initial": _last_inputs(actor, case, run), **posted(request)}
        form = context["form"] = ScanForm(run, context["columns"], **options)
        if form.is_valid():
            with errors_on(form):
                study = studies.start_scan(
                    actor=actor,
                    case_id=case.id,
                    run_id=run.id,
                    monitored=monitored_feedback(actor, case),
                    **form.arguments(),
                )
                return redirect_to(actor, "cases:study", study.id)
    return render(request, "cases/scan.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def compare(request: HttpRequest, actor: Actor, case_id: UUID) -> HttpResponse:
    case = get_case(actor, case_id)
    context = _data(request, actor, case)
    barred, policy = is_us_employment(case), current_policy(case.system_id)
    approval = None if barred else group_approval(actor, case)
    if context["columns"]:
        run = context["run"]
        options = {"initial": _last_inputs(actor, case, run), **posted(request)}
        form = ComparisonForm(run, context["columns"], by_group=bool(approval), **options)
        context["form"] = form
        if form.is_valid():
            with errors_on(form):
                study = studies.start_comparison(
                    actor=actor,
                    case_id=case.id,
                    run_id=run.id,
                    policy=policy.rules if policy else None,
                    **form.arguments(),
                )
                return redirect_to(actor, "cases:study", study.id)
    context |= {"barred": barred, "approval": approval, "ban": group_adjustment_ban()}
    return render(request, "cases/compare.html", context)


@org_view
@require_safe
def study(request: HttpRequest, actor: Actor, study_id: UUID) -> HttpResponse:
    found = get_study(actor, study_id)
    context: dict[str, Any] = {"study": found, "case": found.case}
    if found.state == StudyState.QUEUED:
        context["job"] = latest_job(actor, found)
    elif found.state == StudyState.SUCCEEDED and found.kind != StudyKind.ROWS:
        context["findings"] = render_blocks(study_blocks(found))
        context["writable"] = studies.writable_methods(found)
    return render(request, "cases/study.html", context)


@org_view
@require_POST
def cancel(request: HttpRequest, actor: Actor, study_id: UUID) -> HttpResponse:
    studies.cancel_study(actor=actor, study_id=study_id)
    return redirect_to(actor, "cases:study", study_id)


@org_view
@require_http_methods(["GET", "POST"])
def rows(request: HttpRequest, actor: Actor, study_id: UUID) -> HttpResponseBase:
    """A POST to a comparison prepares the rows. A GET to the study that it starts takes them."""
    if request.method == "POST":
        method = request.POST.get("method", "")
        made = studies.prepare_rows(actor=actor, study_id=study_id, method=method)
        return redirect_to(actor, "cases:study", made.id)
    file = studies.take_rows(actor=actor, study_id=study_id)
    return download(file, file.name)


@org_view
@require_http_methods(["GET", "POST"])
def choose(request: HttpRequest, actor: Actor, study_id: UUID) -> HttpResponse:
    found = get_study(actor, study_id)
    require(actor, Action.DECIDE, found)
    trials = candidates(found)
    effects = [trial_sentence(trial, found.mitigation) for trial in trials]
    form = ChoiceForm(trials, effects, **posted(request))
    if form.is_valid():
        with errors_on(form):
            choose_alternative(actor=actor, study_id=found.id, **form.arguments())
            return redirect(found.case)
    back = org_url(actor, "cases:study", found.id)
    return render(
        request, "cases/choose.html", {"case": found.case, "form": form, "cancel_url": back}
    )


def _data(request: HttpRequest, actor: Actor, case: Case) -> dict[str, Any]:
    """The run that the address names, or else the newest, and the columns that it leaves spare."""
    require(actor, Action.RUN_AUDIT, case)
    require_extra()
    runs = list(usable_runs(actor, case))
    named = [run for run in runs if str(run.id) == request.GET.get("run")]
    run = next(iter(named or runs), None)
    if request.method == "POST" and not named:
        raise InputError("Choose one of this system’s runs.")
    return {"case": case, "runs": runs, "run": run, "columns": run and spare_columns(run)}


def _last_inputs(actor: Actor, case: Case, run: Run) -> dict[str, Any]:
    last = case_studies(actor, case).filter(run=run).first()
    return asdict(last.question.inputs) if last else {}
