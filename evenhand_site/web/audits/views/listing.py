"""The ways into an audit."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from audits.selectors import get_audit, label_survey, list_audits, list_runs, may_change
from compliance.accounts.access import Action, Actor, require
from compliance.selectors import get_system, list_systems
from evenhand_site.web.audits.steps import standing
from evenhand_site.web.pages import org_view, paginate, redirect_to


@org_view
@require_safe
def audits(request: HttpRequest, actor: Actor) -> HttpResponse:
    rows, system = list_audits(actor), None
    try:
        system = get_system(actor, UUID(request.GET.get("system", "")))
        rows = rows.filter(system=system)
    except ValueError:
        pass
    page = paginate(request, rows)
    page.object_list = [standing(actor, audit) for audit in page.object_list]
    return render(request, "audits/list.html", {"page": page, "system": system})


@org_view
@require_safe
def choose_system(request: HttpRequest, actor: Actor) -> HttpResponse:
    require(actor, Action.RUN_AUDIT)
    systems = list_systems(actor)
    # An auditor who hosts the organization sees every system, but audits only those engaged on.
    page = paginate(request, systems.filter(id__in=actor.firms) if actor.is_auditor else systems)
    if page.paginator.count == 1:
        return redirect_to(actor, "audits:new", page[0].id)
    return render(request, "audits/choose_system.html", {"page": page})


@org_view
@require_safe
def detail(request: HttpRequest, actor: Actor, audit_id: UUID) -> HttpResponse:
    """Leads to wherever the audit stands."""
    audit = get_audit(actor, audit_id)
    if run := list_runs(actor).filter(audit=audit).first():
        return redirect_to(actor, "audits:run", run.id)
    if not may_change(actor, audit):
        return render(request, "audits/waiting.html", {"audit": audit})
    step = "audits:labels" if label_survey(actor, audit) else "audits:columns"
    return redirect_to(actor, step, audit.id)
