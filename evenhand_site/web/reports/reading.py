"""Finding, reading, comparing, discussing and downloading reports."""

from collections.abc import Sequence
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from compliance.accounts.access import Action, Actor, require
from compliance.storage import read_bytes
from evenhand.documents.checklist import checklist
from evenhand.documents.differences import change_grids, differences, document_changes
from evenhand.presentation.blocks import Block
from evenhand.presentation.html import render_blocks
from evenhand_site.web.downloads import download
from evenhand_site.web.forms import posted
from evenhand_site.web.pages import org_url, org_view, paginate, redirect_to
from evenhand_site.web.reports.publishing import public_address
from evenhand_site.web.reports.review import review_context
from evenhand_site.web.reports.step_forms import CommentForm
from reports.models import Report
from reports.selectors import reports as selectors
from reports.selectors.contents import contents_of, read_filing
from reports.selectors.publications import posted_summary
from reports.services.exports import SUMMARY, TWIN, bundle_name, export, export_names
from reports.services.notes import add_comment
from reports.services.publication import publishing_obstacle

# The twin carries its own styles and pictures, and may do nothing else.
_TWIN_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)


@org_view
@require_safe
def report_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    queue = selectors.review_queue(actor)
    waiting = "waiting" in request.GET
    page = paginate(request, queue if waiting else selectors.list_signables(actor))
    context = {"page": page, "waiting": waiting, "queue_length": queue.count()}
    return render(request, "reports/list.html", context)


@org_view
@require_safe
def detail(request: HttpRequest, actor: Actor, report_id: UUID) -> HttpResponse:
    report = selectors.get_signable(actor, report_id)
    if report.is_document:
        return redirect_to(actor, "dossiers:document", report.id)
    return _detail_page(request, actor, report, CommentForm())


@org_view
@require_POST
def comment(request: HttpRequest, actor: Actor, report_id: UUID) -> HttpResponse:
    report = selectors.get_signable(actor, report_id)
    require(actor, Action.COMMENT, report)
    form = CommentForm(**posted(request))
    if not (form.is_valid() or report.is_document):
        return _detail_page(request, actor, report, form)
    add_comment(actor=actor, report_id=report.id, text=request.POST.get("text", ""))
    return redirect(org_url(actor, "reports:detail", report.id) + "#comments")


@org_view
@require_safe
def read(request: HttpRequest, actor: Actor, report_id: UUID) -> HttpResponse:
    twin = read_bytes(export(actor=actor, report_id=report_id, name=TWIN))
    return HttpResponse(twin, headers={"Content-Security-Policy": _TWIN_POLICY})


@org_view
@require_safe
def file(request: HttpRequest, actor: Actor, report_id: UUID, name: str) -> HttpResponseBase:
    report = selectors.get_signable(actor, report_id)
    content = read_bytes(export(actor=actor, report_id=report.id, name=name))
    return download(content, f"{report.number}-v{report.version}-{name}")


@org_view
@require_safe
def changes(request: HttpRequest, actor: Actor, report_id: UUID) -> HttpResponse:
    """Compare with an earlier version, which `?since=` may number."""
    report = selectors.get_signable(actor, report_id)
    earlier = list(selectors.list_versions(actor, report).filter(version__lt=report.version))
    # A reviewer wants the changes since the version that was signed, not since the last save.
    bases = [version for version in earlier if version.is_signed] or earlier
    if since := request.GET.get("since"):
        bases = [version for version in earlier if str(version.version) == since]
    if not bases:
        raise Http404
    base = bases[0]
    shown = render_blocks(_differences(base, report))
    context = {"report": report, "base": base, "earlier": earlier, "changes": shown}
    return render(request, "reports/changes.html", context)


def _differences(base: Report, report: Report) -> Sequence[Block]:
    if report.is_document:
        return change_grids(
            document_changes(*(read_filing(one).document for one in (base, report)))
        )
    return differences(selectors.read_snapshot(base), selectors.read_snapshot(report))


def _detail_page(
    request: HttpRequest, actor: Actor, report: Report, comment_form: CommentForm
) -> HttpResponse:
    snapshot = selectors.read_snapshot(report)
    document = snapshot.document
    posted_now = posted_summary(report.system_id)
    published = posted_now if posted_now and posted_now.report_id == report.id else None
    context = review_context(actor, report, contents_of(snapshot), published=bool(published)) | {
        "opening": render_blocks((*document.first_page, document.sections[0]), level=3),
        "checklist": checklist(snapshot.facts, snapshot.results),
        "obstacle": publishing_obstacle(report),
        "downloads": _downloads(report),
        "published": published,
        "address": public_address(request, report.system_id),
        "comment_form": comment_form,
    }
    return render(request, "reports/detail.html", context)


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
