"""The pages that need no sign-in: a published summary, the check of a PDF, and trust.pem."""

import hashlib
import os
import time
from http import HTTPStatus
from pathlib import Path
from typing import Any
from uuid import UUID

from allauth.account.adapter import get_adapter
from django.contrib.auth.decorators import login_not_required
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from audits.cases.selectors.cases import is_signed_record
from evenhand.presentation.html import render_blocks
from evenhand_site.web.downloads import download
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.reports.step_forms import MAX_PDF_MEGABYTES, CheckForm
from reports.keys import installation_authority
from reports.models import State
from reports.selectors.publications import posted_summary
from reports.selectors.reports import read_snapshot, report_with_signed_file, was_withdrawn

CHECKS_PER_MINUTE = 20
TIMESTAMP_TRUST_SETTING = "EVENHAND_TIMESTAMP_TRUST"


@login_not_required
@require_safe
def summary(request: HttpRequest, system_id: UUID) -> HttpResponse:
    publication = posted_summary(system_id)
    if publication is None:
        raise Http404
    report = publication.report
    if was_withdrawn(report):
        return render(request, "reports/public_withdrawn.html", status=HTTPStatus.GONE)
    snapshot = read_snapshot(report)
    assert snapshot.summary is not None
    context = {
        "title": snapshot.summary.title,
        "tool": snapshot.facts.tool.name,
        "content": render_blocks(snapshot.summary.blocks),
        "published_at": publication.created_at,
        "superseded_at": report.ended_at if report.state == State.SUPERSEDED else None,
    }
    return render(request, "reports/public_summary.html", context)


@login_not_required
@require_safe
def trust(request: HttpRequest) -> HttpResponseBase:
    return download(installation_authority().trust_pem(), "trust.pem")


@login_not_required
@csrf_exempt  # it changes nothing, and the limits must come before the upload is read
@require_http_methods(["GET", "POST"])
def check(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"form": CheckForm(), "megabytes": MAX_PDF_MEGABYTES}
    if request.method == "POST" and _too_often(request):
        return render(request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)
    if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_PDF_MEGABYTES * 1024**2:
        context["too_large"] = True
        return render(request, "reports/check.html", context, status=413)
    form = context["form"] = CheckForm(**posted(request))
    if form.is_valid():
        with errors_on(form, "pdf"):
            context |= _finding(form.cleaned_data["pdf"])
    return render(request, "reports/check.html", context)


def _finding(pdf: bytes) -> dict[str, Any]:
    """Only a file that was signed here is ever parsed. Any other is known by its hash alone."""
    from evenhand.documents.signing.certificates import read_trust
    from evenhand.documents.signing.explanation import verdict_blocks
    from evenhand.documents.signing.verification import require_pdf, verify

    require_pdf(pdf, "That file")
    sha256 = hashlib.sha256(pdf).hexdigest()
    report = report_with_signed_file(sha256)
    if report is None and not is_signed_record(sha256):
        return {"unknown": sha256}
    path = os.environ.get(TIMESTAMP_TRUST_SETTING)
    clocks = read_trust(Path(path).read_bytes(), TIMESTAMP_TRUST_SETTING) if path else ()
    verdict = verify(pdf, installation_authority().roots(), timestamp_roots=clocks)
    if report is None:
        return {"case_record": verdict.valid, "verdict": render_blocks(verdict_blocks(verdict))}
    return {
        "noun": report.noun,
        "valid": verdict.valid,
        "withdrawn": was_withdrawn(report),
        "superseded_at": report.ended_at if report.state == State.SUPERSEDED else None,
        "approved_since": report.state == State.APPROVED and not verdict.approved,
        "verdict": render_blocks(verdict_blocks(verdict)),
    }


def _too_often(request: HttpRequest) -> bool:
    key = f"check:{get_adapter().get_client_ip(request)}:{int(time.time() // 60)}"
    count = cache.get(key, 0) + 1
    cache.set(key, count, timeout=120)
    return count > CHECKS_PER_MINUTE
