"""An investigation, and the one table of steps that moves it."""

from hashlib import sha256

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from compliance.accounts.models import TenantModel, User
from compliance.flow import Flow
from compliance.models import AISystem
from evenhand.guardrails.policy import Guardrail


class CaseState(models.TextChoices):
    OPEN = "open", "Open"
    DIAGNOSED = "diagnosed", "Cause found"
    AWAITING_RETEST = "awaiting_retest", "Awaiting retest"
    AWAITING_ACCEPTANCE = "awaiting_acceptance", "Acceptance proposed"
    RESOLVED = "resolved", "Resolved"
    ACCEPTED = "accepted", "Risk accepted"
    DISMISSED = "dismissed", "Dismissed"


CLOSED = (CaseState.RESOLVED, CaseState.ACCEPTED, CaseState.DISMISSED)
UNCLOSED = tuple(state for state in CaseState if state not in CLOSED)
_EXPLAINED = (CaseState.DIAGNOSED, CaseState.AWAITING_RETEST)

CASE_FLOW = Flow(
    {
        "diagnose": ([CaseState.OPEN, *_EXPLAINED], CaseState.DIAGNOSED),
        "remedy": (_EXPLAINED, CaseState.AWAITING_RETEST),
        "fail_retest": ([CaseState.AWAITING_RETEST], CaseState.DIAGNOSED),
        "resolve": ([CaseState.AWAITING_RETEST], CaseState.RESOLVED),
        "propose": (_EXPLAINED, CaseState.AWAITING_ACCEPTANCE),
        "decline": ([CaseState.AWAITING_ACCEPTANCE], CaseState.DIAGNOSED),
        "accept": ([CaseState.AWAITING_ACCEPTANCE], CaseState.ACCEPTED),
        "dismiss": ([CaseState.OPEN, *_EXPLAINED], CaseState.DISMISSED),
        "reopen": (CLOSED, CaseState.OPEN),
    }
)


class Origin(models.TextChoices):
    BREACH = "breach", "A guardrail’s breach"
    FLAG = "flag", "An audit’s flag"
    PERSON = "person", "A person’s concern"


class Severity(models.IntegerChoices):
    LOW = 1
    MEDIUM = 2
    HIGH = 3


class Cause(models.TextChoices):
    DATA_QUALITY = "data_quality", "Data quality"
    LABEL_BIAS = "label_bias", "Label bias"
    SAMPLING = "sampling", "Sampling"
    MODEL = "model", "Model"
    DECISION_POLICY = "decision_policy", "Decision policy"


# A table's title, and a category in it.
Group = tuple[str, str]


class Case(TenantModel):
    """Where it stands now. How it got there is in its events."""

    # Auditors see no investigation, whatever they are engaged on.
    SYSTEM_LOOKUP = None

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField()
    fingerprint = models.CharField(max_length=80)
    origin = models.CharField(max_length=8, choices=Origin)
    title = models.CharField(max_length=160)
    description = models.TextField(blank=True)
    state = models.CharField(max_length=24, choices=CaseState, default=CaseState.OPEN)
    severity = models.PositiveSmallIntegerField(choices=Severity)
    owner = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    due_on = models.DateField()
    groups_json = models.TextField(default="[]")
    # The strictest form of the guardrail that was breached since the last passed retest.
    guardrail_json = models.TextField(blank=True)
    mandatory = models.BooleanField(default=False)

    cause = models.CharField(max_length=16, choices=Cause, blank=True)
    cause_note = models.TextField(blank=True)
    remedy = models.TextField(blank=True)
    remedied_at = models.DateTimeField(null=True)
    proposed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    proposal = models.TextField(blank=True)
    accepted_until = models.DateField(null=True)  # the last day
    closing_note = models.TextField(blank=True)
    closed_at = models.DateTimeField(null=True)
    # For an audit's flags: when the last run that has been looked at finished.
    watched_until = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "investigation"
        constraints = [
            # A closed case reopens, so a fingerprint never needs a second one.
            models.UniqueConstraint(
                fields=["system", "fingerprint"], name="one_case_a_fingerprint"
            ),
            models.UniqueConstraint(fields=["org", "number"], name="one_case_a_number"),
        ]
        indexes = [models.Index(fields=["org", "state", "due_on"], name="cases_by_state")]

    def __str__(self) -> str:
        return f"investigation {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("cases:detail", args=[self.org.slug, self.id])

    @property
    def is_closed(self) -> bool:
        return self.state in CLOSED

    @property
    def is_overdue(self) -> bool:
        return not self.is_closed and self.due_on < timezone.localdate()

    @property
    def proposal_digest(self) -> str:
        terms = [self.proposed_by_id, self.proposal, self.accepted_until, self.groups_json]
        return sha256(msgspec.json.encode(terms)).hexdigest()

    @property
    def groups(self) -> list[Group]:
        return msgspec.json.decode(self.groups_json, type=list[Group])

    @property
    def guardrail(self) -> Guardrail | None:
        if not self.guardrail_json:
            return None
        return msgspec.json.decode(self.guardrail_json, type=Guardrail)
