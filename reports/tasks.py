"""Rendering and signing, as jobs."""

from typing import cast

from django.utils import timezone

from compliance.jobs.claim import Claim
from compliance.jobs.runner import handler
from compliance.models import Job
from compliance.storage import read_bytes
from evenhand.documents.pdf.archive import archival_pdf
from evenhand.documents.pdf.render import render_pdf
from evenhand.documents.signing import signature, verification
from evenhand.documents.signing.declaration import Declaration, Role
from evenhand.documents.signing.fields import add_signature_fields
from evenhand.errors import InputError
from reports.keys import installation_authority
from reports.models import Report, SignOff
from reports.selectors.contents import read_contents
from reports.selectors.reports import read_pdf
from reports.services.signed_files import abandon_signature, keep_signed, keep_unsigned, signer_of
from reports.timestamps import timestamp_url


@handler("reports.render")
def render(claim: Claim) -> None:
    report = Report.objects.select_related("snapshot").get(id=claim.job.subject_id)
    snapshot_json = read_bytes(report.snapshot)
    claim.progress(0.2)
    rendered = render_pdf(read_contents(report).document)
    claim.progress(0.7)
    prepared = add_signature_fields(archival_pdf(rendered, snapshot_json), rendered.boxes)
    with claim.finishing():
        keep_unsigned(report, prepared)


def _signing_failed(job: Job, message: str) -> None:
    abandon_signature(_signoff(job))


@handler("reports.sign", on_failure=_signing_failed)
def sign(claim: Claim) -> None:
    signoff = _signoff(claim.job)
    report, authority = signoff.report, installation_authority()
    claim.progress(0.2)
    signed = signature.sign(
        read_pdf(report, report.stage),
        authority=authority,
        person=signer_of(signoff),
        declaration=Declaration(
            role=cast(Role, signoff.role), conditions=signoff.note, of_document=report.is_document
        ),
        now=timezone.now(),
        timestamp_url=timestamp_url(),
    )
    claim.progress(0.7)
    if problems := verification.verify(signed, authority.roots()).problems:
        raise InputError(f"The signed file did not verify, and was not kept. {problems[0]}")
    with claim.finishing():
        keep_signed(report, signoff, signed)


def _signoff(job: Job) -> SignOff:
    return SignOff.objects.select_related("report").get(id=job.arguments["signoff"])
