"""A case's own page, its comments and its files."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from audits.cases.models import Case, CaseState, Origin
from audits.cases.outline import conclusions
from audits.cases.selectors.cases import case_events, case_measurements, get_case
from audits.cases.selectors.counsel import is_seated
from audits.cases.selectors.steps import open_steps
from audits.cases.selectors.studies import case_studies, latest_choice
from audits.cases.services.casework import add_comment
from compliance.accounts.access import Action, Actor, get_visible, require
from evenhand.presentation.html import render_blocks
from evenhand_site.web.cases.forms import CommentForm
from evenhand_site.web.downloads import download
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_view
from reports.services.case_records import to_countersign

_POSITIONS: dict[str, int] = {
    CaseState.OPEN: 1,
    CaseState.DIAGNOSED: 2,
    CaseState.AWAITING_RETEST: 3,
}


@org_view
@require_http_methods(["GET", "POST"])
def detail(request: HttpRequest, actor: Actor, case_id: UUID) -> HttpResponse:
    case = get_case(actor, case_id)
    form = CommentForm(**posted(request))
    if form.is_bound:
        require(actor, Action.WORK_CASES, case)
    if form.is_valid():
        with errors_on(form):
            add_comment(actor=actor, case_id=case.id, **form.cleaned_data)
            return redirect(f"{case.get_absolute_url()}#timeline")
    context = {
        "case": case,
        "form": form,
        "may": open_steps(actor, case),
        "steps": ("Cause", "Remedy", "Retest"),
        "current": _POSITIONS.get(case.state),
        "conclusions": list(conclusions(case)),
        "events": case_events(actor, case),
        "studies": case_studies(actor, case),
        "choice": latest_choice(actor, case),
        "by_guardrail": case.origin == Origin.BREACH,
        "sees_notes": actor.can(Action.KEEP_COUNSEL_NOTES) or is_seated(actor, case),
        "may_countersign": actor.can(Action.APPROVE_REPORT) and to_countersign(actor, case),
        **_evidence(actor, case, request.GET.get("evidence")),
    }
    return render(request, "cases/detail.html", context)


@org_view
@require_safe
def file(request: HttpRequest, actor: Actor, case_id: UUID, event_id: UUID) -> HttpResponseBase:
    event = get_visible(actor, case_events(actor, get_case(actor, case_id)), event_id)
    if event.file is None:
        raise Http404
    return download(event.file, event.file.name)


def _evidence(actor: Actor, case: Case, wanted: str | None) -> dict[str, Any]:
    measurements = list(case_measurements(actor, case))
    if not measurements:
        return {}
    shown = next((one for one in measurements if str(one.id) == wanted), measurements[0])
    return {
        "measurements": measurements,
        "shown": shown,
        "evidence": render_blocks(shown.evidence, level=3),
    }
