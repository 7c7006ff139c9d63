from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from compliance.accounts.access import Action, Actor, get_visible, visible
from compliance.storage import read_bytes
from evenhand.documents.snapshot import Snapshot, decode
from reports.models import (
    ENDED,
    STANDING,
    Comment,
    Decision,
    Kind,
    Report,
    ReportFile,
    ReportRun,
    SignOff,
    Stage,
    State,
)

_SIGNED_STAGES = (Stage.ATTESTED, Stage.APPROVED)


def get_report(actor: Actor, report_id: UUID) -> Report:
    return get_visible(actor, _reports(actor).select_related("snapshot"), report_id)


def get_signable(actor: Actor, report_id: UUID) -> Report:
    """A report or a document."""
    return get_visible(actor, _all(actor).select_related("snapshot"), report_id)


def list_documents(actor: Actor) -> QuerySet[Report]:
    """Every version, newest first."""
    return _all(actor).filter(kind=Kind.DOCUMENT).select_related("snapshot")


def list_reports(actor: Actor) -> QuerySet[Report]:
    """Newest first. A signed version and the draft of its correction are both listed."""
    return list_signables(actor).exclude(kind=Kind.DOCUMENT)


def list_signables(actor: Actor) -> QuerySet[Report]:
    """Reports and documents."""
    return _all(actor).exclude(state=State.SUPERSEDED)


def review_queue(actor: Actor) -> QuerySet[Report]:
    """The reports and documents that wait for this person's signature or decision, oldest first."""
    waiting = Q(state=State.DRAFT, author=actor.user)
    if actor.can(Action.APPROVE_REPORT):
        own = Report.objects.filter(org=actor.org, author=actor.user).values("number")
        waiting = Q(state=State.ATTESTED) & ~Q(number__in=own)
    elif not actor.can(Action.DRAFT_REPORT):
        return Report.objects.none()
    return _all(actor).filter(waiting).reverse()


def list_versions(actor: Actor, report: Report) -> QuerySet[Report]:
    return _all(actor).filter(number=report.number).order_by("-version")


def pending_correction(report: Report) -> Report | None:
    """The later version that is still being written, or that its author declined to sign."""
    return report.versions.filter(version__gt=report.version).exclude(state__in=ENDED).first()


def list_comments(actor: Actor, report: Report) -> QuerySet[Comment]:
    """The discussion follows a report from one version to the next."""
    comments = Comment.objects.filter(report__number=report.number).order_by("created_at")
    if not actor.can(Action.VIEW_GOVERNANCE):
        comments = comments.filter(report__members_only=False)
    if actor.is_auditor and Report.objects.filter(_another_firms(actor), id=report.id).exists():
        comments = comments.filter(user=actor.user)
    return visible(actor, comments.select_related("user", "report"))


def signed_reports(actor: Actor, system_id: UUID) -> QuerySet[Report]:
    return _reports(actor).filter(system_id=system_id, state__in=STANDING)


def read_snapshot(report: Report) -> Snapshot:
    return decode(read_bytes(report.snapshot))


def pdf_name(stage: str) -> str:
    return f"report-{stage}.pdf"


def read_pdf(report: Report, stage: str) -> bytes:
    return read_bytes(report.files.select_related("file").get(name=pdf_name(stage)).file)


def report_with_signed_file(sha256: str) -> Report | None:
    """For the public: whoever holds the file may learn whether it still stands."""
    names = [pdf_name(stage) for stage in _SIGNED_STAGES]
    files = ReportFile.objects.filter(sha256=sha256, name__in=names).select_related("report")
    return next((file.report for file in files[:1]), None)


def was_withdrawn(report: Report) -> bool:
    """Withdrawing a signed version also withdraws those that it superseded."""
    return report.versions.filter(version__gte=report.version, state=State.WITHDRAWN).exists()


def _reports(actor: Actor) -> QuerySet[Report]:
    return _all(actor).exclude(kind=Kind.DOCUMENT)


def _all(actor: Actor) -> QuerySet[Report]:
    approvals = SignOff.objects.filter(report=OuterRef("id"), decision=Decision.APPROVED)
    reports = Report.objects.annotate(has_conditions=Exists(approvals.exclude(note="")))
    if not actor.can(Action.VIEW_GOVERNANCE):
        reports = reports.filter(members_only=False)
    if actor.is_auditor:
        reports = reports.filter(~_another_firms(actor) | Q(stage__in=_SIGNED_STAGES))
    return visible(actor, reports.select_related("system", "author").order_by("-created_at"))


def _another_firms(actor: Actor) -> Q:
    """Of another firm's work, an auditor sees what it signed: no draft, and no discussion."""
    own = Q(report__author=actor.user)
    for system_id, firm in actor.firms.items():
        own |= Q(run__system_id=system_id, run__audit__firm=firm)
    return Q(~Exists(ReportRun.objects.filter(own, report=OuterRef("id"))), kind=Kind.INDEPENDENT)
