"""Reports at each stage, made through the real services and jobs."""

import msgspec
from django.utils import timezone

from audits.models import Audit, Dataset, Run, RunState
from audits.selectors import firm_of
from compliance.jobs.runner import run_due_jobs
from compliance.storage import read_bytes, store_bytes
from reports.services.drafting import draft_report, revise_report
from reports.services.exports import export
from reports.services.signoff import approve_report, attest_report
from tests.support.documents import FACTS, hiring_result


def finished_run(actor, system, result=None):
    result = result or hiring_result()
    firm = firm_of(actor, system.id)
    file = store_bytes(actor.org.id, b"made-up rows", "applicants.csv")
    place = {"org": actor.org, "system": system}
    dataset = Dataset.objects.create(**place, file=file, uploaded_by=actor.user, firm=firm)
    question = place | {"dataset": dataset, "started_by": actor.user}
    return Run.objects.create(
        **question,
        audit=Audit.objects.create(**question, title="Annual audit", firm=firm),
        number=1,
        state=RunState.SUCCEEDED,
        result_json=msgspec.json.encode(result).decode(),
        finished_at=timezone.now(),
        assessed=result.rows.assessed,
    )


def settled(report):
    run_due_jobs()
    report.refresh_from_db()
    return report


def drafted(world, author="auditor", facts=FACTS, result=None, **options):
    actor = world.actor(author)
    run = finished_run(actor, world.system, result)
    return settled(draft_report(actor=actor, run_ids=[run.id], facts=facts, **options))


def revised(world, report, author="auditor", facts=FACTS, reason="A date was wrong."):
    run_ids = [source.run_id for source in report.sources.all()]
    later = revise_report(
        actor=world.actor(author), report_id=report.id, run_ids=run_ids, facts=facts, reason=reason
    )
    report.refresh_from_db()
    return settled(later)


def decide(service, actor, report, **options):
    service(actor=actor, report_id=report.id, seen_digest=report.digest, **options)
    return settled(report)


def attested(world, author="auditor", **options):
    return decide(attest_report, world.actor(author), drafted(world, author, **options))


def approved(world, author="auditor", conditions="", **options):
    report = attested(world, author, **options)
    return decide(approve_report, world.legal, report, conditions=conditions)


def downloaded(actor, report, name):
    return read_bytes(export(actor=actor, report_id=report.id, name=name))
