"""Policies and runs whose verdicts can be seen by eye."""

from msgspec.structs import replace

from audits.guardrails.gate import gate_of
from audits.guardrails.selectors import current_policy
from audits.guardrails.services.policies import save_policy
from audits.guardrails.services.releases import release_version
from evenhand.guardrails.policy import Guardrail, Policy
from evenhand.spec import Spec
from tests.support.audits import finished_run

DECISIONS = Spec(
    sex="Gender",
    outcome="Decision",
    favorable=("Advanced",),
    unfavorable=("Rejected",),
    count="People",
    date_column="Applied",
)
SCORES = Spec(sex="Gender", score="Score", count="People")


def rates(limit="0.8", **changes):
    fields = {"name": "Rates", "reason": "The usual benchmark.", "action": "block", **changes}
    return Guardrail(metric="selection_rate", ratio_at_least=limit, **fields)


def capacity(limit="0.35", **changes):
    fields = {"name": "Capacity", "reason": "Few interviewers.", **changes}
    return Guardrail(metric="selection_rate", at_most=limit, **fields)


def write_policy(world, *guardrails, role="governance"):
    current = current_policy(world.system.id)
    return save_policy(
        actor=world.actor(role),
        system_id=world.system.id,
        rules=Policy(guardrails=guardrails),
        reason="Reviewed." if current else "",
        based_on=current.number if current else 0,
    )


def run_with(world, women, *, of=2000, day="2026-03-01", role="analyst", other="Female"):
    """Half of the men advance, and this share of the women."""
    rows = ["Gender,Decision,People,Applied"]
    for sex, advanced in (("Male", of // 2), (other, round(of * women))):
        rows += [f"{sex},Advanced,{advanced},{day}", f"{sex},Rejected,{of - advanced},{day}"]
    spec = DECISIONS if day else replace(DECISIONS, date_column=None)
    return finished_run(world.actor(role), world.system, "\n".join(rows).encode(), spec)


def scored_run(world):
    """Cutoffs of 1, 2 and 3 select 100%, 60% and 30% of men, and 100%, 50% and 10% of women."""
    people = {"Male": (400, 300, 300), "Female": (500, 400, 100)}
    rows = [f"{sex},{n + 1},{count}" for sex in people for n, count in enumerate(people[sex])]
    data = "\n".join(["Gender,Score,People", *rows]).encode()
    return finished_run(world.analyst, world.system, data, SCORES)


def gate(world):
    world.system.refresh_from_db()
    return gate_of(world.governance, world.system)


def release(world, decision="", role="governance"):
    seen = gate(world).digest
    return release_version(
        actor=world.actor(role),
        system_id=world.system.id,
        version=world.system.version,
        seen=seen,
        decision=decision,
    )
