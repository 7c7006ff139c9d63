from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import head, verify_chain
from compliance.accounts.selectors import timeline
from compliance.selectors import get_system
from evenhand_site.web.pages import org_view, paginate, redirect_to


class FilterForm(forms.Form):
    system = forms.UUIDField(required=False)


@org_view
@require_safe
def index(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = FilterForm(request.GET)
    if not form.is_valid():
        raise Http404
    system_id = form.cleaned_data["system"]
    context = {
        "system": get_system(actor, system_id) if system_id else None,
        "page": paginate(request, timeline(actor, system_id=system_id)),
        "head": head(actor.org),
    }
    return render(request, "activity.html", context)


@org_view
@require_POST
def verify(request: HttpRequest, actor: Actor) -> HttpResponse:
    require(actor, Action.VERIFY_LOG)
    check = verify_chain(actor.org)
    if check.fault:
        messages.error(request, f"The chain is broken. {check.fault} Tell the operator.")
    else:
        messages.success(request, f"The chain is whole, through entry {check.head.length:,}.")
    return redirect_to(actor, "activity:list")


app_name = "activity"
urlpatterns = [path("", index, name="list"), path("verify/", verify, name="verify")]
