"""Systems at each point of the register's work, made through the real services."""

from datetime import timedelta

from django.core.files.base import ContentFile
from django.utils import timezone
from msgspec.structs import replace

from compliance.register.models import Posted
from compliance.register.services.candidates import draft_notice, give_notice
from compliance.register.services.classifications import save_answers, sign_classification
from compliance.register.services.duties import add_evidence
from compliance.register.services.ll144 import decide_scope, record_posting
from compliance.services import edit_system
from evenhand.law.ai_act.answers import Answers
from evenhand.law.ll144_duties.notice import DataDisclosure, NoticeFacts
from evenhand_site.web.register.board import board_for
from reports.services.publication import publish_report
from tests.support.documents import FACTS
from tests.support.reports import approved

CAREERS = "https://careers.example.com/tools"
COVERED = dict.fromkeys(
    ("learned", "simplified_output", "only_factor", "hiring_or_promotion", "city_office"), True
)
HIRING = ("ai_system", "eu_scope", "III.4.a", "profiling")
LITERACY = "eu_ai_act.4"
NOTICE = NoticeFacts(
    employer="Acme Inc.",
    tool="Resume Ranker",
    audience="candidates",
    assesses=("experience",),
    contact="hiring@acme.example",
    data=DataDisclosure(collected="Your résumé.", source="You.", retention="Three years."),
)


def days_from_now(days):
    return timezone.localdate() + timedelta(days=days)


def standing(world, system=None):
    return next(one for one in board_for(world.viewer) if one.id == (system or world.system).id)


def edited(world, **facts):
    known = {"name": world.system.name, "purpose": world.system.purpose}
    world.system = edit_system(actor=world.governance, system_id=world.system.id, **known | facts)


def answered(world, true=HIRING, by="governance", roles=("deployer",)):
    facts = Answers(facts=dict.fromkeys(true, True)).otherwise_no().facts
    return save_answers(
        actor=world.actor(by), system_id=world.system.id, roles=roles, changes=facts
    )


def signed(world, classification):
    return sign_classification(
        actor=world.legal, classification_id=classification.id, seen_digest=classification.digest
    )


def evidence_for(world, key=LITERACY, **options):
    file = ContentFile(b"made up", "training.txt")
    return add_evidence(
        actor=world.analyst, system_id=world.system.id, key=key, file=file, **options
    )


def decided(world, answers=COVERED):
    return decide_scope(
        actor=world.legal,
        system_id=world.system.id,
        answers=answers,
        reasoning="As the recruiters describe it.",
        seen_revision=world.system.revision,
    )


def drafted_notice(world, day):
    return draft_notice(actor=world.analyst, system_id=world.system.id, facts=NOTICE, given_on=day)


def noticed(world, day):
    notice = drafted_notice(world, day)
    give_notice(actor=world.legal, system_id=world.system.id, notice_id=notice.id, where=CAREERS)
    return notice


def posted(world, report=None):
    return record_posting(
        actor=world.governance,
        system_id=world.system.id,
        kind=Posted.SUMMARY if report else Posted.DATA_POLICY,
        url=CAREERS,
        posted_on=timezone.localdate(),
        report=report and (report.id, report.audit_date),
    )


def audited_today(world, author="auditor"):
    today = timezone.localdate()
    return approved(world, author, facts=replace(FACTS, audit_date=today, dated=today))


def cleared(world):
    """Everything that Local Law 144 asks. Returns the audit's report."""
    decided(world)
    report = audited_today(world)
    publish_report(actor=world.governance, report_id=report.id)
    posted(world, report)
    posted(world)
    noticed(world, days_from_now(-30))
    return report


def let_days_pass(monkeypatch, days):
    later = timezone.now() + timedelta(days=days)
    monkeypatch.setattr(timezone, "now", lambda: later)
