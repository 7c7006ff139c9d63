"""The judgment calls, on one form."""

from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from audits.calls import unexplained
from audits.selectors import get_own_audit, results_seen, succeeded_runs
from audits.services.audits import revise_audit
from audits.services.runs import start_run
from compliance.accounts.access import Actor
from evenhand_site.web.audits.forms.judgment import JudgmentForm
from evenhand_site.web.audits.steps import SurveyState
from evenhand_site.web.forms import errors_on
from evenhand_site.web.pages import org_view, redirect_to


@org_view
@require_http_methods(["GET", "POST"])
def calls(request: HttpRequest, actor: Actor, audit_id: UUID) -> HttpResponse:
    audit = get_own_audit(actor, audit_id)
    state = SurveyState.of(actor, audit)
    if not (state.row and state.row.confirmed and (survey := state.found)):
        return redirect_to(actor, "audits:labels", audit.id)
    last = succeeded_runs(actor).filter(audit=audit).first()
    form = JudgmentForm(
        spec=audit.spec,
        survey=survey,
        last=last.result if last else None,
        data=request.POST if request.method == "POST" else None,
    )
    if form.is_valid():
        with errors_on(form), transaction.atomic():
            spec, reasons = form.revised(), form.reasons()
            revise_audit(actor=actor, audit_id=audit.id, spec=spec, reasons=reasons)
            return redirect_to(actor, "audits:run", start_run(actor=actor, audit_id=audit.id).id)
    context = {
        "audit": audit,
        "form": form,
        "last": last,
        "seen": results_seen(actor, audit),
        "unexplained": unexplained(audit.spec),
    }
    return render(request, "audits/calls.html", context)
