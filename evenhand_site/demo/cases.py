"""An investigation of the interview ranker's flags, with a proxy scan and a chosen remedy."""

import csv
import io
import random
from collections.abc import Mapping
from datetime import timedelta

from django.core.files.base import ContentFile
from django.utils import timezone

from audits.cases.models import Case, Cause
from audits.cases.services import counsel, studies
from audits.cases.services.casework import add_comment, assign_case
from audits.cases.services.choices import choose_alternative
from audits.cases.services.decisions import record_cause
from audits.cases.services.flags import investigate_flags
from audits.models import Run
from audits.services.audits import confirm_labels, start_audit
from audits.services.datasets import upload_dataset
from audits.services.runs import start_run
from compliance.accounts.models import Role
from compliance.jobs.runner import run_due_jobs
from compliance.models import AISystem
from evenhand.errors import InputError
from evenhand.remedies.extra import require_extra
from evenhand.remedies.settings import Inputs, Plan
from evenhand.spec import Spec
from evenhand_site.demo.applicants import JOBS
from evenhand_site.demo.cast import Cast

FEATURES = ("Answer quality", "Years of experience", "Months out of work", "Speaking pace")
SPEC = Spec(
    sex="Gender",
    id="Application ID",
    by="Job",
    score="Score",
    cutoffs=(60,),
    truth="Rated well",
    truth_favorable=("Yes",),
    truth_unfavorable=("No",),
)
REASONS = {
    "drop_proxies": "It narrows the gap, and the vendor can ship it as a setting.",
    "reweight": "It needs the vendor to retrain, and keeps a feature with no link to the job.",
    "cutoff": "It changes how many people advance, and leaves the proxy in place.",
}


def add_cases(cast: Cast, systems: Mapping[str, AISystem]) -> None:
    analyst, lead, legal = map(cast.actor, (Role.ANALYST, Role.GOVERNANCE, Role.LEGAL))
    run = _run(cast, systems["ranker"])
    case = investigate_flags(actor=lead, run_id=run.id)
    due_on = timezone.localdate() + timedelta(days=10)
    assign_case(
        actor=lead, case_id=case.id, owner_id=lead.user_id, due_on=due_on, severity=case.severity
    )
    question = "The gap shows in every job, so it is not the mix of jobs. I will check the inputs."
    add_comment(actor=analyst, case_id=case.id, text=question)
    note = "Managers rate down time out of work, which women have more of. The model learned that."
    record_cause(actor=analyst, case_id=case.id, cause=Cause.LABEL_BIAS, note=note)
    counsel.keep_notes(actor=legal, case_id=case.id)
    advice = "Made-up advice: ask the vendor for validity evidence on months out of work."
    counsel.add_note(actor=legal, case_id=case.id, text=advice)
    try:
        require_extra()
    except InputError:
        return  # the rest of the demo needs no extra
    _weigh_alternatives(cast, case, run)


def _weigh_alternatives(cast: Cast, case: Case, run: Run) -> None:
    analyst, inputs = cast.actor(Role.ANALYST), Inputs(features=FEATURES)
    studies.start_scan(actor=analyst, case_id=case.id, run_id=run.id, inputs=inputs)
    plan = Plan(methods=("drop_proxies", "reweight", "cutoff"))
    study = studies.start_comparison(
        actor=analyst, case_id=case.id, run_id=run.id, inputs=inputs, plan=plan
    )
    run_due_jobs()
    lead = cast.actor(Role.GOVERNANCE)
    choose_alternative(actor=lead, study_id=study.id, chosen="drop_proxies", reasons=REASONS)


def _run(cast: Cast, system: AISystem) -> Run:
    actor = cast.actor(Role.ANALYST)
    file = ContentFile(_interviews(3_000), name="interviews-with-inputs.csv")
    dataset = upload_dataset(actor=actor, system_id=system.id, file=file)
    audit = start_audit(
        actor=actor, system_id=system.id, title="Review of inputs", dataset_id=dataset.id
    )
    confirm_labels(actor=actor, audit_id=audit.id, spec=SPEC)
    run = start_run(actor=actor, audit_id=audit.id)
    run_due_jobs()
    return run


def _interviews(count: int) -> bytes:
    """Months out of work lower managers' ratings, and the score has learned that."""
    chance, out = random.Random(6), io.StringIO()
    writer = csv.writer(out)
    writer.writerow(("Application ID", "Job", "Gender", *FEATURES, "Score", "Rated well"))
    for number in range(count):
        sex = chance.choice(("Male", "Female"))
        quality, years = round(chance.gauss(6, 1.5), 1), chance.randint(0, 12)
        months = round(chance.expovariate(1 / (12 if sex == "Female" else 3)))
        merit = 8 * quality + years - 0.6 * months
        score = round(merit + 10 + chance.gauss(0, 3), 1)
        rated = "Yes" if merit + chance.gauss(0, 8) > 50 else "No"
        inputs = (quality, years, months, round(chance.gauss(140, 20)))
        writer.writerow((f"I{number:05}", chance.choice(list(JOBS)), sex, *inputs, score, rated))
    return out.getvalue().encode()
