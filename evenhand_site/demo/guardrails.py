"""A policy for each system: one inconclusive, one released, and one whose guardrails conflict."""

from collections.abc import Mapping

from audits.guardrails.gate import gate_of
from audits.guardrails.services.policies import save_policy
from audits.guardrails.services.releases import release_version
from audits.guardrails.services.searches import start_search
from audits.selectors import succeeded_runs
from compliance.accounts.models import Role
from compliance.jobs.runner import run_due_jobs
from compliance.models import AISystem
from evenhand.guardrails.policy import Guardrail, Policy
from evenhand_site.demo.cast import Cast

FOUR_FIFTHS = "Four-fifths is the usual screening benchmark for adverse impact."
BY_SEX = Guardrail(
    name="Selection rates by sex",
    metric="selection_rate",
    ratio_at_least="0.8",
    groups=("sex",),
    reason=FOUR_FIFTHS,
    mandatory=True,
    action="block",
)
BY_RACE = Guardrail(
    name="Selection rates by race/ethnicity",
    metric="selection_rate",
    ratio_at_least="0.8",
    groups=("race",),
    reason=FOUR_FIFTHS,
    action="block",
)
CAPACITY = Guardrail(
    name="Interviews stay within capacity",
    metric="selection_rate",
    at_most="0.3",
    groups=("sex",),
    reason="Store managers can interview about three applicants in ten.",
)
FLOOR = Guardrail(
    name="Enough people advance",
    metric="selection_rate",
    at_least="0.15",
    groups=("sex",),
    reason="Equal rates are of no use if the tool turns nearly everyone away.",
    action="block",
)
POLICIES = {
    "screener": Policy(name="Screening", guardrails=(BY_SEX, BY_RACE)),
    "assessment": Policy(name="Testing", guardrails=(FLOOR,)),
    "ranker": Policy(name="Interviews", guardrails=(BY_SEX, CAPACITY, FLOOR)),
}


def add_guardrails(cast: Cast, systems: Mapping[str, AISystem]) -> None:
    lead = cast.actor(Role.GOVERNANCE)
    for name, rules in POLICIES.items():
        save_policy(actor=lead, system_id=systems[name].id, rules=rules)

    assessment = systems["assessment"]
    seen = gate_of(lead, assessment).digest
    release_version(actor=lead, system_id=assessment.id, version=assessment.version, seen=seen)

    run = succeeded_runs(lead).filter(system=systems["ranker"])[0]
    start_search(actor=cast.actor(Role.ANALYST), run_id=run.id)
    run_due_jobs()
