"""A run: its progress, its failure or its results."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from audits.rendering import comparison_html, result_parts
from audits.selectors import (
    get_own_audit,
    get_run,
    is_own_side,
    label_survey,
    list_runs,
    may_change,
    previous_audit_run,
)
from audits.services.runs import is_current, start_run
from compliance.accounts.access import Action, Actor, require
from compliance.accounts.selectors import timeline
from compliance.selectors import latest_job
from evenhand_site.web.audits.history import run_history
from evenhand_site.web.audits.steps import stepper
from evenhand_site.web.guardrails.panels import run_panel
from evenhand_site.web.pages import org_view, redirect_to

ENTRIES_SHOWN = 12


@org_view
@require_safe
def run(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    run = get_run(actor, run_id)
    require(actor, Action.VIEW_RESULTS, run)
    audit = run.audit
    runs = list(list_runs(actor).filter(audit=audit).order_by("-number"))
    subjects = [audit.id, *(each.id for each in runs), *(each.dataset_id for each in runs)]
    subjects += [each.joined_id for each in runs if each.joined_id]
    mine = may_change(actor, audit)
    context = {
        "run": run,
        "audit": audit,
        "mine": mine,
        "own_side": is_own_side(actor, audit),
        "newer": runs[0] if runs[0] != run else None,
        "changed_since": mine and not is_current(run, audit),
        "history": run_history(runs),
        "entries": timeline(actor, subject_ids=subjects)[:ENTRIES_SHOWN],
    }
    if not run.succeeded:
        context |= {"job": latest_job(actor, run), **stepper("run")}
        return render(request, "audits/unfinished_run.html", context)
    previous = previous_audit_run(actor, run)
    context |= {
        "parts": result_parts(run),
        "guardrails": run_panel(actor, run),
        "previous": previous,
        "comparison": previous and comparison_html(previous, run),
    }
    return render(request, "audits/results.html", context)


@org_view
@require_POST
def rerun(request: HttpRequest, actor: Actor, audit_id: UUID) -> HttpResponse:
    audit = get_own_audit(actor, audit_id)
    survey = label_survey(actor, audit)
    if not (survey and survey.confirmed):
        return redirect_to(actor, "audits:labels", audit.id)
    return redirect_to(actor, "audits:run", start_run(actor=actor, audit_id=audit.id).id)
