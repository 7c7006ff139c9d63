from hashlib import sha256
from typing import cast
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from compliance.accounts.access import Action, Actor, visible
from compliance.accounts.models import (
    Engagement,
    EngagementQuerySet,
    Invitation,
    LogEntry,
    Membership,
    Role,
)

# Log subjects that belong to the audit. The rest, such as investigations, is the client's business.
SHOWN_TO_AUDITORS = (
    *("audit", "dataset", "run", "report", "system"),
    *("engagement", "invitation", "member", "organization"),
)


def list_members(actor: Actor) -> QuerySet[Membership]:
    members = Membership.objects.filter(ended_at=None).select_related("user")
    return visible(actor, members).order_by("user__full_name")


def list_engagements(actor: Actor) -> EngagementQuerySet:
    engagements = Engagement.objects.select_related("auditor", "system").order_by("-created_at")
    return cast(EngagementQuerySet, visible(actor, engagements))


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(closed_at=None, expires_at__gt=timezone.now())


def list_invitations(actor: Actor) -> QuerySet[Invitation]:
    """The open invitations that the actor could have made."""
    roles = [role for role in Role if actor.can(action_to_invite(role))]
    invitations = open_invitations().filter(role__in=roles).select_related("system")
    return visible(actor, invitations).order_by("email")


def action_to_invite(role: str) -> Action:
    return Action.ENGAGE_AUDITOR if role == Role.AUDITOR else Action.MANAGE_PEOPLE


def token_digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def find_invitation(token: str) -> Invitation | None:
    invitations = open_invitations().select_related("org", "system", "invited_by")
    return invitations.filter(token_sha256=token_digest(token)).first()


def timeline(
    actor: Actor, *, system_id: UUID | None = None, subject_ids: list[UUID] | None = None
) -> QuerySet[LogEntry]:
    """Log entries, newest first."""
    entries = visible(actor, LogEntry.objects.order_by("-number"))
    if not actor.can(Action.VIEW_GOVERNANCE):
        entries = entries.filter(action__regex=rf"^({'|'.join(SHOWN_TO_AUDITORS)})\.")
    if system_id is not None:
        entries = entries.filter(system_id=system_id)
    if subject_ids is not None:
        entries = entries.filter(subject_id__in=subject_ids)
    return entries
