"""Writing an AI Act document, and its review page. Its signing pages are those of a report."""

from typing import Any, cast
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from compliance.accounts.access import Action, Actor, get_visible
from compliance.register.selectors.systems import governed_system
from evenhand.documents.document import SNAPSHOT_NAME
from evenhand.law.ai_act.outlines import Outline, outlines
from evenhand.law.obligation import DocumentKey
from evenhand.presentation.html import render_blocks
from evenhand_site.web.dossiers.forms import VersionForm, prose
from evenhand_site.web.forms import posted
from evenhand_site.web.pages import org_url, org_view, redirect_to
from evenhand_site.web.reports.review import review_context
from reports.dossiers.selectors import passages
from reports.dossiers.selectors.knowledge import Knowledge
from reports.dossiers.selectors.sources import prefilled
from reports.dossiers.selectors.standing import document_staleness
from reports.dossiers.services import documents
from reports.models import Report
from reports.selectors.contents import read_contents, read_filing
from reports.selectors.reports import list_documents


@org_view
@require_http_methods(["GET", "POST"])
def write(request: HttpRequest, actor: Actor, system_id: UUID, key: DocumentKey) -> HttpResponse:
    system = governed_system(actor, system_id, Action.SIGN_INTERNAL)
    if key not in outlines():
        raise Http404
    known, outline = Knowledge(actor, system), outlines()[key]
    documents.require_writable(known, key)
    current = known.latest(key)
    form = _form(request, outline, documents.last_version(actor, system.id, key), current)
    if known.signed(key):
        prompt = "It is printed in the new version. The signed one stands until this is signed."
        form.fields["reason"] = prose("Why the signed version is being replaced", prompt, rows=2)
    if form.is_valid():
        with form.saving():
            saved = documents.write_document(
                actor=actor,
                system_id=system.id,
                key=key,
                answers=form.cleaned_data,
                seen_version=form.cleaned_data["seen_version"],
                reason=form.cleaned_data.get("reason", ""),
            )
            return redirect_to(actor, "dossiers:document", saved.id)
    back = ("dossiers:document", current.id) if current else ("dossiers:overview", system.id)
    filled = prefilled(known, key)
    context = {
        "system": system,
        "outline": outline,
        "form": form,
        "sections": [
            {
                "outline": section,
                "field": form[section.key],
                "known": render_blocks(part.blocks, level=3) if part and part.blocks else "",
                "suffices": part and part.suffices,
            }
            for section in outline.sections
            for part in [filled.get(section.key)]
        ],
        "doubts": _doubts(known, key),
        "cancel_url": org_url(actor, *back),
    }
    return render(request, "dossiers/write.html", context)


@org_view
@require_safe
def document(request: HttpRequest, actor: Actor, report_id: UUID) -> HttpResponse:
    report = get_visible(actor, list_documents(actor), report_id)
    known, contents = Knowledge(actor, report.system), read_contents(report)
    printed = contents.document
    context = review_context(actor, report, contents)
    downloads = [
        (context["pdf"], "Document", f"PDF, {report.stage}"),
        (SNAPSHOT_NAME, "Contents", "JSON, also in the PDF"),
    ]
    context |= {
        "text": render_blocks((*printed.first_page, *printed.sections)),
        "stale": "" if report.ended_at else document_staleness(known, report),
        "doubts": "" if report.ended_at else _doubts(known, cast(DocumentKey, report.document)),
        "downloads": [entry for entry in downloads if entry[0]],
    }
    return render(request, "dossiers/document.html", context)


def _form(
    request: HttpRequest, outline: Outline, last: Report | None, current: Report | None
) -> VersionForm:
    initial: dict[str, Any] = {"seen_version": last.version if last else 0}
    if source := current or last:
        filing = read_filing(source)
        initial |= filing.answers
        if filing.supersedes and not source.is_signed:
            initial["reason"] = filing.supersedes.reason
    form = VersionForm(initial=initial, **posted(request))
    for section in outline.sections:
        form.fields[section.key] = prose(
            section.title, section.prompt, required=False, most=documents.MAX_SECTION, rows=4
        )
    return form


def _doubts(known: Knowledge, key: DocumentKey) -> str:
    """The declaration has no place for open matters, so those who sign it are shown them."""
    if key != "declaration":
        return ""
    matters = (*passages.findings(known), *passages.incidents(known))
    return render_blocks(matters, level=3) if matters else ""
