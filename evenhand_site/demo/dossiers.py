"""The screener's paperwork, with one document approved and one awaiting legal, and an incident."""

from collections.abc import Mapping
from datetime import timedelta

from django.utils import timezone

from compliance.accounts.access import Actor
from compliance.accounts.models import Role
from compliance.jobs.runner import run_due_jobs
from compliance.models import AISystem
from evenhand.documents.dossier.card import CardText
from evenhand.law.obligation import DocumentKey
from evenhand_site.demo.cast import Cast
from reports.dossiers.models import Level
from reports.dossiers.selectors.records import list_datasets
from reports.dossiers.services.cards import write_card, write_datasheet
from reports.dossiers.services.documents import write_document
from reports.dossiers.services.incidents import open_incident
from reports.dossiers.services.risks import save_risk, write_oversight
from reports.models import Report
from reports.services.signoff import approve_report, attest_report

OVERSIGHT = {
    "overseers": "The two senior recruiters in talent acquisition.",
    "competence": "Each takes a yearly course on the tool, and may advance any applicant.",
    "understanding": "Each score comes with the three answers that weighed most.",
    "overriding": "A recruiter can advance an applicant by hand, and must give a reason.",
    "stopping": "The head of talent acquisition can switch to review by hand within an hour.",
}
DATASHEET = {
    "purpose": "An export for the annual bias audit. Every applicant in it is made up.",
    "collection": "From the applicant tracking system. Applicants gave their own sex and race.",
    "preparation": "Nothing was filtered out or relabeled.",
    "gaps": "Some applicants declined to answer, and two categories are very small.",
    "limits": "For bias testing only. It is deleted three years after the audit.",
}
CARD = CardText(
    details="A scoring model, licensed from the vendor. It reads application forms only.",
    intended_uses="Choosing whom to interview for store, warehouse and support jobs.",
    out_of_scope="Promotion, pay or dismissal; any job outside those three.",
    training="The vendor trained it on past applications, and has not shared their make-up.",
    ethics="Past hiring may carry bias into the scores. Recruiters can override any score.",
    caveats="Age and disability were not tested. Audit it again after any new version.",
)
PLAN = {
    "scope": "All uses of the current version. Talent acquisition runs the plan.",
    "data": "Each month’s applications and decisions, from the applicant tracking system.",
    "analysis": "Selection rates by sex, by race/ethnicity and by the two together.",
    "interactions": "Those it advances go on to the interview ranker, which is audited apart.",
    "action": "The governance lead opens an investigation. Legal reports any serious incident.",
    "review": "Findings go into the risk register. The plan is reviewed every year.",
}
SENSITIVE_DATA = {
    "no_alternative": "Made-up applicants cannot show how the tool treats real ones.",
    "security": "The answers are kept apart from applications, under a pseudonym.",
    "access": "Two named analysts, whose access is reviewed every quarter.",
    "no_transfer": "The outside auditor receives data on New York City applicants only.",
    "deletion": "Once the investigation closes, and within a year at the latest.",
    "necessity": "A gap between groups cannot be found without knowing who is in them.",
}


def add_dossiers(cast: Cast, systems: Mapping[str, AISystem]) -> None:
    """Call it last: later runs, cases or changes would make these documents stale."""
    lead, screener = cast.actor(Role.GOVERNANCE), systems["screener"]
    _add_risks(lead, screener)
    write_oversight(actor=lead, system_id=screener.id, answers=OVERSIGHT)
    for dataset in list_datasets(lead, screener.id):
        write_datasheet(actor=lead, dataset_id=dataset.id, answers=DATASHEET)
    write_card(actor=lead, system_id=screener.id, text=CARD)
    plan = _attested(lead, screener, "monitoring_plan", PLAN)
    approve_report(actor=cast.actor(Role.LEGAL), report_id=plan.id, seen_digest=plan.digest)
    _attested(lead, screener, "sensitive_data_record", SENSITIVE_DATA)
    open_incident(
        actor=lead,
        system_id=systems["ranker"].id,
        title="Captioned answers were scored as silence (made up)",
        description="For two weeks, applicants who answered in sign language got the lowest score.",
        kinds=["fundamental_rights"],
        aware_on=timezone.localdate() - timedelta(days=3),
        owner=cast.users[Role.LEGAL],
    )


def _add_risks(lead: Actor, system: AISystem) -> None:
    for title, harm, measures, residual in (
        (
            "Scores repeat past hiring patterns",
            "Qualified applicants of some groups are interviewed less often.",
            "A yearly audit, and monthly monitoring by group.",
            Level.MEDIUM,
        ),
        (
            "Recruiters defer to the score",
            "A wrong score is never questioned.",
            "Recruiters read one in twenty rejected applications.",
            Level.LOW,
        ),
    ):
        save_risk(
            actor=lead,
            system_id=system.id,
            title=title,
            harm=harm,
            likelihood=Level.MEDIUM,
            severity=Level.HIGH,
            measures=measures,
            residual=residual,
            owner=lead.user,
            review_on=timezone.localdate() + timedelta(days=90),
        )


def _attested(lead: Actor, system: AISystem, key: DocumentKey, answers: dict[str, str]) -> Report:
    draft = write_document(actor=lead, system_id=system.id, key=key, answers=answers)
    run_due_jobs()
    attest_report(actor=lead, report_id=draft.id, seen_digest=draft.digest)
    run_due_jobs()
    return draft
