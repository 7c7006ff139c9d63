"""A tool's status under Local Law 144, counsel's decision, and what is posted."""

from datetime import date
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from compliance.accounts.access import Action, Actor
from compliance.models import AISystem
from compliance.register.models import NoticeState, Posted, ScopeDecision
from compliance.register.selectors import ll144 as selectors
from compliance.register.selectors.systems import governed_system
from compliance.register.services.ll144 import decide_scope, end_posting, record_posting
from evenhand.errors import InputError
from evenhand.law.ll144_duties.applicability import scope_questions
from evenhand.law.ll144_duties.clocks import audit_current_through
from evenhand.law.ll144_duties.rules import clause, employer_rules
from evenhand.law.ll144_duties.status import tool_status
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, paginate, redirect_to
from evenhand_site.web.register.fields import QuestionField, cited, day, long_text
from evenhand_site.web.register.panels import system_panel
from evenhand_site.web.register.proofs import latest_audit
from evenhand_site.web.register.tool_facts import tool_of
from evenhand_site.web.reports.publishing import public_address
from reports.models import STANDING, Publication
from reports.selectors.publications import posted_summary


class ScopeForm(forms.Form):
    seen_revision = forms.IntegerField(widget=forms.HiddenInput)
    reasoning = long_text(
        "What the decision rests on",
        help_text="Every member can read this, so leave privileged advice out.",
    )

    def __init__(self, last: ScopeDecision | None, **options: Any) -> None:
        super().__init__(**options)
        for id, question in scope_questions().items():
            self.fields[id] = QuestionField(question, last.answers.get(id) if last else None)


class PostingForm(forms.Form):
    url = forms.URLField(label="Address on the careers site", max_length=500, assume_scheme="https")
    posted_on = day("Posted there on", initial=timezone.localdate)


@org_view
@require_safe
def overview(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id)
    tool = tool_of(system)
    status = tool_status(tool.facts, on=timezone.localdate())
    decisions = list(selectors.list_scope_decisions(actor, system.id))
    postings = list(selectors.list_postings(actor, system.id))
    live = {one.kind: one for one in postings if one.removed_on is None}
    notices = list(selectors.list_candidate_notices(actor, system.id))
    audit, publication = latest_audit(actor, system), _publication(system)
    summary = live.get(Posted.SUMMARY)
    if summary and not (publication and publication.report_id == summary.report_id):
        summary = None
    context = {
        "system": system,
        "status": status,
        "standing": system_panel(actor, system),
        "missing": {one.id for one in status.missing},
        "reasons": [(one.text, cited(one.source, one.standing)) for one in status.missing],
        "deadlines": [(one, cited(one.source, one.standing)) for one in status.deadlines],
        "needs_reassessment": tool.needs_reassessment,
        "decision": next(iter(decisions), None),
        "grounds": [
            (one.text, cited(one.source, one.standing))
            for decision in decisions[:1]
            for one in decision.result.reasons
        ],
        "earlier_decisions": decisions[1:],
        "audit": audit,
        "current_through": audit and audit.audit_date and audit_current_through(audit.audit_date),
        "publication": publication,
        "summary": summary,
        "data_policy": live.get(Posted.DATA_POLICY),
        "earlier_postings": [one for one in postings if one.removed_on],
        "notice": next((one for one in notices if one.state == NoticeState.GIVEN), None),
        "notices": notices,
        "page": paginate(request, selectors.list_data_requests(actor, system.id)),
    }
    return render(request, "register/ll144.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def decide(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id, Action.DECIDE_LAW)
    last = selectors.list_scope_decisions(actor, system.id).first()
    form = ScopeForm(last, initial={"seen_revision": system.revision}, **posted(request))
    if form.is_valid():
        with errors_on(form):
            given = form.cleaned_data
            decision = decide_scope(
                actor=actor,
                system_id=system.id,
                answers={id: given[id] for id in scope_questions() if given[id] is not None},
                reasoning=given["reasoning"],
                seen_revision=given["seen_revision"],
            )
            messages.success(request, f"Recorded: {decision}.")
            return redirect_to(actor, "register:ll144", system.id)
    context = {
        "system": system,
        "form": form,
        "tests": [
            (test, [form[one.id] for one in test.questions]) for test in employer_rules().tests
        ],
        "cancel_url": org_url(actor, "register:ll144", system.id),
    }
    return render(request, "register/scope.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def post_summary(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id, Action.PUBLISH_REPORT)
    publication = _publication(system)
    if publication is None or publication.report.audit_date is None:
        raise InputError("Publish the summary from its approved report first.")
    about = (
        f"Copy the summary of {publication.report} to your careers site, or link from there to "
        f"{public_address(request, system.id)}"
    )
    report = (publication.report_id, publication.report.audit_date)
    return _post(request, actor, system, Posted.SUMMARY, about, report)


@org_view
@require_http_methods(["GET", "POST"])
def post_data_policy(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id, Action.PUBLISH_REPORT)
    rule = clause("data_policy")
    return _post(request, actor, system, Posted.DATA_POLICY, f"{rule.requires} ({rule.source})")


@org_view
@require_POST
def take_down(
    request: HttpRequest, actor: Actor, system_id: UUID, posting_id: UUID
) -> HttpResponse:
    end_posting(actor=actor, system_id=system_id, posting_id=posting_id)
    return redirect_to(actor, "register:ll144", system_id)


def _publication(system: AISystem) -> Publication | None:
    publication = posted_summary(system.id)
    return publication if publication and publication.report.state in STANDING else None


def _post(
    request: HttpRequest,
    actor: Actor,
    system: AISystem,
    kind: Posted,
    about: str,
    report: tuple[UUID, date] | None = None,
) -> HttpResponse:
    last = selectors.list_postings(actor, system.id).first()
    form = PostingForm(initial={"url": last and last.url}, **posted(request))
    if form.is_valid():
        with errors_on(form, "posted_on"):
            record_posting(
                actor=actor, system_id=system.id, kind=kind, report=report, **form.cleaned_data
            )
            return redirect_to(actor, "register:ll144", system.id)
    context = {
        "system": system,
        "form": form,
        "title": f"Record where the {kind.label} is posted",
        "about": about,
        "submit": "Record the posting",
        "cancel_url": org_url(actor, "register:ll144", system.id),
    }
    return render(request, "register/form.html", context)
