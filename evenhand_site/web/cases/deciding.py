"""The pages on which someone takes one step in a case."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from audits.cases.models import CASE_FLOW
from audits.cases.selectors.cases import get_case
from audits.cases.selectors.steps import NEEDS, obstacle
from audits.cases.services import casework, decisions
from audits.cases.services.choices import approve_by_group
from audits.cases.services.flags import retest_case
from compliance.accounts.access import Action, Actor, require
from evenhand.errors import InputError
from evenhand_site.web.cases import forms
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import View, org_view
from reports.services.case_records import countersign_case, sign_case

# Fields that the form checks, and that no service takes.
_AFFIRMATIONS = ("password", "outside_us")


@dataclass(frozen=True)
class Page:
    heading: str
    form: Callable[..., Any]
    service: Callable[..., object]
    # A step of the case's flow, or the right that a page outside the flow needs.
    needs: str | Action
    about: str = ""


def step_view(page: Page) -> View:
    @org_view
    @require_http_methods(["GET", "POST"])
    def view(request: HttpRequest, actor: Actor, case_id: UUID) -> HttpResponse:
        case, needs = get_case(actor, case_id), page.needs
        require(actor, needs if isinstance(needs, Action) else NEEDS[needs], case)
        if request.method == "GET" and needs in NEEDS:
            if not CASE_FLOW.allows(case, needs):
                return redirect(case)
            if reason := obstacle(actor, case, needs):
                raise InputError(reason)
        form = page.form(actor, case, **posted(request))
        if form.is_valid():
            given = {k: v for k, v in form.cleaned_data.items() if k not in _AFFIRMATIONS}
            with errors_on(form):
                page.service(actor=actor, case_id=case.id, **given)
                return redirect(case)
        context = {"case": case, "form": form, "step": page, "cancel_url": case.get_absolute_url()}
        return render(request, "cases/step.html", context)

    return view


PAGES = {
    "assign": Page("Assign", forms.AssignForm, casework.assign_case, Action.WORK_CASES),
    "cause": Page(
        "Record the cause",
        forms.CauseForm,
        decisions.record_cause,
        "diagnose",
        "Each cause has a different cure, so the cause comes before any remedy. Changing it sets "
        "aside a remedy that is awaiting its retest.",
    ),
    "remedy": Page(
        "Record the remedy",
        forms.RemedyForm,
        decisions.record_remedy,
        "remedy",
        "Record it once it is in use. The case stays open until new data shows that it works.",
    ),
    "retest": Page(
        "Retest",
        forms.RetestForm,
        retest_case,
        "resolve",
        "The run must be on data from after the remedy. If it still shows the gap, the case goes "
        "back for another remedy.",
    ),
    "propose": Page(
        "Propose accepting the risk",
        forms.ProposalForm,
        decisions.propose_acceptance,
        "propose",
        "Say why the gap is justified, and which alternatives were weighed. A second person must "
        "agree. The case reopens early if the gap clearly widens or reaches another group.",
    ),
    "accept": Page("Accept the risk", forms.AcceptForm, decisions.accept_risk, "accept"),
    "decline": Page(
        "Set the proposal aside", forms.ReasonForm, decisions.decline_proposal, "decline"
    ),
    "dismiss": Page(
        "Dismiss",
        forms.ReasonForm,
        decisions.dismiss_case,
        "dismiss",
        "Dismiss a case when there is no real gap to remedy. It reopens if new data shows one.",
    ),
    "reopen": Page(
        "Reopen",
        forms.ReasonForm,
        decisions.reopen_case,
        "reopen",
        "The case starts again from its cause. What was decided stays on the timeline.",
    ),
    "approve": Page(
        "Approve methods by group",
        forms.ApprovalForm,
        approve_by_group,
        Action.DECIDE_LAW,
        "Cutoffs and calibration by group use the protected attribute in each decision. They are "
        "refused for US employment. Elsewhere, they are compared only with your approval.",
    ),
    "sign": Page(
        "Sign the record",
        forms.SignForm,
        sign_case,
        Action.WORK_CASES,
        "The PDF holds the evidence, the decisions, the what-ifs and the timeline with its "
        "comments, as they stand now. It never holds counsel’s notes. You affirm that it is the "
        "investigation’s record: the organization’s own document, and not an audit.",
    ),
    "countersign": Page(
        "Countersign the record",
        forms.SignForm,
        countersign_case,
        Action.APPROVE_REPORT,
        "You affirm that you have read the signed PDF that ends the timeline, and approve it.",
    ),
}
