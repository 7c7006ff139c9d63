from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from audits.cases.models import Case, CaseState
from audits.cases.services import casework, decisions
from audits.cases.services.flags import retest_case
from compliance.accounts.log import verify_chain
from compliance.flow import IllegalTransition
from evenhand.errors import InputError
from tests.support.accounts import build_world, next_month
from tests.support.audits import finished_run
from tests.support.cases import accepted, breach, diagnosed, proposed, remedied, state_of, within
from tests.support.races import race

TODAY = timezone.localdate()
# Written out by hand, so that a change to the transition table must be made twice.
LEGAL = {
    "open": {"cause", "dismiss"},
    "diagnosed": {"cause", "remedy", "propose", "dismiss"},
    "awaiting_retest": {"cause", "remedy", "propose", "dismiss", "retest"},
    "awaiting_acceptance": {"accept", "decline"},
    "resolved": {"reopen"},
    "accepted": {"reopen"},
    "dismissed": {"reopen"},
}


def dismissed(world, case):
    return decisions.dismiss_case(actor=world.governance, case_id=case.id, reason="A test file.")


def resolved(world, case):
    remedied(world, case)
    return within(world.system)


def accept(actor, case):
    seen = case.proposal_digest
    return decisions.accept_risk(actor=actor, case_id=case.id, seen_proposal=seen, reason="Yes.")


REACH = {
    "open": lambda world, case: case,
    "diagnosed": diagnosed,
    "awaiting_retest": remedied,
    "awaiting_acceptance": proposed,
    "resolved": resolved,
    "accepted": accepted,
    "dismissed": dismissed,
}


@pytest.mark.parametrize("state", CaseState.values)
def test_every_step_is_taken_only_from_its_own_states(world, state):
    case = REACH[state](world, breach(world.system))
    run = finished_run(world.analyst, world.system)
    steps = {
        "cause": (decisions.record_cause, {"cause": "model", "note": "A proxy."}),
        "remedy": (decisions.record_remedy, {"remedy": "Dropped it.", "applied_on": TODAY}),
        "retest": (retest_case, {"run_id": run.id}),
        "propose": (decisions.propose_acceptance, {"reason": "Valid.", "until": next_month()}),
        "accept": (
            decisions.accept_risk,
            {"reason": "Yes.", "seen_proposal": case.proposal_digest},
        ),
        "decline": (decisions.decline_proposal, {"reason": "No."}),
        "dismiss": (decisions.dismiss_case, {"reason": "Miscoded."}),
        "reopen": (decisions.reopen_case, {"reason": "A complaint."}),
    }
    assert state_of(case) == state

    refused = set()
    for name, (service, arguments) in steps.items():
        with transaction.atomic():
            try:
                service(actor=world.owner, case_id=case.id, **arguments)
            except IllegalTransition:
                refused.add(name)
            except InputError:
                assert name == "retest"  # a guardrail's case is retested by its guardrail
            transaction.set_rollback(True)

    assert refused == steps.keys() - LEGAL[state]
    assert bool(within(world.system)) == ("retest" in LEGAL[state])
    assert verify_chain(world.org).fault is None


def test_a_risk_needs_a_second_person_who_may_decide(world):
    case = proposed(world, breach(world.system))

    with pytest.raises(InputError, match="second person"):
        accept(world.governance, case)
    with pytest.raises(PermissionDenied):
        accept(world.analyst, case)

    assert accept(world.owner, case).state == "accepted"


def test_an_acceptance_is_of_the_proposal_that_was_read(world):
    read = proposed(world, breach(world.system))
    decisions.decline_proposal(actor=world.governance, case_id=read.id, reason="Too short.")
    until = TODAY + timedelta(days=300)
    decisions.propose_acceptance(
        actor=world.governance, case_id=read.id, reason=read.proposal, until=until
    )

    with pytest.raises(InputError, match="not the proposal that you read"):
        accept(world.legal, read)


@pytest.mark.parametrize("days", [0, 367])
def test_an_acceptance_ends_within_a_year(world, days):
    case, until = diagnosed(world, breach(world.system)), TODAY + timedelta(days)

    with pytest.raises(InputError, match="within a year"):
        decisions.propose_acceptance(actor=world.owner, case_id=case.id, reason="So.", until=until)


def test_a_mandatory_breach_is_never_accepted_and_dismissed_only_if_mismeasured(world):
    case = breach(world.system, mandatory=True)

    for waive in (proposed, dismissed):
        with pytest.raises(InputError, match="mandatory"):
            waive(world, case)

    assert dismissed(world, diagnosed(world, case, "data_quality")).state == "dismissed"


def test_a_dismissal_needs_a_reason_and_a_remedy_cannot_be_in_the_future(world):
    case = breach(world.system)

    with pytest.raises(InputError, match="Write the reason"):
        decisions.dismiss_case(actor=world.owner, case_id=case.id, reason=" \n")
    with pytest.raises(InputError, match="once it has taken effect"):
        remedied(world, case, next_month())


def test_an_owner_is_a_member_who_may_work_on_cases(world, foreign):
    case = breach(world.system)
    terms = {"actor": world.owner, "case_id": case.id, "due_on": TODAY, "severity": 1}

    for outsider in (world.viewer, world.auditor, foreign.analyst):
        with pytest.raises(InputError, match="must be a member"):
            casework.assign_case(owner_id=outsider.user_id, **terms)

    assert casework.assign_case(owner_id=world.legal.user_id, **terms).owner == world.legal.user


@pytest.mark.django_db(transaction=True)
def test_of_a_racing_acceptance_and_refusal_one_stands():
    world = build_world("acme")
    case, legal, owner = proposed(world, breach(world.system)), world.legal, world.owner
    calls = [
        lambda: accept(legal, case),
        lambda: decisions.decline_proposal(actor=owner, case_id=case.id, reason="No."),
    ]

    outcomes = race(lambda call: call(), calls)

    assert {type(outcome) for outcome in outcomes} == {Case, IllegalTransition}
    assert case.events.filter(kind__in=["accepted", "declined"]).count() == 1
