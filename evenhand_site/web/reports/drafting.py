"""The page on which a report, or its next version, is written."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from audits.models import Run
from compliance.accounts.access import Actor
from evenhand.documents.facts import ReportFacts
from evenhand.documents.required_tables import missing_tables
from evenhand.presentation.figures import long_date, people
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, redirect_to
from evenhand_site.web.reports.facts_form import FactsForm
from reports.models import REPORT_FLOW, Report
from reports.selectors.drafts import previous_audit, suggested_facts, usable_runs
from reports.selectors.reports import get_signable, pending_correction, read_snapshot
from reports.selectors.steps import require_step
from reports.services.drafting import checked_runs, draft_report, revise_report

OTHER_RUNS_OFFERED = 20


@org_view
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, actor: Actor) -> HttpResponse:
    try:
        run_ids = [UUID(run_id) for run_id in request.GET.getlist("run")]
    except ValueError:
        raise Http404 from None
    runs = checked_runs(actor, run_ids)
    return _page(request, actor, runs, suggested_facts(actor, runs), None)


@org_view
@require_http_methods(["GET", "POST"])
def revise(request: HttpRequest, actor: Actor, report_id: UUID) -> HttpResponse:
    report = get_signable(actor, report_id)
    require_step(actor, report, "revise")
    if report.is_document:
        return redirect_to(actor, "dossiers:write", report.system_id, report.document)
    if request.method == "GET" and not REPORT_FLOW.allows(report, "revise"):
        return redirect_to(actor, "reports:detail", report.id)
    if request.method == "GET" and (pending := pending_correction(report)):
        return redirect_to(actor, "reports:revise", pending.id)
    runs = checked_runs(actor, list(report.sources.values_list("run_id", flat=True)))
    return _page(request, actor, runs, read_snapshot(report).facts, report)


def _page(
    request: HttpRequest, actor: Actor, runs: list[Run], facts: ReportFacts, report: Report | None
) -> HttpResponse:
    system = runs[0].system
    previous = previous_audit(actor, runs, facts.number)
    if report and report.is_signed:
        facts = replace(facts, supersedes=None)  # it needs a reason of its own
    form = FactsForm(
        facts=facts,
        runs=_choices(actor, runs),
        chosen=[str(run.id) for run in runs],
        compare_with=str(previous or ""),
        compare=report is None or bool(read_snapshot(report).comparisons),
        replaces_signed=bool(report and (report.is_signed or facts.supersedes)),
        **posted(request),
    )
    if form.is_valid():
        save: Callable[..., Report] = draft_report
        if report:
            reason = form.cleaned_data.get("reason", "")
            save = partial(revise_report, report_id=report.id, reason=reason)
        with errors_on(form):
            saved = save(
                actor=actor,
                run_ids=[UUID(run_id) for run_id in form.cleaned_data["runs"]],
                facts=form.facts(),
                compare=form.cleaned_data.get("compare", False),
                unfinished=form.unfinished,
            )
            return redirect_to(actor, "reports:detail", saved.id)
    if "logo" in request.FILES and "logo" not in form.errors:
        form.add_error(
            "logo", "Choose the logo again: a browser forgets it when a form comes back."
        )
    back = ("reports:detail", report.id) if report else ("systems:detail", system.id)
    context: dict[str, Any] = {
        "form": form,
        "report": report,
        "system": system,
        "tables_missing": missing_tables([run.result for run in runs]),
        "cancel_url": org_url(actor, *back),
    }
    return render(request, "reports/draft.html", context)


def _choices(actor: Actor, chosen: Sequence[Run]) -> list[tuple[str, str]]:
    others = usable_runs(actor, chosen[0].system_id).exclude(id__in=[run.id for run in chosen])
    return [(str(run.id), _label(run)) for run in (*chosen, *others[:OTHER_RUNS_OFFERED])]


def _label(run: Run) -> str:
    return f"{run}: {people(run.assessed or 0)}, {long_date(timezone.localdate(run.finished_at))}"
