"""Publishing a report's summary, after seeing exactly what the public will."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from compliance.accounts.access import Action, Actor, require
from evenhand.presentation.html import render_blocks
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, redirect_to
from evenhand_site.web.reports.step_forms import ReasonForm
from reports.selectors.publications import posted_summary
from reports.selectors.reports import get_report, read_snapshot
from reports.services.publication import publish_report, require_publishable, unpublish_report


def public_address(request: HttpRequest, system_id: UUID) -> str:
    path = reverse("public:summary", args=[system_id])
    return request.build_absolute_uri(settings.PUBLIC_URL + path)


@org_view
@require_http_methods(["GET", "POST"])
def publish(request: HttpRequest, actor: Actor, report_id: UUID) -> HttpResponse:
    report = get_report(actor, report_id)
    require(actor, Action.PUBLISH_REPORT, report)
    if request.method == "POST":
        publish_report(actor=actor, report_id=report.id)
        messages.success(request, "Published. Link to the summary from your careers site.")
        return redirect_to(actor, "reports:detail", report.id)
    require_publishable(report)
    summary = read_snapshot(report).summary
    context = {
        "report": report,
        "summary": render_blocks([summary] if summary else []),
        "address": public_address(request, report.system_id),
        "posted": posted_summary(report.system_id),
        "conditions": report.signoffs.get(role="legal").note,
    }
    return render(request, "reports/publish.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def unpublish(request: HttpRequest, actor: Actor, report_id: UUID) -> HttpResponse:
    report = get_report(actor, report_id)
    require(actor, Action.PUBLISH_REPORT, report)
    form = ReasonForm(**posted(request))
    if form.is_valid():
        with errors_on(form):
            unpublish_report(actor=actor, report_id=report.id, **form.cleaned_data)
            return redirect_to(actor, "reports:detail", report.id)
    back = org_url(actor, "reports:detail", report.id)
    return render(
        request, "reports/unpublish.html", {"report": report, "form": form, "cancel_url": back}
    )
