"""An organization with one person in every role, and one system that its auditor is engaged on."""

from dataclasses import dataclass, field
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from compliance.accounts.access import actor_for
from compliance.accounts.models import MEMBER_ROLES, Organization, Role, User
from compliance.accounts.services.engagements import start_engagement
from compliance.accounts.services.members import admit_member
from compliance.models import AISystem
from compliance.services import register_system

PASSWORD = "a long test password"
FIRM = "Example Audit LLP"


def next_month():
    return timezone.localdate() + timedelta(days=30)


def make_user(email, full_name="Pat Example", **options):
    return User.objects.create_user(email, full_name, PASSWORD, **options)


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


@dataclass
class World:
    """`world.legal`, and likewise each role, is a fresh Actor."""

    org: Organization
    users: dict[str, User] = field(default_factory=dict)
    system: AISystem | None = None
    other_system: AISystem | None = None  # the auditor is not engaged on this one

    def __getattr__(self, role):
        if role not in Role.values:
            raise AttributeError(role)
        return self.actor(role)

    def actor(self, role):
        return actor_for(self.users[role], self.org.slug)

    def client(self, role):
        return client_of(self.users[role])

    def url(self, name, *arguments):
        return reverse(name, args=[self.org.slug, *arguments])

    def engage(self, user, system):
        return start_engagement(
            by=self.users["governance"],
            system=system,
            auditor=user,
            firm=FIRM,
            ends_on=next_month(),
        )


def build_world(slug):
    world = World(Organization.objects.create(name=f"{slug.title()} Inc.", slug=slug))
    for role in Role.values:
        world.users[role] = make_user(f"{role}@{slug}.example", f"{slug.title()} {role.title()}")
    for role, _ in MEMBER_ROLES:
        admit_member(org=world.org, user=world.users[role], role=Role(role))
    world.system = register_system(
        actor=world.governance,
        name="Resume Ranker",
        vendor="Example Vendor",
        version="2.1",
        purpose="Ranks applicants for an interview.",
    )
    world.other_system = register_system(
        actor=world.governance, name="Shift Planner", purpose="Assigns shifts."
    )
    world.engage(world.users["auditor"], world.system)
    return world


@pytest.fixture
def world(db):
    return build_world("acme")


@pytest.fixture
def foreign(db):
    return build_world("globex")
