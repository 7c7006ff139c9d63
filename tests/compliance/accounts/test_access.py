from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils import timezone

from compliance.accounts.access import Action, actor_for, organizations_of, require
from compliance.accounts.models import Engagement, Role
from compliance.accounts.selectors import list_engagements, list_members, timeline
from compliance.accounts.services.engagements import end_engagement
from compliance.accounts.services.invitations import accept_with_new_account, invite_member
from compliance.accounts.services.organizations import open_organization
from compliance.selectors import get_system, list_systems
from compliance.services import register_system
from tests.support.accounts import FIRM, PASSWORD, make_user


@pytest.mark.parametrize(
    ("action", "roles"),
    [
        (Action.ATTEST_REPORT, {"auditor"}),
        (Action.APPROVE_REPORT, {"legal"}),
        (Action.SIGN_INTERNAL, {"owner", "governance", "analyst"}),
        (Action.VIEW_ROWS, {"owner", "governance", "analyst", "auditor"}),
        (Action.PUBLISH_REPORT, {"owner", "governance", "legal"}),
        (Action.MANAGE_PEOPLE, {"owner"}),
    ],
)
def test_duties_are_kept_apart(world, action, roles):
    assert {role for role in Role if world.actor(role).can(action, world.system)} == roles


def test_no_role_reaches_into_another_organization(world, foreign):
    for role in Role:
        assert not any(world.actor(role).can(action, foreign.system) for action in Action)


def test_an_auditor_sees_only_the_engaged_system_and_its_entries(world):
    auditor = world.auditor

    assert list(list_systems(auditor)) == [world.system]
    assert {entry.system_id for entry in timeline(auditor)} == {world.system.id}
    assert not list_members(auditor)
    with pytest.raises(Http404):
        get_system(auditor, world.other_system.id)
    with pytest.raises(PermissionDenied, match="upload data"):
        require(auditor, Action.UPLOAD_DATA, world.other_system)


def test_one_auditor_serves_two_clients_kept_apart(world, foreign):
    user = world.users["auditor"]
    foreign.engage(user, foreign.other_system)

    assert list(organizations_of(user)) == [world.org, foreign.org]
    assert list(list_systems(actor_for(user, "acme"))) == [world.system]
    assert list(list_systems(actor_for(user, "globex"))) == [foreign.other_system]


def test_an_engagement_lasts_through_its_last_day_and_no_longer(world):
    Engagement.objects.update(ends_on=timezone.localdate())
    assert world.auditor.firms == {world.system.id: FIRM}

    Engagement.objects.update(ends_on=timezone.localdate() - timedelta(days=1))

    assert not organizations_of(world.users["auditor"])
    with pytest.raises(Http404):
        world.actor("auditor")


def test_ending_an_engagement_shuts_out_a_signed_in_auditor_at_once(world):
    client = world.client("auditor")
    assert client.get(world.url("home")).status_code == 200

    end_engagement(actor=world.governance, engagement_id=list_engagements(world.owner).get().id)

    assert client.get(world.url("home")).status_code == 404


def test_an_audit_firm_hosts_a_client_until_the_clients_owner_joins(db):
    partner = make_user("partner@audit.example")
    partner.opens_organizations = True
    host = open_organization(user=partner, name="Client Co", host_firm=FIRM)
    system = register_system(actor=host, name="Screener", purpose="Screens.")
    host = actor_for(partner, "client-co")
    assert host.can(Action.ATTEST_REPORT, system)
    assert not host.can(Action.APPROVE_REPORT, system)
    assert not list_members(host)

    invited = invite_member(actor=host, email="boss@client.example", role=Role.OWNER)
    owner = accept_with_new_account(token=invited.token, full_name="Boss", password=PASSWORD)
    register_system(actor=owner, name="Private", purpose="Not audited.")

    guest = actor_for(partner, "client-co")
    assert guest.can(Action.ATTEST_REPORT, system)
    assert not guest.can(Action.MANAGE_PEOPLE)
    assert list(list_systems(guest)) == [system]


def test_opening_an_organization_takes_the_operators_leave(world):
    with pytest.raises(PermissionDenied):
        open_organization(user=world.users["owner"], name="Mine")


@pytest.mark.parametrize("name", ["Acme", "株式会社", "x" * 120])
def test_every_name_gets_an_address_of_its_own(world, name):
    operator = make_user("operator@example.com", is_operator=True)

    slugs = {open_organization(user=operator, name=name).org.slug for _ in range(2)}

    assert len(slugs - {"acme"}) == 2
