"""A system's result under the EU AI Act, and legal's review of it."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from compliance.accounts.access import Action, Actor, require
from compliance.register.models import Classification
from compliance.register.selectors.classifications import (
    get_classification,
    list_classifications,
    signing_obstacle,
    standing_one,
)
from compliance.register.selectors.systems import governed_system
from compliance.register.services.classifications import (
    return_classification,
    save_answers,
    sign_classification,
)
from evenhand.errors import InputError
from evenhand.law.ai_act.questions import questionnaire
from evenhand.presentation.classification import (
    TIER_TITLES,
    obligation_blocks,
    tier_title,
)
from evenhand.presentation.html import render_blocks
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, redirect_to
from evenhand_site.web.register.fields import cited, long_text
from evenhand_site.web.register.views.questionnaire import next_address
from evenhand_site.web.sign_in import FreshSignInForm


class SignForm(FreshSignInForm):
    seen_digest = forms.CharField(widget=forms.HiddenInput)
    note = long_text("Note", required=False, help_text="Every member can read it.")


class ReturnForm(forms.Form):
    seen_digest = forms.CharField(widget=forms.HiddenInput)
    note = long_text("What should be looked at again?")


@org_view
@require_safe
def overview(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = governed_system(actor, system_id)
    history = list(list_classifications(actor, system.id))
    latest, current = next(iter(history), None), standing_one(history)
    context = {
        "system": system,
        "next_url": next_address(actor, system.id, latest),
        "history": [(one, TIER_TITLES[one.result.tier]) for one in history[1:]],
        "is_latest": True,
    }
    if latest and current:
        context |= _described(actor, latest)
        if current != latest:
            context |= {"standing": current, "standing_title": tier_title(current.result)}
    return render(request, "register/act.html", context)


@org_view
@require_safe
def earlier(request: HttpRequest, actor: Actor, classification_id: UUID) -> HttpResponse:
    context = _described(actor, get_classification(actor, classification_id))
    return render(request, "register/classification.html", context)


@org_view
@require_POST
def confirm(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    save_answers(actor=actor, system_id=system_id, seen_digest=request.POST.get("seen_digest", ""))
    messages.success(request, "The answers are confirmed for the system as it is now.")
    return redirect_to(actor, "register:act", system_id)


@org_view
@require_http_methods(["GET", "POST"])
def sign(request: HttpRequest, actor: Actor, classification_id: UUID) -> HttpResponse:
    classification = _reviewable(actor, classification_id)
    initial = {"seen_digest": classification.digest}
    form = SignForm(user=actor.user, initial=initial, **posted(request))
    if form.is_valid():
        with errors_on(form):
            seen, note = form.cleaned_data["seen_digest"], form.cleaned_data["note"]
            sign_classification(
                actor=actor, classification_id=classification.id, seen_digest=seen, note=note
            )
            messages.success(request, "The classification is signed.")
            return redirect_to(actor, "register:act", classification.system_id)
    context = _described(actor, classification) | {"form": form}
    return render(request, "register/sign.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def send_back(request: HttpRequest, actor: Actor, classification_id: UUID) -> HttpResponse:
    classification = _reviewable(actor, classification_id)
    form = ReturnForm(initial={"seen_digest": classification.digest}, **posted(request))
    if form.is_valid():
        with errors_on(form):
            return_classification(
                actor=actor, classification_id=classification.id, **form.cleaned_data
            )
            messages.success(request, f"Sent back to {classification.answered_by}.")
            return redirect_to(actor, "register:act", classification.system_id)
    context = {
        "system": classification.system,
        "form": form,
        "title": "Send the classification back",
        "submit": "Send back",
        "cancel_url": org_url(actor, "register:act", classification.system_id),
    }
    return render(request, "register/form.html", context)


def _reviewable(actor: Actor, classification_id: UUID) -> Classification:
    classification = get_classification(actor, classification_id)
    require(actor, Action.DECIDE_LAW, classification)
    if obstacle := signing_obstacle(actor, classification):
        raise InputError(obstacle)
    return classification


def _described(actor: Actor, classification: Classification) -> dict[str, Any]:
    result, facts = classification.result, classification.answers.facts
    shown = {*facts, *result.open_questions}
    screens = (
        (screen, [(one, facts.get(one.id)) for one in screen.questions if one.id in shown])
        for screen in questionnaire().screens
    )
    duties = obligation_blocks(result.obligations) if result.obligations else ()
    return {
        "system": classification.system,
        "classification": classification,
        "result": result,
        "title": tier_title(result),
        "settled": result.settled_tier and TIER_TITLES[result.settled_tier].lower(),
        "roles": [questionnaire().roles[role].title for role in result.roles],
        "named_roles": [questionnaire().roles[role].title for role in classification.answers.roles],
        "reasons": [(one.text, cited(one.source, one.standing)) for one in result.reasons],
        # What each duty asks is on its own page.
        "duties": duties and render_blocks(duties[:-1], level=3),
        "screens": [(screen, answers) for screen, answers in screens if answers],
        "obstacle": signing_obstacle(actor, classification),
    }
