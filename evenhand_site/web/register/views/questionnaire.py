"""The EU AI Act's questions, one screen at a time."""

from collections.abc import Collection, Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from compliance.accounts.access import Action, Actor
from compliance.register.models import Classification
from compliance.register.selectors.classifications import list_classifications
from compliance.register.selectors.systems import governed_system
from compliance.register.services.classifications import save_answers
from evenhand.law.ai_act.classify import next_questions
from evenhand.law.ai_act.questions import Question, Screen, questionnaire, questions
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_url, org_view, redirect_to
from evenhand_site.web.register.fields import QuestionField

ROLES = Screen(id="roles", title="What is your organization’s role?", questions=())


class RolesForm(forms.Form):
    roles = forms.MultipleChoiceField(
        label="Choose every one that fits.",
        choices=lambda: [
            (id, format_html('<span>{}<span class="sub">{}</span></span>', role.title, role.help))
            for id, role in questionnaire().roles.items()
        ],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one role: the duties depend on it."},
    )


class ScreenForm(forms.Form):
    def __init__(self, asked: Iterable[Question], facts: dict[str, bool], **options: Any) -> None:
        super().__init__(**options)
        self.fields = {one.id: QuestionField(one, facts.get(one.id)) for one in asked}


@org_view
@require_http_methods(["GET", "POST"])
def screen(request: HttpRequest, actor: Actor, system_id: UUID, screen_id: str) -> HttpResponse:
    system = governed_system(actor, system_id, Action.TRACK_DUTIES)
    screens = {one.id: one for one in (ROLES, *questionnaire().screens)}
    if screen_id not in screens:
        raise Http404
    latest = list_classifications(actor, system.id).first()
    skipped = set(request.GET.getlist("skip")) & questions().keys()
    form: forms.Form
    if screen_id == ROLES.id:
        named = latest.answers.roles if latest else system.roles
        form = RolesForm(initial={"roles": named}, **posted(request))
    elif latest and (asked := _asked(request, screens[screen_id], latest, skipped)):
        form = ScreenForm(asked, latest.answers.facts, **posted(request))
    else:
        return redirect(next_address(actor, system.id, latest, skipped))

    if form.is_valid():
        with errors_on(form):
            given = form.cleaned_data
            if screen_id == ROLES.id:
                saved = save_answers(actor=actor, system_id=system.id, roles=given["roles"])
            else:
                saved = save_answers(actor=actor, system_id=system.id, changes=given)
                skipped |= {id for id, answer in given.items() if answer is None}
            if "later" in request.POST:
                messages.success(request, "Your answers so far are saved.")
                return redirect_to(actor, "register:act", system.id)
            return redirect(next_address(actor, system.id, saved, skipped))
    context = {
        "system": system,
        "form": form,
        "screen": screens[screen_id],
        "is_signed": latest and latest.is_signed,
        "position": list(screens).index(screen_id) + 1,
        "length": len(screens),
    }
    return render(request, "register/questions.html", context)


def next_address(
    actor: Actor, system_id: UUID, latest: Classification | None, skipped: Collection[str] = ()
) -> str:
    """The next questions that can still matter, less those just passed over; or the result."""
    if latest is None or not latest.answers.roles:
        return org_url(actor, "register:questions", system_id, ROLES.id)
    still_open = tuple(id for id in latest.result.open_questions if id not in skipped)
    following = next_questions(replace(latest.result, open_questions=still_open))
    if following is None:
        return org_url(actor, "register:act", system_id)
    address = org_url(actor, "register:questions", system_id, following.id)
    return f"{address}?{urlencode({'skip': sorted(skipped)}, doseq=True)}".removesuffix("?")


def _asked(
    request: HttpRequest, screen: Screen, latest: Classification, skipped: set[str]
) -> list[Question]:
    if request.method == "POST":
        # What was on the page, even if a colleague has answered some of it since.
        ids = set(request.POST.getlist("asked"))
    elif "change" in request.GET:
        ids = {*latest.result.open_questions, *latest.answers.facts}
    else:
        ids = set(latest.result.open_questions) - skipped
    return [one for one in screen.questions if one.id in ids]
