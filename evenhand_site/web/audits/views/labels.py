"""Confirming each distinct value."""

from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from audits.calls import unexplained
from audits.selectors import get_own_audit
from audits.services.audits import confirm_labels
from audits.services.runs import start_run
from compliance.accounts.access import Actor
from evenhand.spec_checks import check_spec
from evenhand_site.web.audits.forms.labels import LabelsForm
from evenhand_site.web.audits.steps import SurveyState, stepper
from evenhand_site.web.forms import errors_on
from evenhand_site.web.pages import org_view, redirect_to


@org_view
@require_http_methods(["GET", "POST"])
def labels(request: HttpRequest, actor: Actor, audit_id: UUID) -> HttpResponse:
    audit = get_own_audit(actor, audit_id)
    state = SurveyState.of(actor, audit)
    if state.row is None or state.error:
        return redirect_to(actor, "audits:columns", audit.id)
    context = {"audit": audit, "job": state.job, **stepper("labels")}
    if (survey := state.found) is None:
        return render(request, "audits/labels.html", context)

    spec = audit.spec
    typed = request.POST if request.method == "POST" else None
    form = LabelsForm(survey=survey, spec=spec, data=typed)
    if form.is_valid():
        with errors_on(form), transaction.atomic():
            audit = confirm_labels(actor=actor, audit_id=audit.id, spec=form.revised())
            if unexplained(audit.spec):
                return redirect_to(actor, "audits:calls", audit.id)
            check_spec(audit.spec, joined=audit.joined is not None)
            if "calls" in request.POST:
                return redirect_to(actor, "audits:calls", audit.id)
            return redirect_to(actor, "audits:run", start_run(actor=actor, audit_id=audit.id).id)
    filters = [column for column, kept in spec.where.items() if not kept]
    context |= {
        "form": form,
        "survey": survey,
        "undecided": sum(section.undecided for section in form.sections),
        # Someone who has just named a column to filter by has yet to say what to keep.
        "calls_first": bool(unexplained(spec) or (filters and not state.row.confirmed)),
    }
    return render(request, "audits/labels.html", context)
