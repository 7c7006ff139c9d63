from audits.guardrails.models import Judgment
from audits.guardrails.services.searches import start_search
from compliance.jobs.runner import run_due_jobs
from tests.support.policies import capacity, rates, scored_run, write_policy
from tests.support.routes import MEMBERS, Route

WRITERS = {"owner", "governance"}
DECIDERS = WRITERS | {"legal"}
TEAM = MEMBERS - {"viewer"}


def build(world):
    policy = write_policy(world, rates(), capacity())
    search = start_search(actor=world.analyst, run_id=scored_run(world).id)
    run_due_jobs()
    judgment = Judgment.objects.get(policy=policy)
    return {"system": world.system, "policy": policy, "search": search, "judgment": judgment}


def the(name):
    return lambda made: [made[name].id]


ROUTES = {
    "guardrails:system": Route(get=MEMBERS, args=the("system")),
    "guardrails:edit": Route(get=WRITERS, post=WRITERS, args=the("system")),
    "guardrails:release": Route(get=DECIDERS, post=DECIDERS, args=the("system")),
    "guardrails:new_search": Route(get=TEAM, post=TEAM, args=the("system")),
    "guardrails:policy": Route(get=MEMBERS, args=the("policy")),
    "guardrails:yaml": Route(get=MEMBERS, args=the("policy")),
    "guardrails:verdicts": Route(get=MEMBERS, args=the("judgment")),
    "guardrails:search": Route(get=MEMBERS, args=the("search")),
    "guardrails:decide": Route(get=DECIDERS, post=DECIDERS, args=the("search")),
}
