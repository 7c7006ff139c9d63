"""Cases made through the services, from counts whose verdicts can be seen by eye."""

from itertools import count

from django.utils import timezone

from audits.cases.services import decisions
from audits.cases.services.signals import report_breach, report_within
from audits.cases.services.studies import start_comparison
from audits.cases.sources import Source
from compliance.jobs.runner import run_due_jobs
from evenhand.guardrails.judge import judge
from evenhand.remedies.settings import Inputs, Plan
from evenhand.spec import Spec
from tests.support.accounts import next_month
from tests.support.audits import finished_run
from tests.support.guardrails import policy_of, tallied
from tests.support.remedies import FEATURES, planted

# Against men's 50%: a ratio of 0.6, and a ratio of 1.
GAP = {"Men": (500, 1000), "Women": (300, 1000)}
EVEN = {"Men": (500, 1000), "Women": (500, 1000)}
FEATURED = Spec(sex="sex", id="id", outcome="hired", favorable=("yes",), unfavorable=("no",))
INPUTS = Inputs(features=tuple(FEATURES))
_batches = count(1)


def finding(tallies, **keys):
    limit = {} if "gap_at_most" in keys else {"ratio_at_least": "0.8"}
    policy = policy_of(action="investigate", **limit | keys)
    return judge(tallied(**tallies), policy).guardrails[0]


def new_data(**changes):
    number = next(_batches)
    fields = {
        "key": f"batch:{number}",
        "label": f"batch {number}",
        "path": "/",
        "digests": (f"digest-{number}",),
        "received_at": timezone.now(),
        "first_date": timezone.localdate(),
    }
    return Source(**fields | changes)


def breach(system, tallies=GAP, source=None, **keys):
    found = finding(tallies, **keys)
    return report_breach(system=system, finding=found, source=source or new_data())


def within(system, tallies=EVEN, source=None, **keys):
    found = finding(tallies, **keys)
    return report_within(system=system, finding=found, source=source or new_data())


def diagnosed(world, case, cause="model"):
    note = "A commute feature carries the gap."
    return decisions.record_cause(actor=world.analyst, case_id=case.id, cause=cause, note=note)


def remedied(world, case, applied_on=None):
    return decisions.record_remedy(
        actor=world.analyst,
        case_id=diagnosed(world, case).id,
        remedy="Dropped the feature.",
        applied_on=applied_on or timezone.localdate(),
    )


def proposed(world, case):
    return decisions.propose_acceptance(
        actor=world.governance,
        case_id=diagnosed(world, case).id,
        reason="The test is validated, and no alternative did better.",
        until=next_month(),
    )


def accepted(world, case):
    seen = proposed(world, case).proposal_digest
    return decisions.accept_risk(
        actor=world.legal, case_id=case.id, seen_proposal=seen, reason="Agreed."
    )


def state_of(case):
    case.refresh_from_db()
    return case.state


def featured_run(world, size=600, by="analyst"):
    """A run on data whose `club` column is a planted proxy for sex."""
    data = planted(size).drop("score").write_csv().encode()
    return finished_run(world.actor(by), world.system, data, FEATURED)


def compared(world, case, run, methods=("reweight", "drop_proxies"), **options):
    study = start_comparison(
        actor=world.analyst,
        case_id=case.id,
        run_id=run.id,
        inputs=INPUTS,
        plan=Plan(methods=methods, retrained=options.pop("retrained", ())),
        **options,
    )
    run_due_jobs()
    study.refresh_from_db()
    return study
