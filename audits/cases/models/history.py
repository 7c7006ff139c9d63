"""What happened in a case, and what was measured for it. Rows here never change."""

import msgspec
from django.db import models

from audits.cases.models.case import Case
from compliance.accounts.models import TenantModel, User
from compliance.models import StoredFile
from evenhand.presentation.blocks import Block


class Event(TenantModel):
    """One line of the timeline that every member sees."""

    SYSTEM_LOOKUP = None

    case = models.ForeignKey(Case, models.PROTECT, related_name="events")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=24)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    user_name = models.CharField(max_length=120)
    # Follows the name: "recorded the cause".
    summary = models.TextField()
    note = models.TextField(blank=True)
    file = models.ForeignKey(StoredFile, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["case", "number"], name="one_event_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.user_name} {self.summary}"


class Measurement(TenantModel):
    """A run or a monitor's evaluation that showed the gap, or that closed the case."""

    SYSTEM_LOOKUP = None

    case = models.ForeignKey(Case, models.PROTECT, related_name="measurements")
    key = models.CharField(max_length=200)
    label = models.TextField()
    path = models.TextField()
    shows_gap = models.BooleanField()
    # The worst value of what the guardrail limits or, for flags, the lowest impact ratio.
    value = models.FloatField(null=True)
    summary = models.TextField()
    # Hashes of the data behind it, so that a retest on the same data is known.
    digests = models.JSONField(default=list)
    received_at = models.DateTimeField()
    first_date = models.DateField(null=True)
    evidence_json = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "key"], name="measured_once")]

    def __str__(self) -> str:
        return self.label

    @property
    def evidence(self) -> tuple[Block, ...]:
        return msgspec.json.decode(self.evidence_json, type=tuple[Block, ...])
