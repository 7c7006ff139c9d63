"""A system's duties, one duty with its evidence, and the choice of frameworks."""

from itertools import groupby
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.selectors import timeline
from compliance.models import AISystem
from compliance.register.models import Evidence, Progress
from compliance.register.proof import Proof
from compliance.register.selectors import duties as selectors
from compliance.register.selectors.classifications import current_classification
from compliance.register.selectors.systems import governed_system
from compliance.register.services import duties as services
from evenhand.law.ai_act.act import act
from evenhand.law.ai_act.outlines import outlines
from evenhand.law.frameworks import frameworks
from evenhand.law.obligation import Obligation
from evenhand.presentation.classification import STANDING_TITLES, timing_text
from evenhand_site.web.downloads import download
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, redirect_to
from evenhand_site.web.register.fields import cited, day, long_text
from evenhand_site.web.register.proofs import offered_proofs

_KINDS = {
    "audit": "a signed independent audit",
    "monitor": "a running monitor",
    "model_card": "a model card",
    "file": "a file",
}
_ROLES = {"provider": "As its developer", "deployer": "As the employer or business that uses it"}


class DutyForm(forms.Form):
    progress = forms.ChoiceField(label="Status", choices=Progress)
    owner: forms.ModelChoiceField = forms.ModelChoiceField(
        None, required=False, empty_label="Nobody yet"
    )
    due_on = day("Due date", required=False)
    note = long_text("Note", required=False)

    def __init__(self, actor: Actor, **options: Any) -> None:
        super().__init__(**options)
        owner: Any = self.fields["owner"]
        owner.queryset = selectors.duty_owners(actor)


class EvidenceForm(forms.Form):
    file = forms.FileField()
    title = forms.CharField(max_length=200, required=False)
    current_through = day("Current through", required=False)


class LinkForm(forms.Form):
    evidence_id = forms.UUIDField()


class FrameworksForm(forms.Form):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for id, framework in frameworks().items():
            named = {role for group in framework.groups for role in group.roles}
            if named:
                self.fields[id] = forms.MultipleChoiceField(
                    choices=[choice for choice in _ROLES.items() if choice[0] in named],
                    required=False,
                    widget=forms.CheckboxSelectMultiple,
                )


@org_view
@require_safe
def overview(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id)
    tracked = selectors.tracked_duties(actor, system, offered_proofs(actor, system))
    groups = []
    for id, each in groupby(tracked, key=lambda one: one.obligation.framework):
        rows = [_described(one) for one in each]
        left = sum(row["tracked"].is_open for row in rows)
        groups.append({"title": _framework_title(id), "rows": rows, "left": left})
    context = {
        "system": system,
        "groups": groups,
        "classification": current_classification(actor, system.id),
        "files": [
            (one, one.proof.judged(system)) for one in selectors.list_evidence(actor, system.id)
        ],
    }
    return render(request, "register/duties.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def detail(request: HttpRequest, actor: Actor, system_id: UUID, key: str) -> HttpResponse:
    system = governed_system(actor, system_id)
    offered = offered_proofs(actor, system)
    tracked = selectors.tracked_duty(actor, system, key, offered)
    is_upload = "upload" in request.POST
    initial = forms.model_to_dict(tracked.duty, list(DutyForm.base_fields))
    form = DutyForm(actor, initial=initial, **({} if is_upload else posted(request)))
    upload = EvidenceForm(**(posted(request) if is_upload else {}))
    if request.method == "POST":
        require(actor, Action.TRACK_DUTIES, system)
    which: dict[str, Any] = {"actor": actor, "system_id": system.id, "key": key}
    if form.is_valid():
        with errors_on(form):
            services.update_duty(**which, offered=offered, **form.cleaned_data)
            messages.success(request, f"“{tracked.duty}” is saved.")
            return redirect_to(actor, "register:duties", system.id)
    if upload.is_valid():
        with errors_on(upload):
            services.add_evidence(**which, **upload.cleaned_data)
            return redirect_to(actor, "register:duty", system.id, key)
    context = _described(tracked) | {
        "system": system,
        "framework": _framework_title(tracked.obligation.framework),
        "counts": _what_counts(tracked.obligation),
        "form": form,
        "upload": upload,
        "reusable": _reusable(actor, system, tracked.proofs),
        "entries": timeline(actor, subject_ids=[tracked.duty.id])[:10],
    }
    return render(request, "register/duty.html", context)


@org_view
@require_POST
def link(request: HttpRequest, actor: Actor, system_id: UUID, key: str) -> HttpResponse:
    system = governed_system(actor, system_id, Action.TRACK_DUTIES)
    form = LinkForm(request.POST)
    if form.is_valid():
        change = services.detach_evidence if "remove" in request.POST else services.attach_evidence
        change(actor=actor, system_id=system.id, key=key, **form.cleaned_data)
    return redirect_to(actor, "register:duty", system.id, key)


@org_view
@require_safe
def evidence_file(request: HttpRequest, actor: Actor, evidence_id: UUID) -> HttpResponseBase:
    file = selectors.get_evidence(actor, evidence_id).file
    return download(file, file.name)


@org_view
@require_http_methods(["GET", "POST"])
def choose_frameworks(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id, Action.DECIDE)
    adopted = {one.framework: one.roles for one in selectors.list_adoptions(actor, system.id)}
    form = FrameworksForm(initial=adopted, **posted(request))
    if form.is_valid():
        roles = {id: held for id, held in form.cleaned_data.items() if held}
        services.adopt_frameworks(actor=actor, system_id=system.id, roles=roles)
        return redirect_to(actor, "register:duties", system.id)
    context = {
        "system": system,
        "form": form,
        "choices": [
            (one, STANDING_TITLES[one.standing], form[id])
            for id, one in frameworks().items()
            if id in form.fields
        ],
        "lapsed": [one for id, one in frameworks().items() if id not in form.fields],
        "cancel_url": org_url(actor, "register:duties", system.id),
    }
    return render(request, "register/frameworks.html", context)


def _described(tracked: selectors.TrackedDuty) -> dict[str, Any]:
    one = tracked.obligation
    return {
        "tracked": tracked,
        "source": cited(one.source, one.standing),
        "timing": timing_text(one),
    }


def _framework_title(id: str) -> str:
    return "EU AI Act" if id == act().id else frameworks()[id].title


def _what_counts(obligation: Obligation) -> str:
    document = obligation.document and f"the signed “{outlines()[obligation.document].title}”"
    return " or ".join(_KINDS.get(kind) or str(document) for kind in obligation.evidence)


def _reusable(actor: Actor, system: AISystem, proofs: tuple[Proof, ...]) -> list[Evidence]:
    attached = {proof.file_id for proof in proofs}
    return [one for one in selectors.list_evidence(actor, system.id) if one.id not in attached]
