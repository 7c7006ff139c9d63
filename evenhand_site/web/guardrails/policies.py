"""A system's guardrails, and writing, reading and downloading its policy."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from audits.guardrails.gate import gate_of
from audits.guardrails.selectors import (
    current_policy,
    get_judgment,
    get_policy,
    list_judgments,
    list_policies,
    list_releases,
    list_searches,
)
from audits.guardrails.services.policies import StalePolicy, save_policy
from audits.guardrails.strictness import eased
from compliance.accounts.access import Action, Actor, require
from compliance.selectors import get_system
from evenhand.errors import InputError
from evenhand.guardrails.policy import Policy as Rules
from evenhand.guardrails.policy_file import TEMPLATES, policy_yaml, template
from evenhand.presentation.guardrails import check_blocks, policy_blocks, rule_text
from evenhand.presentation.html import render_blocks
from evenhand_site.web.downloads import download
from evenhand_site.web.guardrails.policy_forms import ChangeForm, FormEditor, YamlEditor
from evenhand_site.web.guardrails.wording import standing_rows, verdict_badges
from evenhand_site.web.pages import org_view, redirect_to

SHOWN = 6


@org_view
@require_safe
def overview(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = get_system(actor, system_id)
    gate = gate_of(actor, system)
    judged = list_judgments(actor, system.id).exclude(run=None)[:SHOWN]
    context = {
        "system": system,
        "gate": gate,
        "standings": standing_rows(actor, gate),
        "judged": [(one, verdict_badges(one.outcomes)) for one in judged],
        "searches": list_searches(actor).filter(system=system)[:SHOWN],
        "policies": list_policies(actor, system.id),
        "releases": list_releases(actor, system.id),
        "templates": [] if gate.policy else [(name, template(name)) for name in TEMPLATES],
    }
    return render(request, "guardrails/overview.html", context)


@org_view
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, actor: Actor, system_id: UUID) -> HttpResponse:
    system = get_system(actor, system_id)
    require(actor, Action.EDIT_GUARDRAILS, system)
    current, data = current_policy(system.id), request.POST
    number = current.number if current else 0

    def page(
        editor: FormEditor | YamlEditor, problem: str = "", based_on: Any = None
    ) -> HttpResponse:
        initial = {
            "based_on": based_on or data.get("based_on", number),
            "change": data.get("change"),
        }
        change = ChangeForm(initial=initial)
        change.fields["change"].required = True  # shown only when there is an earlier version
        context = {"system": system, "current": current, "change": change, "problem": problem}
        kind = "yaml" if isinstance(editor, YamlEditor) else "editor"
        return render(request, "guardrails/edit.html", {**context, kind: editor})

    if request.method == "GET":
        start = next((template(t) for t in TEMPLATES if t == request.GET.get("template")), None)
        return page(FormEditor.showing(start or (current.rules if current else None)))
    editor = YamlEditor(data) if "yaml" in data else FormEditor.posted(data)
    if isinstance(editor, FormEditor) and ("add" in data or "remove" in data):
        return page(editor.rearranged(add="add" in data, remove=data.get("remove")))
    if "switch" in data and editor.is_blank():
        return page(YamlEditor() if isinstance(editor, FormEditor) else FormEditor.showing(None))
    change = ChangeForm(data)
    try:
        if (rules := editor.policy()) is None:
            return page(editor, "That did not go through. Check what is marked below.")
        if "switch" in data:
            return page(_other_editor(editor, rules))
        if not change.is_valid():
            return page(editor, "Keep the reason for the change short, and in ordinary text.")
        reason, based_on = change.cleaned_data["change"], change.cleaned_data["based_on"]
        saved = save_policy(
            actor=actor, system_id=system.id, rules=rules, reason=reason, based_on=based_on
        )
    except StalePolicy as error:
        return page(editor, str(error), based_on=number)
    except InputError as error:
        return page(editor, str(error))
    unchanged = saved.number == number
    messages.success(request, "Nothing changed." if unchanged else f"Saved as {saved}.")
    return redirect_to(actor, "guardrails:system", system.id)


def _other_editor(editor: FormEditor | YamlEditor, rules: Rules) -> FormEditor | YamlEditor:
    if isinstance(editor, YamlEditor):
        return FormEditor.showing(rules)
    return YamlEditor(initial={"yaml": policy_yaml(rules)})


@org_view
@require_safe
def version(request: HttpRequest, actor: Actor, policy_id: UUID) -> HttpResponse:
    policy = get_policy(actor, policy_id)
    policies = list(list_policies(actor, policy.system_id))
    before = next((one for one in policies if one.number < policy.number), None)
    context: dict[str, Any] = {
        "system": policy.system,
        "policy": policy,
        "policies": policies,
        "document": render_blocks(policy_blocks(policy.rules)),
    }
    if before:
        loosened = eased(before.rules, policy.rules)
        context |= {
            "before": before,
            "eased": [(one, rule_text(one)) for one in loosened],
            "earlier": render_blocks(policy_blocks(before.rules)),
        }
    return render(request, "guardrails/policy.html", context)


@org_view
@require_safe
def yaml_file(request: HttpRequest, actor: Actor, policy_id: UUID) -> FileResponse:
    policy = get_policy(actor, policy_id)
    return download(policy_yaml(policy.rules).encode(), f"policy-v{policy.number}.yaml")


@org_view
@require_safe
def verdicts(request: HttpRequest, actor: Actor, judgment_id: UUID) -> HttpResponse:
    judgment = get_judgment(actor, judgment_id)
    document = render_blocks(check_blocks(judgment.details))
    context = {"system": judgment.system, "judgment": judgment, "document": document}
    return render(request, "guardrails/verdicts.html", context)
