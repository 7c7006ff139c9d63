"""Uploaded files, the audits that are set up on them, and each audit's runs."""

from functools import cached_property

import msgspec
from django.db import models

from compliance.accounts.models import TenantModel, User
from compliance.flow import Flow
from compliance.models import AISystem, StoredFile
from evenhand.result import Result
from evenhand.spec import Spec


class Dataset(TenantModel):
    """One uploaded file. It never changes: a corrected file is another dataset."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    file = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")
    uploaded_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    # The audit firm that uploaded it. Blank for the organization's own team.
    firm = models.CharField(max_length=120, blank=True)

    def __str__(self) -> str:
        return self.file.name


class Question(TenantModel):
    """Files, and the `Spec` to apply to them."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    dataset = models.ForeignKey(Dataset, models.PROTECT, related_name="+")
    joined = models.ForeignKey(Dataset, models.PROTECT, null=True, related_name="+")
    spec_json = models.TextField(default="{}")
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        abstract = True

    @property
    def spec(self) -> Spec:
        return msgspec.json.decode(self.spec_json, type=Spec)

    @property
    def datasets(self) -> list[Dataset]:
        return [self.dataset, self.joined] if self.joined else [self.dataset]


class Audit(Question):
    """The working copy of a question. Each run freezes it."""

    title = models.CharField(max_length=120)
    # The audit firm whose work this is. Blank for an internal assessment.
    firm = models.CharField(max_length=120, blank=True)

    class Meta:
        indexes = [models.Index(fields=["org", "created_at"], name="audits_by_date")]

    def __str__(self) -> str:
        return self.title

    @property
    def is_independent(self) -> bool:
        return bool(self.firm)


class LabelSurvey(TenantModel):
    """The distinct labels in an audit's columns. Replaced when its files or columns change."""

    SYSTEM_LOOKUP = "audit__system_id"

    audit = models.OneToOneField(Audit, models.CASCADE, related_name="+")
    survey_json = models.TextField(blank=True)  # blank until its job has succeeded
    confirmed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"labels of {self.audit}"


class RunState(models.TextChoices):
    QUEUED = "queued"  # until it ends; its job says whether a worker has begun
    SUCCEEDED = "succeeded"
    FAILED = "failed"


RUN_FLOW = Flow(
    {
        "succeed": ([RunState.QUEUED], RunState.SUCCEEDED),
        "fail": ([RunState.QUEUED], RunState.FAILED),
    }
)


class Run(Question):
    """One calculation. Its question never changes, and its result is written once."""

    audit = models.ForeignKey(Audit, models.PROTECT, related_name="runs")
    number = models.PositiveIntegerField()
    state = models.CharField(max_length=12, choices=RunState, default=RunState.QUEUED)
    result_json = models.TextField(blank=True)
    error = models.TextField(blank=True)
    finished_at = models.DateTimeField(null=True)
    # Copied from the result, so that a list need not open it.
    assessed = models.PositiveBigIntegerField(null=True)
    ratios = models.PositiveIntegerField(null=True)
    ratios_below = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["audit", "number"], name="one_run_a_number")]

    def __str__(self) -> str:
        return f"{self.audit}, run {self.number}"

    @property
    def succeeded(self) -> bool:
        return self.state == RunState.SUCCEEDED

    @cached_property
    def result(self) -> Result:
        """Only a run that succeeded has one."""
        return msgspec.json.decode(self.result_json, type=Result)
