"""Searching for a cutoff, reading what was found, and deciding a conflict."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from audits.guardrails.models import Choice, Search
from audits.guardrails.selectors import current_policy, get_search
from audits.guardrails.services.searches import decide_conflict, start_search
from audits.models import Run
from audits.rendering import KEPT_SECONDS
from audits.selectors import succeeded_runs
from compliance.accounts.access import Action, Actor, require
from compliance.selectors import get_system, latest_job
from evenhand.guardrails.feasibility.findings import Feasibility, Hold
from evenhand.guardrails.feasibility.scope import caution
from evenhand.presentation.feasibility import feasibility_blocks, passing_text
from evenhand.presentation.html import render_blocks
from evenhand.version import __version__
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.guardrails.slider import slider
from evenhand_site.web.pages import org_url, org_view, redirect_to

RUNS_OFFERED = 50


class SearchForm(forms.Form):
    run = forms.ChoiceField(label="Scores from")
    category = forms.CharField(
        label="Category to hold",
        max_length=200,
        required=False,
        help_text="As the results name it, such as Male. Everyone else’s cutoff is searched.",
    )
    cutoff = forms.FloatField(label="Its cutoff", required=False)
    understood = forms.BooleanField(
        label="I understand that this is a diagnostic, and that any use of it needs counsel",
        required=False,
    )

    def __init__(self, runs: list[Run], **options: Any) -> None:
        super().__init__(**options)
        choices = [(str(run.id), f"{run} (“{run.spec.score}”)") for run in runs]
        self.fields["run"].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        given = self.cleaned_data
        parts = bool(given.get("category")), given.get("cutoff") is not None
        if any(parts) and not all(parts):
            self.add_error("cutoff", "Give both the category and its cutoff, or neither.")
        elif any(parts) and not given["understood"]:
            self.add_error("understood", "Confirm this to search by group.")

    def hold(self) -> Hold | None:
        category, cutoff = self.cleaned_data["category"], self.cleaned_data["cutoff"]
        return Hold(category=category, cutoff=cutoff) if category else None


class DecisionForm(forms.Form):
    """Each trade-off that the search found is a choice of its own."""

    option = forms.TypedChoiceField(label="Decision", coerce=int, widget=forms.RadioSelect)
    reason = forms.CharField(max_length=10_000, widget=forms.Textarea({"rows": 4}))

    def __init__(self, found: Feasibility, **options: Any) -> None:
        super().__init__(**options)
        self.options = [(Choice.ACCEPT, one.gives_up) for one in found.compromises]
        self.options += [(Choice.CHANGE, ()), (Choice.WITHHOLD, ())]
        labels = [
            f"Accept a trade-off: give up “{'” and “'.join(one.gives_up)}”, and meet the rest "
            f"with a cutoff of {passing_text(one.passing)}"
            for one in found.compromises
        ]
        labels += [Choice.CHANGE.label, Choice.WITHHOLD.label]
        self.fields["option"].choices = list(enumerate(labels))  # type: ignore[attr-defined]


@org_view
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = get_system(actor, system_id)
    require(actor, Action.WORK_CASES, system)
    recent = succeeded_runs(actor).filter(system=system)[:RUNS_OFFERED]
    runs = [run for run in recent if run.spec.score]
    form = SearchForm(runs, initial={"run": request.GET.get("run")}, **posted(request))
    if form.is_valid():
        with errors_on(form):
            run_id = UUID(form.cleaned_data["run"])
            search = start_search(actor=actor, run_id=run_id, hold=form.hold())
            return redirect_to(actor, "guardrails:search", search.id)
    context = {
        "system": system,
        "policy": current_policy(system.id),
        "runs": runs,
        "form": form,
        "caution": caution(),
        "cancel_url": org_url(actor, "guardrails:system", system.id),
    }
    return render(request, "guardrails/new_search.html", context)


@org_view
@require_safe
def result(request: HttpRequest, actor: Actor, search_id: UUID) -> HttpResponse:
    search = get_search(actor, search_id)
    context: dict[str, Any] = {"system": search.system, "search": search}
    if search.feasible is None:
        return render(
            request, "guardrails/searching.html", context | {"job": latest_job(actor, search)}
        )
    context |= {
        "found": search.result,
        "slider": slider(search.result),
        "document": _document(search),
        "is_current": current_policy(search.system_id) == search.policy,
    }
    return render(request, "guardrails/search.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def decide(request: HttpRequest, actor: Actor, search_id: UUID) -> HttpResponse:
    search = get_search(actor, search_id)
    require(actor, Action.DECIDE, search)
    back = org_url(actor, "guardrails:search", search.id)
    if not search.is_conflict:
        return redirect_to(actor, "guardrails:search", search.id)
    form = DecisionForm(search.result, **posted(request))
    if form.is_valid():
        choice, gives_up = form.options[form.cleaned_data["option"]]
        with errors_on(form):
            reason = form.cleaned_data["reason"]
            decide_conflict(
                actor=actor, search_id=search.id, choice=choice, gives_up=gives_up, reason=reason
            )
            messages.success(request, "The decision is recorded.")
            return redirect_to(actor, "guardrails:search", search.id)
    context = {"system": search.system, "search": search, "form": form, "cancel_url": back}
    return render(request, "guardrails/decide.html", context)


def _document(search: Search) -> str | None:
    def draw() -> str:
        return render_blocks(feasibility_blocks(search.result), level=3)

    return cache.get_or_set(f"search:{__version__}:{search.id}", draw, KEPT_SECONDS)
