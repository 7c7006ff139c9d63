import pytest
from django.utils import timezone

from audits.guardrails.services.releases import release_version
from compliance.notices.selectors import my_notices
from compliance.services import edit_system
from evenhand.errors import InputError
from tests.support.policies import capacity, gate, rates, release, run_with, write_policy

BREACH, EVEN = 0.3, 0.5


def relabel(world, version):
    edit_system(actor=world.governance, system_id=world.system.id, version=version)


def test_a_version_that_is_within_is_released_once(world):
    write_policy(world, rates(mandatory=True))
    run_with(world, EVEN)

    made = release(world)

    assert (made.version, made.policy.number, made.obstacles) == ("2.1", 1, [])
    with pytest.raises(InputError, match="already"):
        release(world)


@pytest.mark.parametrize(
    ("guardrail", "run", "said"),
    [
        (rates(), {"women": BREACH}, "was breached"),
        (rates(), {"women": EVEN, "of": 10}, "was inconclusive"),
        (rates(groups=("age",)), {"women": EVEN}, "could not be assessed"),
        (rates(), None, "never been judged"),
        (rates(action="notify"), None, "never been judged"),
        (None, {"women": EVEN}, "no policy"),
    ],
)
def test_anything_short_of_a_pass_needs_a_recorded_decision(world, guardrail, run, said):
    if guardrail:
        write_policy(world, guardrail)
    if run:
        run_with(world, **run)

    with pytest.raises(InputError, match="Record why"):
        release(world, " ")
    [obstacle] = release(world, "The old tool is worse.").obstacles

    assert said in obstacle
    assert "by a decision" in my_notices(world.legal)[0].notice.text


@pytest.mark.parametrize("action", ["block", "notify"])
def test_a_mandatory_breach_cannot_be_waived(world, action):
    write_policy(world, rates(mandatory=True, action=action))
    run_with(world, BREACH)

    with pytest.raises(InputError, match="cannot be waived"):
        release(world, "We accept it.", role="owner")


DODGES = {
    "a new version label": lambda world: relabel(world, "2.2"),
    "a new name": lambda world: write_policy(world, rates(mandatory=True, name="Other")),
    "a tiny sample": lambda world: run_with(world, EVEN, of=10, day="2026-04-01"),
    "older data": lambda world: run_with(world, EVEN, day="2025-01-01"),
    "data without the group": lambda world: run_with(
        world, EVEN, day="2026-04-01", other="Non-binary"
    ),
}


@pytest.mark.parametrize("dodge", DODGES)
def test_a_mandatory_breach_outlasts(world, dodge):
    write_policy(world, rates(mandatory=True))
    run_with(world, BREACH)

    DODGES[dodge](world)

    assert gate(world).is_shut


def test_later_data_within_the_limit_lifts_it(world):
    write_policy(world, rates(mandatory=True))
    run_with(world, BREACH)

    run_with(world, EVEN, day="2026-04-01")

    assert release(world).obstacles == []


@pytest.mark.parametrize(
    "edited", [rates("0.5", mandatory=True), rates(), rates(action="notify"), capacity("0.9")]
)
def test_editing_a_mandatory_breach_away_takes_a_second_persons_decision(world, edited):
    write_policy(world, rates(mandatory=True))
    run_with(world, BREACH)
    write_policy(world, edited)
    write_policy(world, edited, capacity("0.95", name="Unrelated"), role="owner")

    with pytest.raises(InputError, match="someone else"):
        release(world, "I changed it.")
    with pytest.raises(InputError, match="Record why"):
        release(world, role="legal")
    made = release(world, "The limit was set in error.", role="legal")

    assert "Acme Governance then eased or removed it, in policy version 2" in made.obstacles[-1]
    assert not any("eased" in text for text in gate(world).sentences)


@pytest.mark.parametrize("policy_first", [True, False])
def test_a_pass_does_not_carry_over_to_a_new_version(world, policy_first):
    if policy_first:
        write_policy(world, rates())
    run_with(world, EVEN)
    relabel(world, "3.0")

    write_policy(world, rates("0.7"))

    assert "never been judged on this version" in gate(world).sentences[0]


def test_a_decision_covers_only_what_its_maker_read(world):
    write_policy(world, rates())
    seen = gate(world).digest
    run_with(world, BREACH)

    with pytest.raises(InputError, match="changed since"):
        release_version(
            actor=world.owner, system_id=world.system.id, version="2.1", seen=seen, decision="Fine."
        )


def test_only_decisions_made_under_a_version_vouch_for_it(world):
    write_policy(world, rates())
    relabel(world, "3.0")

    run_with(world, EVEN, day="2026-03-01")
    assert "never been judged on this version" in gate(world).sentences[0]

    run_with(world, EVEN, day=timezone.localdate())
    assert gate(world).sentences == []


@pytest.mark.parametrize("day", ["2026-03-01", None], ids=["the same days", "no dates"])
def test_data_that_may_not_be_new_lifts_a_mandatory_breach_only_by_a_second_person(world, day):
    write_policy(world, rates(mandatory=True))
    run_with(world, BREACH, day="2026-03-01")

    run_with(world, EVEN, day=day, role="governance")

    with pytest.raises(InputError, match="someone else"):
        release(world, "I ran it again.")
    with pytest.raises(InputError, match="Record why"):
        release(world, role="legal")
    assert "no dates or is no newer" in release(world, "A label was wrong.", "legal").obstacles[0]
    assert gate(world).sentences == []


def test_a_later_run_on_old_data_does_not_hide_the_newest_from_a_new_policy(world):
    run_with(world, BREACH, day="2026-03-01")
    run_with(world, EVEN, day="2025-01-01")

    write_policy(world, rates(mandatory=True))

    assert gate(world).is_shut
