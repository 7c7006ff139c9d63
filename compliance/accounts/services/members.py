from uuid import UUID

from django.db import transaction
from django.utils import timezone

from compliance.accounts.access import GRANTS, Action, Actor, get_visible, require
from compliance.accounts.log import record
from compliance.accounts.models import Membership, Organization, Role, User
from compliance.accounts.selectors import action_to_invite, list_members, open_invitations
from compliance.accounts.services.independence import refuse_auditor
from compliance.accounts.services.organizations import lock_people
from evenhand.errors import InputError


@transaction.atomic
def admit_member(*, org: Organization, user: User, role: Role) -> Membership:
    """The end of an accepted invitation; the caller has established the right to join."""
    lock_people(org)
    refuse_auditor(org, user.email)
    refuse_second_membership(org, user.email)
    member, _ = Membership.objects.update_or_create(
        org=org, user=user, defaults={"role": role, "ended_at": None}
    )
    if role == Role.OWNER:
        _take_over_from_host(org)
    record(user, "member.joined", member, f"joined in the {role} role", email=user.email)
    return member


def refuse_second_membership(org: Organization, email: str) -> None:
    if Membership.objects.filter(org=org, user__email=email, ended_at=None).exists():
        raise InputError(f"{email} is already a member of {org.name}.")


@transaction.atomic
def change_role(*, actor: Actor, member_id: UUID, role: Role) -> None:
    member = _member_to_change(actor, member_id)
    if member.role == role:
        return
    _keep_an_owner(actor, member)
    before, member.role = member.role, role
    member.save(update_fields=["role"])
    if role == Role.OWNER:
        _take_over_from_host(actor.org)
    _close_invitations(actor.org, member.user_id, keeping=GRANTS[role])
    summary = f"changed the role of {member.user} from {before} to {role}"
    record(actor, "member.role_changed", member, summary)


@transaction.atomic
def remove_member(*, actor: Actor, member_id: UUID) -> Membership:
    member = _member_to_change(actor, member_id)
    _keep_an_owner(actor, member)
    member.ended_at = timezone.now()
    member.save(update_fields=["ended_at"])
    _close_invitations(actor.org, member.user_id)
    record(actor, "member.removed", member, f"removed {member.user}")
    return member


def _member_to_change(actor: Actor, member_id: UUID) -> Membership:
    require(actor, Action.MANAGE_PEOPLE)
    lock_people(actor.org)
    return get_visible(actor, list_members(actor), member_id)


def _keep_an_owner(actor: Actor, leaving: Membership) -> None:
    others = list_members(actor).filter(role=Role.OWNER).exclude(id=leaving.id)
    if leaving.role == Role.OWNER and not others.exists():
        raise InputError(f"{leaving.user} is the only owner. Make someone else an owner first.")


def _take_over_from_host(org: Organization) -> None:
    stored = Organization.objects.filter(id=org.id)
    if host_id := stored.values_list("host", flat=True).get():
        stored.update(host=None)
        _close_invitations(org, host_id)


def _close_invitations(
    org: Organization, inviter_id: UUID, keeping: frozenset[Action] = frozenset()
) -> None:
    """Someone who loses a right must not get it back through a link that they made earlier."""
    lost = [role for role in Role if action_to_invite(role) not in keeping]
    made = open_invitations().filter(org=org, invited_by=inviter_id, role__in=lost)
    made.update(closed_at=timezone.now())
