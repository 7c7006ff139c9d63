"""A report's PDF at each stage. Call these inside the transaction that records the step."""

from django.utils import timezone

from compliance.accounts.log import record
from compliance.storage import store_bytes
from evenhand.documents.signing.certificates import Person
from reports.models import REPORT_FLOW, STANDING, Report, ReportFile, SignOff, Stage, State
from reports.selectors.contents import read_contents
from reports.selectors.reports import pdf_name
from reports.services.announcements import announce_signature


def keep_file(report: Report, name: str, content: bytes) -> ReportFile:
    file = store_bytes(report.org_id, content, name)
    return report.files.create(org_id=report.org_id, name=name, file=file, sha256=file.sha256)


def keep_unsigned(report: Report, pdf: bytes) -> None:
    keep_file(report, pdf_name(Stage.UNSIGNED), pdf)
    Report.objects.filter(id=report.id).update(stage=Stage.UNSIGNED)


def keep_signed(report: Report, signoff: SignOff, pdf: bytes) -> None:
    approval = signoff.role == "legal"
    stage = Stage.APPROVED if approval else Stage.ATTESTED
    REPORT_FLOW.advance(report, "finish_approving" if approval else "finish_attesting", stage=stage)
    kept = keep_file(report, pdf_name(stage), pdf)
    summary = f"stored {report} with the signature of {signoff.name}"
    record(None, f"{report.noun}.signed", report, summary, role=signoff.role, sha256=kept.sha256)
    if not approval and (replaced := read_contents(report).supersedes):
        # Whatever legal is doing to the earlier version at this moment.
        report.versions.filter(version__lt=report.version, state__in=STANDING).update(
            state=State.SUPERSEDED, ended_at=timezone.now(), end_reason=replaced.reason
        )
    announce_signature(report)


def abandon_signature(signoff: SignOff) -> None:
    """A decision that could not be signed does not count. Its maker can try again."""
    report = signoff.report
    step = "abandon_approving" if signoff.role == "legal" else "abandon_attesting"
    if report.state != State.SUPERSEDED:
        REPORT_FLOW.advance(report, step)
    signoff.delete()
    summary = f"could not sign {report} for {signoff.name}, whose decision is therefore void"
    record(None, f"{report.noun}.signing_failed", report, summary)


def signer_of(signoff: SignOff) -> Person:
    return Person(
        name=signoff.name, organization=signoff.organization, identifier=str(signoff.user_id)
    )
