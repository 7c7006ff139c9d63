"""Finding, reading, comparing, discussing and downloading reports."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.selectors import timeline
from compliance.selectors import latest_job
from compliance.storage import read_bytes
from evenhand.documents.checklist import checklist
from evenhand.documents.differences import differences
from evenhand.presentation.html import render_blocks
from evenhand_site.web.downloads import download
from evenhand_site.web.forms import posted
from evenhand_site.web.pages import org_url, org_view, paginate
from evenhand_site.web.reports.deciding import signing_form
from evenhand_site.web.reports.publishing import public_address
from evenhand_site.web.reports.step_forms import ApproveForm, AttestForm, CommentForm
from reports.models import STANDING, Report, State
from reports.selectors import reports as selectors
from reports.selectors.publications import posted_summary
from reports.selectors.steps import open_steps
from reports.services.exports import SUMMARY, TWIN, bundle_name, export, export_names
from reports.services.notes import add_comment
from reports.services.publication import publishing_obstacle

_STEPS = ("Draft", "Attest", "Legal review", "Publish")
_STEP_NUMBERS: dict[str, int] = {
    State.DRAFT: 2,
    State.ATTESTING: 2,
    State.ATTESTED: 3,
    State.APPROVING: 3,
    State.APPROVED: 4,
}
# The twin carries its own styles and pictures, and may do nothing else.
_TWIN_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)


@org_view
@require_safe
def report_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    queue = selectors.review_queue(actor)
    waiting = "waiting" in request.GET
    page = paginate(request, queue if waiting else selectors.list_reports(actor))
    context = {"page": page, "waiting": waiting, "queue_length": queue.count()}
    return render(request, "reports/list.html", context)


@org_view
@require_safe
def detail(request: HttpRequest, actor: Actor, report_id: UUID) -> HttpResponse:
    return _detail_page(request, actor, selectors.get_report(actor, report_id), CommentForm())


@org_view
@require_POST
def comment(request: HttpRequest, actor: Actor, report_id: UUID) -> HttpResponse:
    report = selectors.get_report(actor, report_id)
    require(actor, Action.COMMENT, report)
    form = CommentForm(**posted(request))
    if not form.is_valid():
        return _detail_page(request, actor, report, form)
    add_comment(actor=actor, report_id=report.id, text=form.cleaned_data["text"])
    return redirect(org_url(actor, "reports:detail", report.id) + "#comments")


@org_view
@require_safe
def read(request: HttpRequest, actor: Actor, report_id: UUID) -> HttpResponse:
    twin = read_bytes(export(actor=actor, report_id=report_id, name=TWIN))
    return HttpResponse(twin, headers={"Content-Security-Policy": _TWIN_POLICY})


@org_view
@require_safe
def file(request: HttpRequest, actor: Actor, report_id: UUID, name: str) -> HttpResponseBase:
    report = selectors.get_report(actor, report_id)
    content = read_bytes(export(actor=actor, report_id=report.id, name=name))
    return download(content, f"{report.number}-v{report.version}-{name}")


@org_view
@require_safe
def changes(request: HttpRequest, actor: Actor, report_id: UUID) -> HttpResponse:
    """Compare with an earlier version, which `?since=` may number."""
    report = selectors.get_report(actor, report_id)
    earlier = list(selectors.list_versions(actor, report).filter(version__lt=report.version))
    # A reviewer wants the changes since the version that was signed, not since the last save.
    bases = [version for version in earlier if version.is_signed] or earlier
    if since := request.GET.get("since"):
        bases = [version for version in earlier if str(version.version) == since]
    if not bases:
        raise Http404
    base = bases[0]
    blocks = differences(selectors.read_snapshot(base), selectors.read_snapshot(report))
    context = {"report": report, "base": base, "earlier": earlier, "changes": render_blocks(blocks)}
    return render(request, "reports/changes.html", context)


def _detail_page(
    request: HttpRequest, actor: Actor, report: Report, comment_form: CommentForm
) -> HttpResponse:
    snapshot = selectors.read_snapshot(report)
    document = snapshot.document
    versions = list(selectors.list_versions(actor, report))
    steps = open_steps(actor, report)
    requirements = checklist(snapshot.facts, snapshot.results)
    job = latest_job(actor, report)
    posted_now = posted_summary(report.system_id)
    published = posted_now if posted_now and posted_now.report_id == report.id else None
    context: dict[str, Any] = {
        "report": report,
        "opening": render_blocks((*document.first_page, document.sections[0]), level=3),
        "document": document,
        "slots": document.signatures,
        "checklist": requirements,
        "may": dict.fromkeys(steps, True),
        "job": job,
        "working": job is not None and not job.is_done,
        "form": signing_form(ApproveForm if "approve" in steps else AttestForm, actor, report),
        "signoffs": list(report.signoffs.order_by("created_at")),
        "versions": versions,
        "in_force": next((each for each in versions if each.state in STANDING), None),
        "latest": next((each for each in versions if not each.ended_at), versions[0]),
        "obstacle": publishing_obstacle(report),
        "downloads": _downloads(report),
        "pdf": selectors.pdf_name(report.stage) if report.stage else "",
        "published": published,
        "address": public_address(request, report.system_id),
        "comments": selectors.list_comments(actor, report),
        "comment_form": comment_form,
        "entries": timeline(actor, subject_ids=[version.id for version in versions])[:30],
        "steps": _STEPS if report.is_independent else _STEPS[:-1],
        "current": _step_number(report, complete=requirements.complete, published=bool(published)),
    }
    return render(request, "reports/detail.html", context)


def _step_number(report: Report, *, complete: bool, published: bool) -> int | None:
    """Count from 1. A report that has left the path has no step."""
    if report.state == State.DRAFT and not complete:
        return 1
    if report.state == State.APPROVED and published:
        return len(_STEPS) + 1
    return _STEP_NUMBERS.get(report.state)


def _downloads(report: Report) -> list[tuple[str, str, str]]:
    offered = (
        (selectors.pdf_name(report.stage), "Report", f"PDF, {report.stage}"),
        (SUMMARY, "Public summary", "HTML, for a careers site"),
        (bundle_name(report.stage), "Evidence bundle", "ZIP, to reproduce it"),
        ("workbook.xlsx", "Workbook", "Excel, with live formulas"),
        (TWIN, "Accessible report", "HTML"),
        ("tables.csv", "Tables", "CSV"),
        ("results.json", "Results", "JSON"),
    )
    available = export_names(report)
    return [entry for entry in offered if entry[0] in available]
