import pytest

from audits.guardrails.selectors import get_search, undecided_conflicts
from audits.guardrails.services.searches import decide_conflict, start_search
from compliance.jobs.runner import run_due_jobs
from compliance.notices.selectors import my_notices
from compliance.selectors import latest_job
from evenhand.errors import InputError
from evenhand.guardrails.feasibility.findings import Hold
from tests.support.policies import capacity, gate, rates, run_with, scored_run, write_policy


def searched(world, *guardrails, hold=None):
    write_policy(world, *guardrails)
    search = start_search(actor=world.analyst, run_id=scored_run(world).id, hold=hold)
    run_due_jobs()
    return get_search(world.analyst, search.id)


def decide(world, search, choice, *gives_up):
    return decide_conflict(
        actor=world.legal, search_id=search.id, choice=choice, gives_up=gives_up, reason="Weighed."
    )


def test_it_finds_the_one_cutoff_that_meets_everything(world):
    search = searched(world, rates(), capacity("0.6"))

    assert (search.result.passing.lowest, search.result.passing.highest) == (2, 2)
    assert start_search(actor=world.legal, run_id=search.run_id) == search
    job = latest_job(world.analyst, search)
    assert world.client("auditor").get(world.url("job", job.id)).status_code == 404
    with pytest.raises(InputError, match="Only a conflict"):
        decide(world, search, "withhold")


def test_a_conflict_escalates_and_no_trade_off_gives_up_what_is_mandatory(world):
    search = searched(world, rates(mandatory=True), capacity())

    assert "needs a decision" in my_notices(world.legal).get().notice.text
    assert list(undecided_conflicts(world.legal)) == [search]
    for given_up in [("Rates",), ("Rates", "Capacity"), ()]:
        with pytest.raises(InputError, match="mandatory guardrail cannot"):
            decide(world, search, "accept", *given_up)
    assert decide(world, search, "accept", "Capacity").gives_up == ["Capacity"]
    assert not undecided_conflicts(world.legal)
    with pytest.raises(InputError, match="already decided"):
        decide(world, search, "withhold")


def test_an_open_conflict_and_a_decision_to_withhold_both_stand_at_the_gate(world):
    search = searched(world, rates(action="notify"), capacity())
    assert "has not been decided" in gate(world).sentences[0]

    decide(world, search, "withhold")

    assert "Acme Legal decided to withhold deployment" in gate(world).sentences[0]


def test_a_conflict_under_a_replaced_policy_cannot_be_decided(world):
    search = searched(world, rates(), capacity())
    write_policy(world, rates(mandatory=True), capacity())

    assert not undecided_conflicts(world.legal)
    with pytest.raises(InputError, match="policy has changed"):
        decide(world, search, "accept", "Rates")


def test_a_search_by_group_is_labeled_and_never_leads_to_a_decision(world):
    search = searched(world, rates(), capacity(), hold=Hold(category="Male", cutoff=3))

    page = world.client("owner").get(world.url("guardrails:search", search.id)).text

    assert search.feasible is False
    assert "not a remedy" in page
    assert "Record a decision" not in page
    with pytest.raises(InputError, match="common cutoff"):
        decide(world, search, "accept", "Capacity")


def test_a_search_that_cannot_run_says_why(world):
    search = searched(world, rates(), hold=Hold(category="Nobody", cutoff=3))

    page = world.client("analyst").get(world.url("guardrails:search", search.id)).text

    assert "There is no category “Nobody” to hold" in page
    with pytest.raises(InputError, match="score column"):
        start_search(actor=world.analyst, run_id=run_with(world, 0.5).id)
