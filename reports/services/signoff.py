"""Attestation and approval. The caller has just checked the person's password."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from compliance.accounts.access import Actor
from compliance.accounts.log import record
from compliance.accounts.services.independence import refuse_insider
from compliance.jobs.queue import enqueue
from compliance.models import Queue
from evenhand.errors import InputError
from reports.keys import installation_authority
from reports.models import REPORT_FLOW, Decision, Report, SignOff
from reports.selectors.contents import read_contents
from reports.selectors.reports import get_signable, read_pdf
from reports.selectors.steps import Step, require_step
from reports.services.notes import checked_note
from reports.services.signed_files import keep_signed, signer_of


def attest_report(*, actor: Actor, report_id: UUID, seen_digest: str) -> Report:
    """Record the author's attestation. A job then puts the signature on the PDF."""
    report = _ready_to_attest(actor, report_id, seen_digest)
    with transaction.atomic():
        signoff = _decide(actor, report, "attest", Decision.ATTESTED, f"attested {report}")
        enqueue(actor, "reports.sign", report, queue=Queue.QUICK, signoff=str(signoff.id))
    return report


def attest_with_own_key(
    *, actor: Actor, report_id: UUID, seen_digest: str, signed_pdf: bytes
) -> Report:
    """Accept the PDF that the author signed with `evenhand sign`."""
    from evenhand.documents.signing.own_key import endorse

    report = _ready_to_attest(actor, report_id, seen_digest)
    if report.is_document:
        raise InputError("A document is signed here, with your password, and not with an own key.")
    endorsed = endorse(
        signed_pdf,
        prepared=read_pdf(report, "unsigned"),
        authority=installation_authority(),
        person=signer_of(_signoff(actor, report, Decision.ATTESTED, "")),
        now=timezone.now(),
    )
    with transaction.atomic():
        summary = f"attested {report} with their own key"
        keep_signed(report, _decide(actor, report, "attest", Decision.ATTESTED, summary), endorsed)
    return report


@transaction.atomic
def decline_report(*, actor: Actor, report_id: UUID, reason: str) -> Report:
    report = get_signable(actor, report_id)
    require_step(actor, report, "decline")
    reason = checked_note(reason, missing="Say why you decline to sign.")
    _decide(actor, report, "decline", Decision.DECLINED, f"declined to sign {report}", reason)
    return report


def approve_report(
    *, actor: Actor, report_id: UUID, seen_digest: str, conditions: str = ""
) -> Report:
    """Record legal's approval. A job then signs it, with its conditions, into the PDF."""
    from evenhand.presentation.fonts import require_glyphs

    report = _as_read(actor, report_id, "approve", seen_digest)
    conditions = checked_note(conditions)
    require_glyphs(conditions)
    summary = f"approved {report}, with conditions" if conditions else f"approved {report}"
    with transaction.atomic():
        signoff = _decide(actor, report, "approve", Decision.APPROVED, summary, conditions)
        enqueue(actor, "reports.sign", report, queue=Queue.QUICK, signoff=str(signoff.id))
    return report


@transaction.atomic
def refuse_report(*, actor: Actor, report_id: UUID, seen_digest: str, reason: str) -> Report:
    """The attested report stands, and stays available. It cannot be published."""
    report = _as_read(actor, report_id, "refuse", seen_digest)
    reason = checked_note(reason, missing="Say why you refuse approval.")
    _decide(actor, report, "refuse", Decision.REFUSED, f"refused to approve {report}", reason)
    return report


def _as_read(actor: Actor, report_id: UUID, step: Step, seen_digest: str) -> Report:
    report = get_signable(actor, report_id)
    require_step(actor, report, step)
    if seen_digest != report.digest:
        raise InputError(
            f"This is not the version that you read. Reload the {report.noun} and review it."
        )
    return report


def _ready_to_attest(actor: Actor, report_id: UUID, seen_digest: str) -> Report:
    report = _as_read(actor, report_id, "attest", seen_digest)
    if report.is_independent:
        refuse_insider(actor.org, actor.user.email)
    if to_do := read_contents(report).to_do:
        raise InputError(" ".join([f"The {report.noun} is not complete.", *to_do]))
    if not report.stage:
        raise InputError("The PDF is not ready, so there is nothing to sign yet.")
    return report


def _decide(
    actor: Actor, report: Report, step: Step, decision: Decision, summary: str, note: str = ""
) -> SignOff:
    REPORT_FLOW.advance(report, step)
    signoff = _signoff(actor, report, decision, note)
    signoff.save(force_insert=True)
    record(actor, f"{report.noun}.{decision}", report, summary, digest=report.digest, note=note)
    return signoff


def _signoff(actor: Actor, report: Report, decision: Decision, note: str) -> SignOff:
    role = "auditor" if report.is_independent else "preparer"
    return SignOff(
        org=actor.org,
        report=report,
        user=actor.user,
        name=actor.user.full_name,
        organization=actor.firms.get(report.system_id, actor.org.name),
        role="legal" if decision in (Decision.APPROVED, Decision.REFUSED) else role,
        decision=decision,
        digest=report.digest,
        note=note,
    )
