"""A run's exports, made on request from its stored result."""

from collections.abc import Callable
from uuid import UUID

import msgspec
from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from audits.models import Run
from audits.selectors import succeeded_runs
from audits.services.problem_rows import listing_job, open_problem_rows, request_problem_rows
from compliance.accounts.access import Action, Actor, get_visible, require
from evenhand.documents.tabular import tables_csv
from evenhand.documents.workbook.book import workbook_xlsx
from evenhand.ingest.request import data_request
from evenhand.options import mapping_json
from evenhand_site.web.downloads import download, safe_file_name
from evenhand_site.web.pages import org_url, org_view

EXPORTS: dict[str, Callable[[Run], bytes]] = {
    "workbook.xlsx": lambda run: workbook_xlsx([run.result]),
    "tables.csv": lambda run: tables_csv([run.result]),
    "result.json": lambda run: msgspec.json.format(run.result_json.encode()),
    "mapping.json": lambda run: mapping_json(run.spec),
}


@org_view
@require_safe
def export(request: HttpRequest, actor: Actor, run_id: UUID, kind: str) -> FileResponse:
    run = get_visible(actor, succeeded_runs(actor), run_id)
    require(actor, Action.DOWNLOAD_EXPORTS, run)
    if kind not in EXPORTS:
        raise Http404
    return download(EXPORTS[kind](run), _name(run, kind))


@org_view
@require_safe
def problems(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponseBase:
    run = get_visible(actor, succeeded_runs(actor), run_id)
    if "waiting" in request.GET:
        context = {"run": run, "audit": run.audit, "job": listing_job(actor, run.id)}
        return render(request, "audits/problem_rows.html", context)
    if file := open_problem_rows(actor=actor, run_id=run.id):
        name = safe_file_name(_name(run, "problem-rows.csv"))
        return FileResponse(file, as_attachment=True, filename=name)
    request_problem_rows(actor=actor, run_id=run.id)
    return redirect(org_url(actor, "audits:problem_rows", run.id) + "?waiting")


@org_view
@require_safe
def request_template(request: HttpRequest, actor: Actor) -> FileResponse:
    return download(data_request(), "data-request.xlsx")


def _name(run: Run, kind: str) -> str:
    return f"{run.audit.title.replace(',', '')} run {run.number} {kind}"
