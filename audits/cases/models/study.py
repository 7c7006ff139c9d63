"""What-ifs on a run's data, and what was decided from them. None of it moves a case."""

from functools import cached_property

import msgspec
from django.db import models

from audits.cases.models.case import Case
from audits.models import Run
from compliance.accounts.models import TenantModel, User
from compliance.flow import Flow
from compliance.models import StoredFile
from evenhand.guardrails.policy import Policy
from evenhand.record import Record
from evenhand.remedies.findings import FeedbackCheck, ProxyScan
from evenhand.remedies.outcomes import Mitigation
from evenhand.remedies.settings import Inputs, Method, Plan


class StudyKind(models.TextChoices):
    PROXIES = "proxies", "Data audit and proxy scan"
    ALTERNATIVES = "alternatives", "Comparison of alternatives"
    ROWS = "rows", "Training rows"


class StudyState(models.TextChoices):
    QUEUED = "queued", "Running"  # until it ends; its job says whether a worker has begun
    SUCCEEDED = "succeeded", "Done"
    FAILED = "failed"
    CANCELED = "canceled"


STUDY_FLOW = Flow(
    {
        "succeed": ([StudyState.QUEUED], StudyState.SUCCEEDED),
        "fail": ([StudyState.QUEUED], StudyState.FAILED),
        "cancel": ([StudyState.QUEUED], StudyState.CANCELED),
    }
)


class Question(Record, omit_defaults=True):
    """All that a study asks, beyond its run's files and Spec."""

    inputs: Inputs
    # A table's name, then each category's share of the reference population.
    population: dict[str, dict[str, float]] = {}
    # What the system's monitor showed when a scan began.
    monitored: FeedbackCheck | None = None
    plan: Plan = Plan()
    policy: Policy | None = None
    # The method whose training rows are wanted.
    method: Method = "reweight"


class Study(TenantModel):
    SYSTEM_LOOKUP = None

    case = models.ForeignKey(Case, models.PROTECT, related_name="studies")
    run = models.ForeignKey(Run, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=16, choices=StudyKind)
    question_json = models.TextField()
    scores = models.ForeignKey(StoredFile, models.PROTECT, null=True, related_name="+")
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    state = models.CharField(max_length=12, choices=StudyState, default=StudyState.QUEUED)
    error = models.TextField(blank=True)
    result_json = models.TextField(blank=True)
    # Applicant rows, with weights or resampled.
    rows = models.ForeignKey(StoredFile, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def question(self) -> Question:
        return msgspec.json.decode(self.question_json, type=Question)

    @property
    def scan(self) -> ProxyScan:
        return msgspec.json.decode(self.result_json, type=ProxyScan)

    @cached_property
    def mitigation(self) -> Mitigation:
        return msgspec.json.decode(self.result_json, type=Mitigation)


class GroupApproval(TenantModel):
    """Legal's word that the system is outside US employment, and may be tried by group."""

    SYSTEM_LOOKUP = None

    case = models.ForeignKey(Case, models.PROTECT, related_name="+")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    reference = models.TextField()

    def __str__(self) -> str:
        return f"approval by {self.user}"


class Ruling(Record):
    """On one alternative."""

    title: str
    chosen: bool
    reason: str
    # Its title, then what it did to the impact ratio and to accuracy.
    effect: str

    @property
    def verdict(self) -> str:
        return "Chosen" if self.chosen else "Rejected"


class Choice(TenantModel):
    """A ruling on every alternative of one comparison. A later choice replaces it."""

    SYSTEM_LOOKUP = None

    case = models.ForeignKey(Case, models.PROTECT, related_name="choices")
    study = models.ForeignKey(Study, models.PROTECT, related_name="+")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    rulings_json = models.TextField()

    def __str__(self) -> str:
        return self.chosen.title if self.chosen else "no alternative"

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        return msgspec.json.decode(self.rulings_json, type=tuple[Ruling, ...])

    @property
    def chosen(self) -> Ruling | None:
        return next((ruling for ruling in self.rulings if ruling.chosen), None)
