"""The pages on which someone signs, declines, approves, refuses or withdraws."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from compliance.accounts.access import Actor
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, redirect_to
from evenhand_site.web.reports import step_forms
from reports.models import REPORT_FLOW, Report
from reports.selectors.contents import read_contents
from reports.selectors.reports import get_signable
from reports.selectors.steps import Step, require_step
from reports.services import signoff
from reports.services.drafting import discard_draft, withdraw_report


def signing_form(
    form_class: type[step_forms.AttestForm], actor: Actor, report: Report, **typed: Any
) -> forms.Form:
    return form_class(user=actor.user, initial={"seen_digest": report.digest}, **typed)


def _step_page(
    step: Step, form_class: type[forms.Form], service: Callable[..., Report], template: str
) -> Callable[..., Any]:
    """The form's fields, all but the password, are the service's arguments."""

    @org_view
    @require_http_methods(["GET", "POST"])
    def page(request: HttpRequest, actor: Actor, report_id: UUID) -> HttpResponse:
        report = get_signable(actor, report_id)
        require_step(actor, report, step)
        if request.method == "GET" and not REPORT_FLOW.allows(report, step):
            return redirect_to(actor, "reports:detail", report.id)
        if issubclass(form_class, step_forms.AttestForm):
            form = signing_form(form_class, actor, report, **posted(request))
        else:
            form = form_class(**posted(request))
        if form.is_valid():
            form.cleaned_data.pop("password", None)
            with errors_on(form):
                service(actor=actor, report_id=report.id, **form.cleaned_data)
                return redirect_to(actor, "reports:detail", report.id)
        context = {
            "report": report,
            "form": form,
            "slots": read_contents(report).document.signatures,
            "cancel_url": org_url(actor, "reports:detail", report.id),
        }
        return render(request, f"reports/{template}.html", context)

    return page


attest = _step_page("attest", step_forms.AttestForm, signoff.attest_report, "attest")
own_key = _step_page("attest", step_forms.OwnKeyForm, signoff.attest_with_own_key, "own_key")
decline = _step_page("decline", step_forms.ReasonForm, signoff.decline_report, "decline")
approve = _step_page("approve", step_forms.ApproveForm, signoff.approve_report, "approve")
refuse = _step_page("refuse", step_forms.RefuseForm, signoff.refuse_report, "refuse")
withdraw = _step_page("withdraw", step_forms.ReasonForm, withdraw_report, "withdraw")
discard = _step_page("discard", forms.Form, discard_draft, "discard")
