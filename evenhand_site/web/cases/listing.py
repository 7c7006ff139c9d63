"""The lists of investigations, and opening one."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from audits.cases.models import UNCLOSED, Case
from audits.cases.selectors.cases import list_cases, uninvestigated_run
from audits.cases.services.casework import open_case
from audits.cases.services.flags import investigate_flags
from compliance.accounts.access import Action, Actor, require
from compliance.selectors import get_system
from evenhand_site.web.cases.forms import FilterForm, OpenForm
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, paginate


@org_view
@require_safe
def case_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    require(actor, Action.VIEW_GOVERNANCE)
    form = FilterForm(actor, data=request.GET)
    cases = _filtered(list_cases(actor), form) if form.is_valid() else list_cases(actor).none()
    return render(request, "cases/list.html", {"form": form, "page": paginate(request, cases)})


@org_view
@require_safe
def of_system(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = get_system(actor, system_id)
    require(actor, Action.VIEW_GOVERNANCE, system)
    cases = sorted(list_cases(actor).filter(system=system), key=lambda case: case.is_closed)
    context = {"system": system, "cases": cases, "flagged": uninvestigated_run(actor, system.id)}
    return render(request, "cases/system.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, actor: Actor) -> HttpResponse:
    require(actor, Action.WORK_CASES)
    form = OpenForm(actor, initial={"system_id": request.GET.get("system")}, **posted(request))
    if form.is_valid():
        with errors_on(form):
            return redirect(open_case(actor=actor, **form.cleaned_data))
    context = {"form": form, "cancel_url": org_url(actor, "cases:list")}
    return render(request, "cases/new.html", context)


@org_view
@require_POST
def from_flags(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    return redirect(investigate_flags(actor=actor, run_id=run_id))


def _filtered(cases: QuerySet[Case], form: FilterForm) -> QuerySet[Case]:
    wanted = {name: value for name, value in form.cleaned_data.items() if value}
    status = wanted.pop("status", "")
    if status == "overdue":
        wanted["due_on__lt"] = timezone.localdate()
    if status != "all":
        wanted["state__in"] = UNCLOSED if status in ("", "overdue") else [status]
    return cases.filter(**wanted)
