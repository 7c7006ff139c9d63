"""A report's PDF at each stage. Call these inside the transaction that records the step."""

from compliance.accounts.log import record
from compliance.storage import store_bytes
from evenhand.documents.signing.certificates import Person
from reports.models import REPORT_FLOW, Report, ReportFile, SignOff, Stage
from reports.selectors.reports import pdf_name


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
    record(None, "report.signed", report, summary, role=signoff.role, sha256=kept.sha256)


def abandon_signature(signoff: SignOff) -> None:
    """A decision that could not be signed does not count. Its maker can try again."""
    report = signoff.report
    step = "abandon_approving" if signoff.role == "legal" else "abandon_attesting"
    REPORT_FLOW.advance(report, step)
    signoff.delete()
    summary = f"could not sign {report} for {signoff.name}, whose decision is therefore void"
    record(None, "report.signing_failed", report, summary)


def signer_of(signoff: SignOff) -> Person:
    return Person(
        name=signoff.name, organization=signoff.organization, identifier=str(signoff.user_id)
    )
