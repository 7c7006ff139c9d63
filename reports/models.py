from typing import cast

from django.db import models

from compliance.accounts.models import TenantModel, User
from compliance.flow import Flow
from compliance.models import AISystem, StoredFile
from evenhand.law.ai_act.outlines import Outline, outlines
from evenhand.law.obligation import DocumentKey


class Kind(models.TextChoices):
    INDEPENDENT = "independent", "Independent audit"
    INTERNAL = "internal", "Internal assessment"
    # One of the AI Act's documents. It takes the same sign-off, and is no audit.
    DOCUMENT = "document", "Document"


class State(models.TextChoices):
    DRAFT = "draft", "Draft"
    ATTESTING = "attesting", "Being signed"
    ATTESTED = "attested", "Attested"
    APPROVING = "approving", "Being approved"
    APPROVED = "approved", "Approved"
    REFUSED = "refused", "Approval refused"
    DECLINED = "declined", "Declined to sign"
    SUPERSEDED = "superseded", "Superseded"
    WITHDRAWN = "withdrawn", "Withdrawn"
    DISCARDED = "discarded", "Discarded"


# The author's signature stands in each of these, whatever legal decides.
STANDING = (State.ATTESTED, State.APPROVING, State.APPROVED, State.REFUSED)
ENDED = (State.SUPERSEDED, State.WITHDRAWN, State.DISCARDED)
_SIGNED = (State.ATTESTED, State.APPROVED, State.REFUSED)
_UNSIGNED = (State.DRAFT, State.DECLINED)

REPORT_FLOW = Flow(
    {
        "attest": ((State.DRAFT,), State.ATTESTING),
        "finish_attesting": ((State.ATTESTING,), State.ATTESTED),
        "abandon_attesting": ((State.ATTESTING,), State.DRAFT),
        "decline": ((State.DRAFT,), State.DECLINED),
        "approve": ((State.ATTESTED,), State.APPROVING),
        "finish_approving": ((State.APPROVING,), State.APPROVED),
        "abandon_approving": ((State.APPROVING,), State.ATTESTED),
        "refuse": ((State.ATTESTED,), State.REFUSED),
        # A signed version stays as it is until the one that revises it has been signed too.
        "revise": ((*_UNSIGNED, *_SIGNED), State.SUPERSEDED),
        "withdraw": (_SIGNED, State.WITHDRAWN),
        "discard": ((State.DRAFT,), State.DISCARDED),
    }
)


class Stage(models.TextChoices):
    """How far a report's PDF has come. Each stage adds to the bytes of the one before."""

    UNSIGNED = "unsigned"
    ATTESTED = "attested"
    APPROVED = "approved"


class Report(TenantModel):
    """One version of a report. What it says never changes; only its state does."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    # Shared by every version of one report.
    number = models.CharField(max_length=16)
    version = models.PositiveIntegerField()
    kind = models.CharField(max_length=12, choices=Kind)
    # For a document, the key of its outline.
    document = models.CharField(max_length=32, blank=True)
    # It tells of duties or investigations, so no auditor sees it.
    members_only = models.BooleanField(default=False)
    state = models.CharField(max_length=12, choices=State, default=State.DRAFT)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    audit_date = models.DateField(null=True)
    snapshot = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")
    # The snapshot's SHA-256, which each signer names.
    digest = models.CharField(max_length=64)
    # Empty until the PDF has been rendered.
    stage = models.CharField(max_length=8, choices=Stage, blank=True)
    # When it was superseded, withdrawn or discarded, and why.
    ended_at = models.DateTimeField(null=True)
    end_reason = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["org", "number", "version"], name="one_of_each_version"
            ),
            models.UniqueConstraint(
                fields=["system", "document", "version"],
                condition=models.Q(kind=Kind.DOCUMENT),
                name="one_of_each_document",
            ),
        ]

    def __str__(self) -> str:
        name = f"“{self.title}”" if self.is_document else f"report {self.number}"
        return f"{name}, version {self.version}"

    @property
    def is_document(self) -> bool:
        return self.kind == Kind.DOCUMENT

    @property
    def outline(self) -> Outline:
        """Only a document has one."""
        return outlines()[cast(DocumentKey, self.document)]

    @property
    def title(self) -> str:
        return self.outline.title if self.is_document else self.get_kind_display()

    @property
    def noun(self) -> str:
        """Also the prefix of its log entries, which keeps a document's from auditors."""
        return "document" if self.is_document else "report"

    @property
    def versions(self) -> models.QuerySet["Report"]:
        """This one included, whoever may see them."""
        return Report.objects.filter(org_id=self.org_id, number=self.number)

    @property
    def is_independent(self) -> bool:
        return self.kind == Kind.INDEPENDENT

    @property
    def is_signed(self) -> bool:
        return self.stage in (Stage.ATTESTED, Stage.APPROVED)


class ReportRun(TenantModel):
    """A run whose result a version prints."""

    SYSTEM_LOOKUP = "report__system_id"

    report = models.ForeignKey(Report, models.PROTECT, related_name="sources")
    run = models.ForeignKey("audits.Run", models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["report", "run"], name="each_run_once")]

    def __str__(self) -> str:
        return f"{self.run_id} in {self.report}"


class ReportFile(TenantModel):
    """A download. It is made once, so that its address gives the same bytes forever."""

    SYSTEM_LOOKUP = "report__system_id"

    report = models.ForeignKey(Report, models.PROTECT, related_name="files")
    name = models.CharField(max_length=32)
    file = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")
    sha256 = models.CharField(max_length=64, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["report", "name"], name="each_file_once")]

    def __str__(self) -> str:
        return self.name


class Decision(models.TextChoices):
    ATTESTED = "attested"
    DECLINED = "declined", "Declined to sign"
    APPROVED = "approved"
    REFUSED = "refused", "Refused approval"


class SignOff(TenantModel):
    SYSTEM_LOOKUP = "report__system_id"

    report = models.ForeignKey(Report, models.PROTECT, related_name="signoffs")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    # As they were at the time.
    name = models.CharField(max_length=120)
    organization = models.CharField(max_length=120)
    # The signature field: "auditor", "preparer" or "legal".
    role = models.CharField(max_length=8)
    decision = models.CharField(max_length=8, choices=Decision)
    digest = models.CharField(max_length=64)
    # An approval's conditions, or the reason for declining or refusing.
    note = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["report", "role"], name="one_decision_per_role"),
            models.UniqueConstraint(fields=["report", "user"], name="one_role_per_person"),
        ]

    def __str__(self) -> str:
        return f"{self.name}: {self.decision}"


class Comment(TenantModel):
    """Part of the review, and never of the report or its exports."""

    SYSTEM_LOOKUP = "report__system_id"

    report = models.ForeignKey(Report, models.PROTECT, related_name="+")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()

    def __str__(self) -> str:
        return f"comment on {self.report}"


class Publication(TenantModel):
    """A period during which a report's summary stood at its system's public address."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    report = models.ForeignKey(Report, models.PROTECT, related_name="+")
    published_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["system"], condition=models.Q(ended_at=None), name="one_posted_summary"
            )
        ]

    def __str__(self) -> str:
        return f"publication of {self.report}"
