"""The one place that decides who may see and do what."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from compliance.accounts.models import (
    Engagement,
    Membership,
    Organization,
    Role,
    TenantModel,
    User,
)

Row = TypeVar("Row", bound=TenantModel)


class Action(StrEnum):
    """Each value completes the sentence "Your role does not let you ..."."""

    MANAGE_PEOPLE = "invite or remove members"
    ENGAGE_AUDITOR = "engage an auditor or end an engagement"
    EDIT_SYSTEMS = "register or edit systems"
    VERIFY_LOG = "verify the whole activity log"
    UPLOAD_DATA = "upload data"
    VIEW_ROWS = "see applicant rows"
    RUN_AUDIT = "map data or run an audit"
    VIEW_RESULTS = "view results"
    DRAFT_REPORT = "draft a report"
    ATTEST_REPORT = "attest as an independent auditor"
    SIGN_INTERNAL = "sign an internal assessment"
    APPROVE_REPORT = "approve or refuse a report"
    COMMENT = "comment"
    WITHDRAW_REPORT = "withdraw a report"
    PUBLISH_REPORT = "publish a summary"
    DOWNLOAD_EXPORTS = "download reports and exports"
    VIEW_GOVERNANCE = "see the organization’s duties, monitoring and investigations"
    EDIT_GUARDRAILS = "change guardrails"
    MONITOR = "set up monitors or send them batches"
    WORK_CASES = "work on investigations"
    DECIDE = "record a decision or accept a risk"
    KEEP_COUNSEL_NOTES = "keep counsel’s notes"
    MANAGE_WEBHOOKS = "manage webhooks"
    TRACK_DUTIES = "answer for a system’s duties and documents"
    DECIDE_LAW = "sign off on a question of law"


_READ = frozenset({Action.VIEW_RESULTS, Action.DOWNLOAD_EXPORTS})
_PREPARE = _READ | {
    Action.UPLOAD_DATA,
    Action.VIEW_ROWS,
    Action.RUN_AUDIT,
    Action.DRAFT_REPORT,
    Action.COMMENT,
    Action.WITHDRAW_REPORT,
}
# An auditor has none of this: running the client's controls would cost them their independence.
_MEMBER = _READ | {Action.VERIFY_LOG, Action.VIEW_GOVERNANCE}
_TEAM = _MEMBER | {Action.COMMENT, Action.WORK_CASES, Action.TRACK_DUTIES}
_ANALYZE = _PREPARE | _TEAM | {Action.SIGN_INTERNAL, Action.MONITOR}
_GOVERN = _ANALYZE | {
    Action.EDIT_SYSTEMS,
    Action.ENGAGE_AUDITOR,
    Action.PUBLISH_REPORT,
    Action.EDIT_GUARDRAILS,
    Action.DECIDE,
    Action.MANAGE_WEBHOOKS,
}
_COUNSEL = _TEAM | {
    Action.APPROVE_REPORT,
    Action.PUBLISH_REPORT,
    Action.DECIDE,
    Action.DECIDE_LAW,
    Action.KEEP_COUNSEL_NOTES,
}

GRANTS: dict[Role, frozenset[Action]] = {
    Role.OWNER: _GOVERN | {Action.MANAGE_PEOPLE},
    Role.GOVERNANCE: _GOVERN,
    Role.ANALYST: _ANALYZE,
    Role.LEGAL: _COUNSEL,
    Role.VIEWER: _MEMBER,
    Role.AUDITOR: _PREPARE | {Action.ATTEST_REPORT},
}
# What an auditor who opened the organization may also do, until the client's owner joins.
HOST_GRANTS = frozenset(
    {Action.MANAGE_PEOPLE, Action.ENGAGE_AUDITOR, Action.EDIT_SYSTEMS, Action.VERIFY_LOG}
)


@dataclass(frozen=True)
class Actor:
    """One person inside one organization, for the length of one request."""

    user: User
    org: Organization
    role: Role
    # For an auditor: the id of each engaged system, and the firm they act for there.
    firms: dict[UUID, str] = field(default_factory=dict)

    @property
    def user_id(self) -> UUID:
        return self.user.id

    @property
    def is_auditor(self) -> bool:
        return self.role == Role.AUDITOR

    @property
    def is_host(self) -> bool:
        return self.org.host_id == self.user.id

    def can(self, action: Action, row: TenantModel | None = None) -> bool:
        if row is not None and row.org_id != self.org.id:
            return False
        if self.is_host and action in HOST_GRANTS:
            return True
        if self.is_auditor and row is not None and row.owning_system_id not in self.firms:
            return False
        return action in GRANTS[self.role]


def actor_for(user: User, slug: str) -> Actor:
    """To an outsider, an organization does not exist. Operators are outsiders too."""
    if user.is_active:
        memberships = Membership.objects.select_related("org")
        if member := memberships.filter(org__slug=slug, user=user, ended_at=None).first():
            return Actor(user, member.org, Role(member.role))
        if org := Organization.objects.filter(slug=slug).first():
            engagements = Engagement.objects.current().filter(org=org, auditor=user)
            firms = dict(engagements.values_list("system_id", "firm"))
            if firms or org.host_id == user.id:
                return Actor(user, org, Role.AUDITOR, firms)
    raise Http404


def organizations_of(user: User) -> QuerySet[Organization]:
    return Organization.objects.filter(
        Q(id__in=Membership.objects.filter(user=user, ended_at=None).values("org"))
        | Q(id__in=Engagement.objects.current().filter(auditor=user).values("org"))
        | Q(host=user)
    ).order_by("name")


def may_open_organizations(user: User) -> bool:
    return user.is_operator or user.opens_organizations


def visible(actor: Actor, rows: QuerySet[Row]) -> QuerySet[Row]:
    """Narrow any query to what the actor may see. Every selector starts here."""
    rows = rows.filter(org=actor.org)
    if not actor.is_auditor or actor.is_host:
        return rows
    lookup = rows.model.SYSTEM_LOOKUP
    return rows.filter(**{f"{lookup}__in": list(actor.firms)}) if lookup else rows.none()


def get_visible(actor: Actor, rows: QuerySet[Row], row_id: UUID) -> Row:
    """The row, or a 404 that does not reveal whether it exists."""
    return get_object_or_404(visible(actor, rows), id=row_id)


def require(actor: Actor, action: Action, row: TenantModel | None = None) -> None:
    """Every service calls this before it writes."""
    if not actor.can(action, row):
        raise PermissionDenied(f"Your role here does not let you {action}.")
