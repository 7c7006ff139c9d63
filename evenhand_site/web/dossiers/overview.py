"""The Documents tab, and the evidence pack."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from compliance.accounts.access import Actor
from compliance.register.selectors.systems import governed_system
from compliance.selectors import latest_job
from evenhand_site.web.downloads import download
from evenhand_site.web.pages import org_url, org_view
from evenhand_site.web.register.proofs import offered_proofs
from reports.dossiers.selectors.knowledge import Knowledge
from reports.dossiers.selectors.launch import launch_checklist
from reports.dossiers.selectors.records import list_packs, list_risks
from reports.dossiers.selectors.standing import card_staleness, standings
from reports.dossiers.services.packs import request_pack, take_pack

PACKS_SHOWN = 3


@org_view
@require_safe
def overview(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id)
    known = Knowledge(actor, system)
    documents = standings(known)
    packs = list(list_packs(actor, system.id)[:PACKS_SHOWN])
    checklist = launch_checklist(known)
    context = {
        "system": system,
        "known": known,
        "documents": [one for one in documents if one.owed or one.shown],
        "others": [one for one in documents if not (one.owed or one.shown)],
        "card_stale": card_staleness(known, known.card) if known.card else "",
        "risks": list_risks(actor, system.id),
        "checklist": checklist,
        "checked": sum(item.done for item in checklist),
        "packs": [pack for pack in packs if pack.file],
        "job": latest_job(actor, packs[0]) if packs and not packs[0].file else None,
    }
    return render(request, "dossiers/overview.html", context)


@org_view
@require_POST
def build_pack(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id)
    request_pack(actor=actor, system_id=system.id, offered=offered_proofs(actor, system))
    return redirect(org_url(actor, "dossiers:overview", system.id) + "#pack")


@org_view
@require_safe
def pack(request: HttpRequest, actor: Actor, pack_id: UUID) -> HttpResponseBase:
    file = take_pack(actor=actor, pack_id=pack_id)
    return download(file, file.name)
