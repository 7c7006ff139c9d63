"""Model cards and datasheets."""

from typing import cast
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe
from msgspec.structs import asdict

from compliance.accounts.access import Action, Actor, require
from compliance.register.selectors.systems import governed_system
from compliance.storage import read_bytes
from evenhand.documents.dossier.card import CardText
from evenhand.documents.dossier.datasheet import QUESTIONS
from evenhand.documents.markdown import markdown
from evenhand.presentation.html import render_blocks
from evenhand_site.web.dossiers.forms import CardForm, ask, form_page
from evenhand_site.web.downloads import download
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, redirect_to
from reports.dossiers.selectors.datasheets import current_datasheet
from reports.dossiers.selectors.knowledge import Knowledge
from reports.dossiers.selectors.passages import run_label
from reports.dossiers.selectors.records import datasheet_of, get_card, get_dataset, list_cards
from reports.dossiers.selectors.standing import card_staleness
from reports.dossiers.services.cards import write_card, write_datasheet


@org_view
@require_http_methods(["GET", "POST"])
def write_card_page(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id, Action.TRACK_DUTIES)
    known = Knowledge(actor, system)
    initial: dict[str, object] = {"seen_version": 0, "intended_uses": system.purpose}
    if last := known.card:
        initial = asdict(last.frozen.text)
        initial |= {"seen_version": last.version, "training_id": last.training_id}
    form = CardForm(initial=initial, **posted(request))
    runs = [(str(run.id), run_label(run)) for run in known.runs]
    cast(forms.ChoiceField, form.fields["training_id"]).choices = [("", "None"), *runs]
    if form.is_valid():
        seen, training = form.cleaned_data.pop("seen_version"), form.cleaned_data.pop("training_id")
        with form.saving():
            saved = write_card(
                actor=actor,
                system_id=system.id,
                text=CardText(**form.cleaned_data),
                training_id=UUID(training) if training else None,
                seen_version=seen,
            )
            return redirect_to(actor, "dossiers:card", saved.id)
    return form_page(
        request,
        form,
        system,
        org_url(actor, "dossiers:overview", system.id),
        heading="Update the model card" if last else "Write the model card",
        about="Keep each answer to a few sentences. The latest results by group, the data’s "
        "make-up, open findings and remedies are added from the record.",
        submit="Save as a new version" if last else "Save the card",
    )


@org_view
@require_safe
def card(request: HttpRequest, actor: Actor, card_id: UUID) -> HttpResponse:
    found = get_card(actor, card_id)
    context = {
        "card": found,
        "system": found.system,
        "text": render_blocks(found.frozen.document.sections),
        "versions": list(list_cards(actor, found.system_id).defer("frozen_json")),
        "stale": card_staleness(Knowledge(actor, found.system), found),
    }
    return render(request, "dossiers/card.html", context)


@org_view
@require_safe
def card_pdf(request: HttpRequest, actor: Actor, card_id: UUID) -> HttpResponseBase:
    pdf = get_card(actor, card_id).pdf
    return download(read_bytes(pdf), pdf.name)


@org_view
@require_safe
def card_markdown(request: HttpRequest, actor: Actor, card_id: UUID) -> HttpResponseBase:
    found = get_card(actor, card_id)
    return download(markdown(found.frozen.document).encode(), f"model-card-v{found.version}.md")


@org_view
@require_safe
def datasheet(request: HttpRequest, actor: Actor, dataset_id: UUID) -> HttpResponse:
    dataset = get_dataset(actor, dataset_id)
    document = current_datasheet(actor, dataset)
    context = {
        "dataset": dataset,
        "system": dataset.system,
        "sheet": datasheet_of(actor, dataset.id),
        "text": render_blocks((*document.sections, *document.first_page)),
    }
    return render(request, "dossiers/datasheet.html", context)


@org_view
@require_safe
def datasheet_markdown(request: HttpRequest, actor: Actor, dataset_id: UUID) -> HttpResponseBase:
    document = current_datasheet(actor, get_dataset(actor, dataset_id))
    return download(markdown(document).encode(), "datasheet.md")


@org_view
@require_http_methods(["GET", "POST"])
def write_datasheet_page(request: HttpRequest, actor: Actor, dataset_id: UUID) -> HttpResponse:
    dataset = get_dataset(actor, dataset_id)
    require(actor, Action.TRACK_DUTIES, dataset)
    sheet = datasheet_of(actor, dataset.id)
    form = forms.Form(initial=sheet.answers if sheet else {}, **posted(request))
    ask(form, QUESTIONS)
    if form.is_valid():
        with errors_on(form):
            write_datasheet(actor=actor, dataset_id=dataset.id, answers=form.cleaned_data)
            return redirect_to(actor, "dossiers:datasheet", dataset.id)
    return form_page(
        request,
        form,
        dataset.system,
        org_url(actor, "dossiers:datasheet", dataset.id),
        heading=f"Datasheet of {dataset}",
        about="Describe the data as a whole, and no person in it. The counts are added for you.",
    )
