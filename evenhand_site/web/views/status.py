"""Small answers for programs: a job's progress, and whether the site is up."""

from http import HTTPStatus
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from compliance.accounts.access import Actor
from compliance.accounts.models import User
from compliance.selectors import get_job
from evenhand_site.web.pages import org_view


@org_view
@require_safe
def job(request: HttpRequest, actor: Actor, job_id: UUID) -> JsonResponse:
    found = get_job(actor, job_id)
    return JsonResponse({"done": found.is_done, "percent": found.percent, "status": found.status})


@login_not_required
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        User.objects.exists()
    except Error:
        return JsonResponse({"status": "no database"}, status=HTTPStatus.SERVICE_UNAVAILABLE)
    return JsonResponse({"status": "ok"})
