"""A year of weekly monitoring, in which women's scores slip and an investigation opens."""

from collections.abc import Iterable
from datetime import timedelta

from django.core.files.base import ContentFile
from django.utils import timezone
from msgspec.structs import replace

from audits.cases.models import Cause
from audits.cases.selectors.cases import guardrail_case
from audits.cases.services.casework import add_comment
from audits.cases.services.decisions import record_cause
from audits.guardrails.selectors import current_policy
from audits.guardrails.services.policies import save_policy
from audits.models import Run
from audits.monitoring.models import Cadence, Channel
from audits.monitoring.services.batches import send_batch
from audits.monitoring.services.monitors import start_monitor
from audits.services.audits import confirm_labels, start_audit
from audits.services.datasets import upload_dataset
from audits.services.runs import start_run
from compliance.accounts.access import Actor
from compliance.accounts.models import Role
from compliance.jobs.runner import run_due_jobs
from compliance.models import AISystem
from evenhand.guardrails.policy import Guardrail, Policy
from evenhand.monitoring.windows import Period, Window
from evenhand_site.demo.applicants import SELECTION, applicants_csv
from evenhand_site.demo.audits import SMALL_CATEGORIES
from evenhand_site.demo.cast import Cast

PEOPLE_A_WEEK = 900
SLIPPING_WEEKS = 10
REASON = "Four-fifths is the usual screening benchmark for adverse impact."
BY_SEX = Guardrail(
    name="Selection by sex",
    metric="selection_rate",
    ratio_at_least="0.8",
    groups=("sex",),
    reason=REASON,
    action="investigate",
)
BY_RACE = replace(BY_SEX, name="Selection by race/ethnicity", groups=("race",))


def add_monitoring(cast: Cast, systems: dict[str, AISystem]) -> None:
    system = systems["assessment"]
    lead, analyst = cast.actor(Role.GOVERNANCE), cast.actor(Role.ANALYST)
    run = _baseline(analyst, system)
    earlier = current_policy(system.id)
    save_policy(
        actor=lead,
        system_id=system.id,
        rules=Policy(
            name="Store hiring",
            guardrails=(BY_SEX, BY_RACE, *(earlier.rules.guardrails if earlier else ())),
        ),
        reason="Limits for weekly monitoring.",
        based_on=earlier.number if earlier else 0,
    )
    monitor = start_monitor(actor=lead, run_id=run.id, window=Window(), cadence=Cadence.WEEKLY)
    batches = {"history.csv": range(52, 3, -1)}
    batches |= {f"week-{_week(ago).end}.csv": range(ago, ago + 1) for ago in (3, 2, 1)}
    for name, weeks in batches.items():
        send_batch(
            actor=analyst, monitor_id=monitor.id, file=_file(name, weeks), channel=Channel.UPLOAD
        )
    run_due_jobs()

    case = guardrail_case(lead, system.id, BY_SEX.name)
    assert case is not None
    note = "The export is complete, and the share who decline to give their sex is unchanged."
    add_comment(actor=analyst, case_id=case.id, text=note)
    note = "Women's scores began to fall in the week that the vendor changed its scoring (made up)."
    record_cause(actor=lead, case_id=case.id, cause=Cause.MODEL, note=note)


def _baseline(analyst: Actor, system: AISystem) -> Run:
    file = _file("baseline.csv", range(58, 52, -1))
    dataset = upload_dataset(actor=analyst, system_id=system.id, file=file)
    audit = start_audit(
        actor=analyst, system_id=system.id, title="Baseline for monitoring", dataset_id=dataset.id
    )
    spec = replace(SELECTION, score="Score", exclude_small=SMALL_CATEGORIES)
    confirm_labels(actor=analyst, audit_id=audit.id, spec=spec)
    run = start_run(actor=analyst, audit_id=audit.id)
    run_due_jobs()
    return run


def _week(ago: int) -> Period:
    return Window().period(timezone.localdate() - timedelta(weeks=ago))


def _file(name: str, weeks_ago: Iterable[int]) -> ContentFile:
    parts = [
        applicants_csv(
            PEOPLE_A_WEEK,
            first_day=_week(ago).start,
            last_day=_week(ago).end,
            seed=100 + ago,
            shifts={"Female": -min(8.0, 1.4 * max(0, SLIPPING_WEEKS + 1 - ago))},
        ).partition(b"\n")
        for ago in weeks_ago
    ]
    return ContentFile(parts[0][0] + b"\n" + b"".join(rows for _, _, rows in parts), name)
