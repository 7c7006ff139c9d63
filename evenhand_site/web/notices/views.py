"""A member's notices, and the organization's webhooks."""

from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from compliance.accounts.access import Action, Actor, require
from compliance.notices.selectors import list_deliveries, list_webhooks, my_notices, unread_notices
from compliance.notices.services.inbox import read_all, read_notice
from compliance.notices.services.webhooks import add_webhook, remove_webhook, send_test
from evenhand_site.web.forms import errors_on, posted
from evenhand_site.web.pages import org_view, paginate, redirect_to


class WebhookForm(forms.Form):
    name = forms.CharField(max_length=60, help_text="Such as the name of the channel.")
    url = forms.CharField(
        label="Address",
        max_length=2000,
        widget=forms.URLInput(attrs={"autocomplete": "off", "placeholder": "https://"}),
        help_text="A Slack incoming webhook, or any address that takes JSON.",
    )


@org_view
@require_http_methods(["GET", "POST"])
def notice_list(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        read_all(actor=actor)
        return redirect_to(actor, "notices:list")
    context = {
        "page": paginate(request, my_notices(actor)),
        "unread": unread_notices(actor).count(),
        "sends_email": settings.SENDS_EMAIL,
    }
    return render(request, "notices/list.html", context)


@org_view
@require_safe
def follow(request: HttpRequest, actor: Actor, receipt_id: UUID) -> HttpResponse:
    return redirect(read_notice(actor=actor, receipt_id=receipt_id).page)


@org_view
@require_http_methods(["GET", "POST"])
def webhooks(request: HttpRequest, actor: Actor) -> HttpResponse:
    require(actor, Action.MANAGE_WEBHOOKS)
    form = WebhookForm(**posted(request))
    if form.is_valid():
        with errors_on(form, "url"):
            webhook = add_webhook(actor=actor, **form.cleaned_data)
            return render(request, "notices/secret.html", {"webhook": webhook})
    context = {
        "form": form,
        "webhooks": list_webhooks(actor),
        "page": paginate(request, list_deliveries(actor)),
    }
    return render(request, "notices/webhooks.html", context)


@org_view
@require_POST
def test(request: HttpRequest, actor: Actor, webhook_id: UUID) -> HttpResponse:
    send_test(actor=actor, webhook_id=webhook_id)
    messages.success(request, "A test goes out within seconds. Reload to see how it went.")
    return redirect_to(actor, "notices:webhooks")


@org_view
@require_POST
def remove(request: HttpRequest, actor: Actor, webhook_id: UUID) -> HttpResponse:
    remove_webhook(actor=actor, webhook_id=webhook_id)
    messages.success(request, "The webhook is removed.")
    return redirect_to(actor, "notices:webhooks")
