"""Three systems, each at another point on the way to a published audit."""

from collections.abc import Mapping
from datetime import date, timedelta

from django.core.files.base import ContentFile
from django.utils import timezone
from msgspec.structs import replace

from audits.models import Run
from audits.services.audits import confirm_labels, revise_audit, start_audit
from audits.services.datasets import upload_dataset
from audits.services.runs import start_run
from compliance.accounts.access import Actor
from compliance.accounts.models import Role
from compliance.jobs.runner import run_due_jobs
from compliance.models import AISystem
from compliance.services import register_system
from evenhand.documents.facts import Independence, Narrative
from evenhand.spec import Spec
from evenhand_site.demo.applicants import CUTOFF, SELECTION, applicants_csv
from evenhand_site.demo.cast import Cast
from reports.models import Report
from reports.selectors.drafts import suggested_facts
from reports.services.drafting import draft_report
from reports.services.publication import publish_report
from reports.services.signoff import approve_report, attest_report

SMALL_CATEGORIES = (
    "Each has too few applicants for a stable ratio: a handful of decisions would move it across "
    "the benchmark."
)
NARRATIVE = Narrative(
    opinion="This is a demonstration. The employer, the tool and every applicant are made up.\n"
    "I recalculated the tool's selection rates from the applicant records and reconciled them to "
    "the export. The tables in this report state those rates and their impact ratios.",
    use=f"The tool scores each application from 0 to 100. A score of {CUTOFF} or more advances the "
    "applicant to an interview, and recruiters do not override it.",
    limitations="Sex and race/ethnicity are self-reported, and some applicants declined to answer.",
)


def add_audits(cast: Cast) -> dict[str, AISystem]:
    screener = _register(cast, "Resume Screener", "Scores applications and advances the best.")
    spec = replace(SELECTION, by="Job", exclude_small=SMALL_CATEGORIES)
    run = _audit(cast, screener, spec, 12_000, {"Black": -3.6, "Hispanic": -1.2, "Female": -0.5})
    report = _attested(cast.actor(Role.AUDITOR), run)
    approve_report(actor=cast.actor(Role.LEGAL), report_id=report.id, seen_digest=report.digest)
    run_due_jobs()
    publish_report(actor=cast.actor(Role.GOVERNANCE), report_id=report.id)

    assessment = _register(cast, "Skills Assessment", "Scores an online test for store roles.")
    _attested(cast.actor(Role.AUDITOR), _audit(cast, assessment, SELECTION, 2_500, {}))

    ranker = _register(cast, "Interview Ranker", "Scores recorded interview answers.")
    scoring = Spec(sex=SELECTION.sex, race=SELECTION.race, score="Score")
    _audit(cast, ranker, scoring, 4_000, {"Female": -3.0})
    return {"screener": screener, "assessment": assessment, "ranker": ranker}


def _register(cast: Cast, name: str, purpose: str) -> AISystem:
    system = register_system(
        actor=cast.actor(Role.GOVERNANCE),
        name=name,
        purpose=purpose,
        vendor="Example Software (made up)",
        version="3.2",
        owner="Talent acquisition",
        jobs="Customer support, warehouse associate, store manager",
        places="New York City",
        first_used_on=date(timezone.localdate().year - 2, 3, 1),
    )
    cast.engage_auditor(system)
    return system


def _audit(
    cast: Cast, system: AISystem, spec: Spec, people: int, shifts: Mapping[str, float]
) -> Run:
    actor = cast.actor(Role.AUDITOR)
    last_day = timezone.localdate().replace(day=1) - timedelta(days=1)
    content = applicants_csv(
        people, first_day=last_day - timedelta(days=364), last_day=last_day, seed=1, shifts=shifts
    )
    file = ContentFile(content, name="applicants.csv")
    dataset = upload_dataset(actor=actor, system_id=system.id, file=file)
    audit = start_audit(
        actor=actor, system_id=system.id, title="Annual bias audit", dataset_id=dataset.id
    )
    revise_audit(actor=actor, audit_id=audit.id, spec=spec)
    confirm_labels(actor=actor, audit_id=audit.id, spec=spec)
    run = start_run(actor=actor, audit_id=audit.id)
    run_due_jobs()
    run.refresh_from_db()
    return run


def _attested(auditor: Actor, run: Run) -> Report:
    facts = suggested_facts(auditor, [run])
    data = replace(
        facts.data,
        type="historical",
        source="The employer's applicant tracking system (made-up data).",
        explanation="Every application that the tool scored in the period, with the applicant's "
        "own answers on sex and race/ethnicity.",
    )
    declared = Independence(no_involvement=True, no_employment=True, no_financial_interest=True)
    facts = replace(facts, data=data, independence=declared, narrative=NARRATIVE)
    report = draft_report(actor=auditor, run_ids=[run.id], facts=facts)
    run_due_jobs()
    attest_report(actor=auditor, report_id=report.id, seen_digest=report.digest)
    run_due_jobs()
    return report
