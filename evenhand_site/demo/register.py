"""One tool that may be used, one that may not, and one that awaits counsel."""

from collections.abc import Mapping
from datetime import timedelta

from django.core.files.base import ContentFile
from django.utils import timezone

from compliance.accounts.models import Role
from compliance.models import AISystem
from compliance.register.models import Classification, Posted, Progress
from compliance.register.services.candidates import draft_notice, give_notice, receive_request
from compliance.register.services.classifications import save_answers, sign_classification
from compliance.register.services.duties import add_evidence, adopt_frameworks, update_duty
from compliance.register.services.ll144 import decide_scope, record_posting
from evenhand.law.ai_act.answers import Answers
from evenhand.law.ai_act.classify import classify
from evenhand.law.ll144_duties.notice import DataDisclosure, NoticeFacts
from evenhand_site.demo.cast import Cast
from reports.selectors.publications import posted_summary

CAREERS = "https://careers.example.com/automated-tools"
COVERED = ("learned", "simplified_output", "only_factor", "hiring_or_promotion", "city_office")
HIRING = ("ai_system", "eu_scope", "III.4.a", "profiling", "4a")


def add_register(cast: Cast, systems: Mapping[str, AISystem]) -> None:
    screener, assessment = systems["screener"], systems["assessment"]
    legal = cast.actor(Role.LEGAL)
    for system in (screener, assessment):
        decide_scope(
            actor=legal,
            system_id=system.id,
            answers=dict.fromkeys(COVERED, True),
            reasoning="Its score alone decides who is interviewed for jobs in the city.",
            seen_revision=system.revision,
        )
        _give_notice(cast, system)
    _post_summary(cast, screener)
    receive_request(
        actor=cast.actor(Role.ANALYST),
        system_id=screener.id,
        reference="HR-1042",
        received_on=timezone.localdate() - timedelta(days=12),
    )
    signed = _classify(cast, screener)
    sign_classification(actor=legal, classification_id=signed.id, seen_digest=signed.digest)
    _classify(cast, assessment)
    _track_duties(cast, screener)


def _give_notice(cast: Cast, system: AISystem) -> None:
    lead, day = cast.actor(Role.GOVERNANCE), timezone.localdate() - timedelta(days=60)
    facts = NoticeFacts(
        employer=cast.org.name,
        tool=system.name,
        audience="candidates",
        assesses=("work experience", "job-related skills"),
        contact="hiring@example.com",
        data=DataDisclosure(
            collected="Your application and your answers.",
            source="You provide all of it.",
            retention="We keep it for three years.",
        ),
    )
    notice = draft_notice(actor=lead, system_id=system.id, facts=facts, given_on=day)
    give_notice(actor=lead, system_id=system.id, notice_id=notice.id, where=CAREERS)
    record_posting(
        actor=lead, system_id=system.id, kind=Posted.DATA_POLICY, url=CAREERS, posted_on=day
    )


def _post_summary(cast: Cast, system: AISystem) -> None:
    publication = posted_summary(system.id)
    if publication and publication.report.audit_date:
        record_posting(
            actor=cast.actor(Role.GOVERNANCE),
            system_id=system.id,
            kind=Posted.SUMMARY,
            url=CAREERS,
            posted_on=timezone.localdate(),
            report=(publication.report_id, publication.report.audit_date),
        )


def _classify(cast: Cast, system: AISystem) -> Classification:
    """Answer only what the questionnaire would ask."""
    truth = Answers(facts=dict.fromkeys(HIRING, True)).otherwise_no().facts
    answers = Answers(roles=("deployer",))
    while asked := classify(answers, on=timezone.localdate()).open_questions:
        answers = answers.updated({id: truth[id] for id in asked})
    return save_answers(
        actor=cast.actor(Role.GOVERNANCE),
        system_id=system.id,
        roles=answers.roles,
        changes=answers.facts,
    )


def _track_duties(cast: Cast, system: AISystem) -> None:
    lead, today = cast.actor(Role.GOVERNANCE), timezone.localdate()
    adopt_frameworks(actor=lead, system_id=system.id, roles={"illinois_hb3773": ["deployer"]})
    add_evidence(
        actor=lead,
        system_id=system.id,
        key="eu_ai_act.4",
        file=ContentFile(b"A made-up list of the recruiters who were trained.", "training.txt"),
        title="Recruiter training record",
        current_through=today + timedelta(days=200),
    )
    update_duty(
        actor=lead, system_id=system.id, key="eu_ai_act.4", progress=Progress.DONE, owner=lead.user
    )
    update_duty(
        actor=lead,
        system_id=system.id,
        key="illinois_hb3773.notice",
        progress=Progress.IN_PROGRESS,
        owner=cast.users[Role.LEGAL],
        due_on=today + timedelta(days=40),
    )
