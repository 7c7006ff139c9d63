import pytest
from django.core.exceptions import PermissionDenied

from audits.cases.models import Case
from audits.guardrails import tasks
from audits.guardrails.models import Judgment, Policy
from audits.guardrails.selectors import list_policies
from audits.guardrails.services.runs import judge_run
from compliance.accounts.selectors import timeline
from compliance.models import Job
from compliance.notices.models import Notice
from compliance.notices.selectors import my_notices
from evenhand.errors import InputError
from tests.support.policies import gate, rates, run_with, write_policy


def test_each_change_is_a_new_version_and_no_change_is_none(world):
    numbers = [write_policy(world, rates(limit)).number for limit in ("0.8", "0.8", "0.9")]

    assert numbers == [1, 1, 2]
    assert Policy.objects.get(number=1).rules.guardrails == (rates("0.8"),)


def test_a_guardrail_needs_a_reason(world):
    with pytest.raises(InputError, match="reason for the limit in “Rates”"):
        write_policy(world, rates(reason=" "))


def test_a_verdict_keeps_the_version_that_it_was_judged_by(world):
    write_policy(world, rates("0.8"))
    run = run_with(world, 0.3)  # a ratio of 0.6
    write_policy(world, rates("0.5"))

    judged = Judgment.objects.filter(run=run).order_by("created_at")
    assert [(one.policy.number, one.details.verdict) for one in judged] == [
        (1, "breached"),
        (2, "within"),
    ]
    assert judged[0].details.guardrails[0].value == pytest.approx(0.6)


@pytest.mark.parametrize(
    ("action", "cases", "blocks"),
    [("notify", 0, False), ("investigate", 1, False), ("block", 1, True)],
)
def test_a_breach_takes_its_action_once(world, action, cases, blocks):
    write_policy(world, rates("0.99", action=action))
    run = run_with(world, 0.42)  # 0.84: the audit itself raises no flag
    notices = Notice.objects.count()

    judge_run(run)
    run_with(world, 0.42, day="2026-04-01")

    assert Case.objects.count() == cases
    assert bool(gate(world).obstacles) == blocks
    assert my_notices(world.governance).exists()
    assert Notice.objects.count() == notices


@pytest.mark.parametrize(("women", "of", "cases"), [(0.3, 2000, 1), (0.3, 10, 0), (0.45, 2000, 0)])
def test_a_significant_flag_opens_an_investigation_with_no_policy(world, women, of, cases):
    run_with(world, women, of=of, role="auditor")

    assert Case.objects.count() == cases


def test_a_flag_that_a_guardrail_already_investigates_opens_no_second_case(world):
    write_policy(world, rates())

    run_with(world, 0.3)

    assert Case.objects.get().origin == "breach"


def test_a_guardrail_that_the_run_cannot_answer_is_no_pass(world):
    write_policy(world, rates(groups=("age",)))

    run_with(world, 0.5)

    assert gate(world).standings[0].verdict == "not_assessable"


def test_easing_a_blocking_guardrail_is_told_to_legal_and_tightening_is_not(world):
    write_policy(world, rates("0.8"))
    write_policy(world, rates("0.9", name="Renamed"))
    assert not my_notices(world.legal).exists()

    write_policy(world, rates("0.9", name="Renamed", groups=("sex",)))

    assert "eases or removes “Renamed”" in my_notices(world.legal).get().notice.text


def test_the_systems_page_shows_a_standing_breach_and_not_just_the_latest_verdict(world):
    write_policy(world, rates())
    run_with(world, 0.3)
    run_with(world, 0.5, of=10, day="2026-04-01")

    page = world.client("viewer").get(world.url("systems:detail", world.system.id)).text

    assert "1 breached" in page


def test_an_auditor_sees_nothing_of_it(world):
    write_policy(world, rates())
    run = run_with(world, 0.3, role="auditor")
    client = world.client("auditor")

    assert "Guardrails" in world.client("viewer").get(world.url("audits:run", run.id)).text
    for url in [("audits:run", run.id), ("systems:detail", run.system_id), ("home",)]:
        assert "guardrail" not in client.get(world.url(*url)).text.lower()
    assert (
        client.get(world.url("job", Job.objects.get(kind="guardrails.judge").id)).status_code == 404
    )
    assert not [one for one in timeline(world.auditor) if "Rates" in one.summary]
    with pytest.raises(PermissionDenied):
        list_policies(world.auditor, world.system.id)


def test_a_failure_to_judge_spares_the_run_and_is_no_pass(world, monkeypatch):
    write_policy(world, rates())
    run_with(world, 0.5)
    monkeypatch.setattr(tasks, "judge_run", lambda run: 1 / 0)

    run = run_with(world, 0.3, day="2026-04-01", role="auditor")

    assert run.succeeded
    assert gate(world).sentences == ["Run 1 of “Annual audit” has not been judged yet."]
