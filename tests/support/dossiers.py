"""A system's paperwork, made through the real services and jobs."""

from datetime import timedelta

from django.utils import timezone
from msgspec.structs import replace

from compliance.jobs.runner import run_due_jobs
from compliance.register.services.classifications import save_answers
from evenhand.documents.dossier.card import CardText
from evenhand.law.ai_act.answers import Answers
from evenhand.law.ai_act.outlines import outlines
from evenhand_site.web.register.proofs import offered_proofs
from reports.dossiers.selectors.knowledge import Knowledge
from reports.dossiers.services.cards import write_card
from reports.dossiers.services.documents import last_version, write_document
from reports.dossiers.services.incidents import open_incident
from reports.dossiers.services.packs import request_pack
from reports.dossiers.services.risks import save_risk
from reports.services.signoff import approve_report, attest_report
from tests.support.reports import decide, settled

HIRING = dict.fromkeys(("ai_system", "eu_scope", "III.4.a", "profiling"), True)
CARD = CardText(
    intended_uses="Choosing whom to interview.",
    out_of_scope="Dismissal.",
    training="Past applications.",
    ethics="Recruiters can override it.",
    caveats="Age was not tested.",
)


def known(world):
    world.system.refresh_from_db()
    return Knowledge(world.governance, world.system)


def classified(world, role="provider", **more):
    facts = Answers(facts=HIRING | more).otherwise_no().facts
    return save_answers(
        actor=world.governance, system_id=world.system.id, roles=[role], changes=facts
    )


def every_answer(key):
    return {section.key: f"Our words on {section.key}." for section in outlines()[key].sections}


def written(world, key="monitoring_plan", answers=None, **options):
    last = last_version(world.governance, world.system.id, key)
    draft = write_document(
        actor=world.governance,
        system_id=world.system.id,
        key=key,
        answers=every_answer(key) if answers is None else answers,
        **{"seen_version": last.version if last else 0} | options,
    )
    return settled(draft)


def signed(world, key="monitoring_plan", **options):
    return decide(attest_report, world.governance, written(world, key, **options))


def countersigned(world, key="monitoring_plan", **options):
    return decide(approve_report, world.legal, signed(world, key, **options))


def card(world, training_id=None, **words):
    last = known(world).card
    return write_card(
        actor=world.analyst,
        system_id=world.system.id,
        text=replace(CARD, **words),
        training_id=training_id,
        seen_version=last.version if last else 0,
    )


def risk(world, by="governance", **changes):
    facts = {
        "title": "Proxy for age",
        "harm": "Older applicants score lower.",
        "likelihood": 2,
        "severity": 3,
        "owner": world.analyst.user,
        "review_on": timezone.localdate() + timedelta(days=30),
    }
    return save_risk(actor=world.actor(by), system_id=world.system.id, **facts | changes)


def account(world, kinds=("fundamental_rights",), days_ago=0):
    return {
        "title": "Deaf applicants scored zero",
        "description": "Captions were read as silence.",
        "kinds": kinds,
        "aware_on": timezone.localdate() - timedelta(days=days_ago),
        "owner": world.analyst.user,
    }


def incident(world, **options):
    return open_incident(
        actor=world.analyst, system_id=world.system.id, **account(world, **options)
    )


def packed(world):
    actor = world.governance
    proofs = offered_proofs(actor, world.system)
    pack = request_pack(actor=actor, system_id=world.system.id, offered=proofs)
    run_due_jobs()
    pack.refresh_from_db()
    return pack
