from datetime import timedelta

import pytest
from django.http import Http404
from django.utils import timezone

from compliance.accounts.models import Engagement, Invitation, LogEntry, Role, User
from compliance.accounts.selectors import list_engagements, list_invitations, list_members
from compliance.accounts.services.invitations import (
    accept_invitation,
    accept_with_new_account,
    cancel_invitation,
    engage_auditor,
    invite_member,
)
from compliance.accounts.services.members import change_role, remove_member
from evenhand.errors import InputError
from tests.support.accounts import FIRM, PASSWORD, make_user, next_month
from tests.support.races import race


def invite(world, email="new@acme.example", role=Role.LEGAL):
    return invite_member(actor=world.owner, email=email, role=role)


def engage(world, email, **changes):
    terms = {"system_id": world.other_system.id, "firm": FIRM, "ends_on": next_month()} | changes
    return engage_auditor(actor=world.governance, email=email, **terms)


def join(invited):
    return accept_with_new_account(token=invited.token, full_name="New", password=PASSWORD)


def member_id(world, role):
    return list_members(world.legal).get(user=world.users[role]).id


def test_an_invitation_works_once_and_its_token_is_stored_nowhere(world):
    invited = invite(world, "New@Acme.example")

    actor = join(invited)

    assert (actor.user.email, actor.role) == ("new@acme.example", Role.LEGAL)
    assert invited.token not in str([*Invitation.objects.values(), *LogEntry.objects.values()])
    with pytest.raises(InputError, match="was used"):
        accept_invitation(token=invited.token, user=actor.user)


def expire(world, invited):
    Invitation.objects.update(expires_at=timezone.now())


def cancel(world, invited):
    cancel_invitation(actor=world.owner, invitation_id=invited.invitation.id)


def replace(world, invited):
    invite(world, role=Role.VIEWER)


def demote_inviter(world, invited):
    change_role(actor=world.owner, member_id=member_id(world, "viewer"), role=Role.OWNER)
    change_role(actor=world.viewer, member_id=member_id(world, "owner"), role=Role.GOVERNANCE)
    assert not list_invitations(world.viewer)


def switch_off_inviter(world, invited):
    User.objects.filter(id=world.users["owner"].id).update(is_active=False)


@pytest.mark.parametrize("spoil", [expire, cancel, replace, demote_inviter, switch_off_inviter])
def test_a_spoiled_invitation_makes_no_account(world, spoil):
    invited = invite(world)

    spoil(world, invited)

    with pytest.raises(InputError, match="Ask for a new link"):
        join(invited)
    assert not User.objects.filter(email="new@acme.example").exists()


def test_an_inviter_cannot_take_over_an_existing_account(world, foreign):
    victim = foreign.users["legal"]
    invited = invite(world, victim.email)

    with pytest.raises(InputError, match="already has an account"):
        join(invited)
    with pytest.raises(InputError, match="Sign in with that address"):
        accept_invitation(token=invited.token, user=world.users["viewer"])

    assert accept_invitation(token=invited.token, user=victim).org == world.org


def test_an_auditor_from_elsewhere_gets_access_only_by_accepting(world, foreign):
    auditor = foreign.users["auditor"]

    invited = engage(world, auditor.email)

    assert not list_engagements(world.owner).filter(auditor=auditor)
    actor = accept_invitation(token=invited.token, user=auditor)
    assert actor.firms == {world.other_system.id: FIRM}


def test_an_auditor_who_works_here_is_engaged_or_renewed_at_once(world):
    later = next_month() + timedelta(days=100)

    engage(world, "auditor@acme.example")
    engage(world, "auditor@acme.example", ends_on=later)

    assert list_engagements(world.owner).get(system=world.other_system).ends_on == later


def test_a_renewal_cannot_lock_an_auditor_out_of_their_firms_work(world):
    firm = world.auditor.firms[world.system.id]
    terms = {"system_id": world.system.id, "email": "auditor@acme.example", "ends_on": next_month()}

    assert engage_auditor(actor=world.owner, firm=f"{firm.upper()}.", **terms).firm == firm
    with pytest.raises(InputError, match="give the same firm"):
        engage_auditor(actor=world.owner, firm="Another Firm", **terms)


@pytest.mark.parametrize(("days", "message"), [(-1, "has passed"), (4 * 365, "three years")])
def test_an_engagement_needs_a_sensible_last_day(world, days, message):
    with pytest.raises(InputError, match=message):
        engage(world, "a@audit.example", ends_on=timezone.localdate() + timedelta(days=days))


def test_a_member_cannot_be_the_auditor_even_after_leaving(world):
    with pytest.raises(InputError, match="is a member"):
        engage(world, "ANALYST@acme.example")

    remove_member(actor=world.owner, member_id=member_id(world, "analyst"))

    with pytest.raises(Http404):
        world.actor("analyst")
    with pytest.raises(InputError, match="was a member"):
        engage(world, "analyst@acme.example")


def test_an_engaged_auditor_cannot_be_made_a_member(world):
    with pytest.raises(InputError, match="independent auditor"):
        invite(world, "auditor@acme.example")


def test_a_removed_member_can_be_invited_back(world):
    remove_member(actor=world.owner, member_id=member_id(world, "analyst"))

    invited = invite(world, "analyst@acme.example", Role.VIEWER)

    assert accept_invitation(token=invited.token, user=world.users["analyst"]).role == Role.VIEWER


def test_the_last_owner_stays(world):
    owner = member_id(world, "owner")

    with pytest.raises(InputError, match="only owner"):
        remove_member(actor=world.owner, member_id=owner)
    with pytest.raises(InputError, match="only owner"):
        change_role(actor=world.owner, member_id=owner, role=Role.VIEWER)


@pytest.mark.django_db(transaction=True)
def test_two_invitations_accepted_at_once_cannot_put_one_person_on_both_sides(world):
    user = make_user("both@example.com")
    tokens = [invite(world, user.email).token, engage(world, user.email).token]

    outcomes = race(lambda token: accept_invitation(token=token, user=user), tokens)

    assert sum(isinstance(outcome, InputError) for outcome in outcomes) == 1
    sides = [list_members(world.owner).filter(user=user), Engagement.objects.filter(auditor=user)]
    assert sum(side.count() for side in sides) == 1
