"""Single-use links, handed over by the inviter: no mail server is needed.

Nothing proves that an account's holder owns its address. So a link never signs anyone in to an
existing account, and no account gains access to an organization without one of its links.
"""

import secrets
from dataclasses import dataclass
from datetime import date, timedelta
from uuid import UUID

from django.db import transaction
from django.http import Http404
from django.utils import timezone

from compliance.accounts.access import Action, Actor, actor_for, get_visible, require
from compliance.accounts.log import record
from compliance.accounts.models import Engagement, Invitation, Role, User
from compliance.accounts.selectors import (
    action_to_invite,
    find_invitation,
    open_invitations,
    token_digest,
)
from compliance.accounts.services.engagements import check_last_day, start_engagement
from compliance.accounts.services.independence import refuse_auditor, refuse_insider
from compliance.accounts.services.members import admit_member, refuse_second_membership
from compliance.models import AISystem
from evenhand.errors import InputError

LIFETIME = timedelta(days=7)
NO_LONGER_OPEN = "This invitation was used, was canceled or has expired. Ask for a new link."


@dataclass(frozen=True)
class Invited:
    invitation: Invitation
    token: str  # known only now: the database keeps its hash


@transaction.atomic
def invite_member(*, actor: Actor, email: str, role: Role) -> Invited:
    require(actor, Action.MANAGE_PEOPLE)
    email = email.lower()
    refuse_auditor(actor.org, email)
    refuse_second_membership(actor.org, email)
    return _issue(actor, Invitation(email=email, role=role), f"to join in the {role} role")


@transaction.atomic
def engage_auditor(
    *, actor: Actor, system_id: UUID, email: str, firm: str, ends_on: date
) -> Engagement | Invited:
    """Engage at once an auditor who works here now; anyone else gets an invitation."""
    system = get_visible(actor, AISystem.objects.all(), system_id)
    require(actor, Action.ENGAGE_AUDITOR, system)
    email = email.lower()
    refuse_insider(actor.org, email)
    check_last_day(ends_on)
    known = Engagement.objects.current().filter(org=actor.org, auditor__email=email).first()
    if known:
        return start_engagement(
            by=actor.user, system=system, auditor=known.auditor, firm=firm, ends_on=ends_on
        )
    offer = Invitation(email=email, role=Role.AUDITOR, system=system, firm=firm, ends_on=ends_on)
    return _issue(actor, offer, f"of {firm} to audit {system}")


@transaction.atomic
def cancel_invitation(*, actor: Actor, invitation_id: UUID) -> None:
    invitation = get_visible(actor, Invitation.objects.all(), invitation_id)
    require(actor, action_to_invite(invitation.role), invitation)
    if _close(invitation):
        summary = f"canceled the invitation to {invitation.email}"
        record(actor, "invitation.canceled", invitation, summary)


@transaction.atomic
def accept_invitation(*, token: str, user: User) -> Actor:
    invitation = find_invitation(token)
    if invitation is None or not _inviter_still_may(invitation) or not _close(invitation):
        raise InputError(NO_LONGER_OPEN)
    if user.email != invitation.email:
        raise InputError(f"This invitation is for {invitation.email}. Sign in with that address.")
    if invitation.system and invitation.ends_on:
        start_engagement(
            by=invitation.invited_by,
            system=invitation.system,
            auditor=user,
            firm=invitation.firm,
            ends_on=invitation.ends_on,
        )
        record(user, "invitation.accepted", invitation, f"agreed to audit {invitation.system}")
    else:
        admit_member(org=invitation.org, user=user, role=Role(invitation.role))
    return actor_for(user, invitation.org.slug)


@transaction.atomic
def accept_with_new_account(*, token: str, full_name: str, password: str) -> Actor:
    invitation = find_invitation(token)
    if invitation is None:
        raise InputError(NO_LONGER_OPEN)
    if User.objects.filter(email=invitation.email).exists():
        raise InputError(f"{invitation.email} already has an account. Sign in to accept.")
    user = User.objects.create_user(invitation.email, full_name, password)
    return accept_invitation(token=token, user=user)


def _issue(actor: Actor, invitation: Invitation, purpose: str) -> Invited:
    now, token = timezone.now(), secrets.token_urlsafe(32)
    earlier = open_invitations().filter(
        org=actor.org, email=invitation.email, system=invitation.system
    )
    earlier.update(closed_at=now)
    invitation.org, invitation.invited_by = actor.org, actor.user
    invitation.token_sha256, invitation.expires_at = token_digest(token), now + LIFETIME
    invitation.save()
    record(actor, "invitation.made", invitation, f"invited {invitation.email} {purpose}")
    return Invited(invitation, token)


def _close(invitation: Invitation) -> bool:
    return bool(open_invitations().filter(id=invitation.id).update(closed_at=timezone.now()))


def _inviter_still_may(invitation: Invitation) -> bool:
    """Covers a switched-off account, and a link made just as its maker was being removed."""
    try:
        inviter = actor_for(invitation.invited_by, invitation.org.slug)
    except Http404:
        return False
    return inviter.can(action_to_invite(invitation.role))
