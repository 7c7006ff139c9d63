from uuid import UUID

from django.db.models import F, QuerySet

from compliance.accounts.access import Actor
from compliance.register.models import CandidateNotice, DataRequest, Posting, ScopeDecision
from compliance.register.selectors.systems import governed


def list_scope_decisions(actor: Actor, system_id: UUID) -> QuerySet[ScopeDecision]:
    """Newest first."""
    decisions = ScopeDecision.objects.filter(system_id=system_id).select_related("decided_by")
    return governed(actor, decisions).order_by("-created_at")


def list_postings(actor: Actor, system_id: UUID) -> QuerySet[Posting]:
    """Newest first."""
    return governed(actor, Posting.objects.filter(system_id=system_id)).order_by("-created_at")


def list_candidate_notices(actor: Actor, system_id: UUID) -> QuerySet[CandidateNotice]:
    """Newest first."""
    notices = CandidateNotice.objects.filter(system_id=system_id)
    return governed(actor, notices).order_by("-given_on", "-created_at")


def list_data_requests(actor: Actor, system_id: UUID) -> QuerySet[DataRequest]:
    """The unanswered first, oldest first."""
    requests = governed(actor, DataRequest.objects.filter(system_id=system_id))
    return requests.order_by(F("answered_on").desc(nulls_first=True), "received_on", "reference")
