"""The demo's organization and its people. Each name says that it is made up."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from compliance.accounts.access import Actor, actor_for
from compliance.accounts.models import MEMBER_ROLES, Organization, Role, User
from compliance.accounts.services.engagements import start_engagement
from compliance.accounts.services.members import admit_member
from compliance.accounts.services.organizations import open_organization
from compliance.models import AISystem

ORGANIZATION = "Example Stores (made up)"
FIRM = "Example Assurance (made up)"


@dataclass(frozen=True)
class Cast:
    org: Organization
    users: dict[str, User]

    def actor(self, role: str) -> Actor:
        return actor_for(self.users[role], self.org.slug)

    def engage_auditor(self, system: AISystem) -> None:
        start_engagement(
            by=self.users[Role.GOVERNANCE],
            system=system,
            auditor=self.users[Role.AUDITOR],
            firm=FIRM,
            ends_on=timezone.localdate() + timedelta(days=365),
        )


def email_of(role: str) -> str:
    return f"{role}@example.com"


def new_passwords() -> dict[str, str]:
    return {role: "-".join(secrets.token_hex(2) for _ in range(4)) for role in Role.values}


def assemble_cast(passwords: dict[str, str]) -> Cast:
    users = {
        role: User.objects.create_user(
            email_of(role), f"Demo {role.title()}", password, is_operator=role == Role.OWNER
        )
        for role, password in passwords.items()
    }
    org = open_organization(user=users[Role.OWNER], name=ORGANIZATION).org
    for role, _ in MEMBER_ROLES:
        if role != Role.OWNER:
            admit_member(org=org, user=users[role], role=Role(role))
    return Cast(org, users)
