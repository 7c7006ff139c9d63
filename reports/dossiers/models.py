"""The signed documents are not here: each version of one is a `reports.Report`."""

from functools import cached_property

import msgspec
from django.db import models
from django.utils import timezone

from audits.models import Dataset, Run
from compliance.accounts.models import TenantModel, User
from compliance.flow import Flow
from compliance.models import AISystem, StoredFile
from evenhand.documents.dossier.card import FrozenCard
from evenhand.law.ai_act.incidents import incident_rules
from evenhand.presentation.blocks import Block

MAX_TEXT = 4000


class Level(models.IntegerChoices):
    LOW = 1
    MEDIUM = 2
    HIGH = 3


class RiskState(models.TextChoices):
    OPEN = "open", "Open"
    ACCEPTED = "accepted", "Residual risk accepted"
    RETIRED = "retired", "No longer applies"


class Risk(TenantModel):
    """As it stands now. The activity log has what it said before."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    title = models.CharField(max_length=160)
    harm = models.TextField(max_length=MAX_TEXT)
    likelihood = models.PositiveSmallIntegerField(choices=Level)
    severity = models.PositiveSmallIntegerField(choices=Level)
    measures = models.TextField(max_length=MAX_TEXT, blank=True)
    residual = models.PositiveSmallIntegerField(choices=Level, null=True, blank=True)
    state = models.CharField(max_length=12, choices=RiskState, default=RiskState.OPEN)
    owner = models.ForeignKey(User, models.PROTECT, related_name="+")
    review_on = models.DateField()
    revision = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return self.title

    @property
    def is_review_due(self) -> bool:
        return self.state != RiskState.RETIRED and self.review_on <= timezone.localdate()


# Answers are stored under these keys: never rename one.
OVERSIGHT_QUESTIONS = {
    "overseers": ("Who oversees it", "Name the people or their roles."),
    "competence": ("Training and authority", "How are they trained, and what may they decide?"),
    "understanding": (
        "Reading its output",
        "What helps them interpret it, notice faults, and not rely on it too readily?",
    ),
    "overriding": ("Overriding it", "How can they set a result aside, and is that recorded?"),
    "stopping": ("Stopping it", "Who can stop it, how, and what takes its place?"),
}


class Oversight(TenantModel):
    """One version of a system's human oversight record (Articles 14 and 26(2))."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    version = models.PositiveIntegerField()
    written_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    answers_json = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["system", "version"], name="one_oversight_a_version")
        ]

    def __str__(self) -> str:
        return f"human oversight record, version {self.version}"

    @property
    def answers(self) -> dict[str, str]:
        return msgspec.json.decode(self.answers_json, type=dict[str, str])

    @property
    def items(self) -> tuple[tuple[str, str], ...]:
        return tuple((OVERSIGHT_QUESTIONS[key][0], text) for key, text in self.answers.items())


class IncidentState(models.TextChoices):
    OPEN = "open", "Not yet reported"
    REPORTED = "reported", "Reported"
    CLOSED = "closed", "Reported and closed"
    DISMISSED = "dismissed", "Found not reportable"


INCIDENT_FLOW = Flow(
    {
        "correct": ([IncidentState.OPEN], IncidentState.OPEN),
        "report": ([IncidentState.OPEN], IncidentState.REPORTED),
        "close": ([IncidentState.REPORTED], IncidentState.CLOSED),
        "dismiss": ([IncidentState.OPEN], IncidentState.DISMISSED),
        "reopen": ([IncidentState.DISMISSED], IncidentState.OPEN),
    }
)


class Incident(TenantModel):
    """A serious incident under Article 73. Evenhand keeps the clock, and reports to nobody."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    title = models.CharField(max_length=160)
    description = models.TextField(max_length=MAX_TEXT)
    # Keys of the law's kinds of incident, with spaces between them.
    kinds = models.CharField(max_length=200)
    aware_on = models.DateField()
    owner = models.ForeignKey(User, models.PROTECT, related_name="+")
    # The clock, as the rules of that version set it.
    report_by = models.DateField()
    source = models.CharField(max_length=60)
    rules_version = models.CharField(max_length=40)
    state = models.CharField(max_length=12, choices=IncidentState, default=IncidentState.OPEN)
    reported_on = models.DateField(null=True, blank=True)
    reported_to = models.CharField(max_length=300, blank=True)
    # The cause and the corrective action, or why it was not reportable.
    conclusion = models.TextField(max_length=MAX_TEXT, blank=True)

    class Meta:
        indexes = [models.Index(fields=["state", "report_by"], name="incidents_by_deadline")]

    def __str__(self) -> str:
        return self.title

    @property
    def kind_titles(self) -> list[str]:
        return [incident_rules().kinds[kind].title for kind in self.kinds.split()]

    @property
    def days(self) -> int:
        return (self.report_by - self.aware_on).days

    @property
    def days_left(self) -> int:
        return (self.report_by - timezone.localdate()).days

    @property
    def is_late(self) -> bool:
        """It was reported after its limit, or is past its limit and not reported."""
        if self.reported_on:
            return self.reported_on > self.report_by
        return self.state == IncidentState.OPEN and self.days_left < 0

    @property
    def status(self) -> str:
        if self.state != IncidentState.OPEN:
            return self.get_state_display() + (", late" if self.is_late else "")
        left = self.days_left
        days = "1 day" if abs(left) == 1 else f"{abs(left)} days"
        return f"{days} overdue" if left < 0 else f"{days} left" if left else "Due today"


class Card(TenantModel):
    """One version of a system's model card. It never changes."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    version = models.PositiveIntegerField()
    written_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    evaluation = models.ForeignKey(Run, models.PROTECT, null=True, related_name="+")
    training = models.ForeignKey(Run, models.PROTECT, null=True, related_name="+")
    frozen_json = models.TextField()
    pdf = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["system", "version"], name="one_card_a_version")
        ]

    def __str__(self) -> str:
        return f"model card, version {self.version}"

    @cached_property
    def frozen(self) -> FrozenCard:
        return msgspec.json.decode(self.frozen_json, type=FrozenCard)


class Datasheet(TenantModel):
    """What someone wrote about a dataset. A later one replaces it."""

    SYSTEM_LOOKUP = "dataset__system_id"

    dataset = models.ForeignKey(Dataset, models.PROTECT, related_name="+")
    written_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    answers_json = models.TextField()

    def __str__(self) -> str:
        return f"datasheet of {self.dataset}"

    @property
    def answers(self) -> dict[str, str]:
        return msgspec.json.decode(self.answers_json, type=dict[str, str])


class Pack(TenantModel):
    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    requested_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    # The duties as they stood when it was asked for, as blocks.
    duties_json = models.TextField()
    # Empty until its job has succeeded.
    file = models.ForeignKey(StoredFile, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"evidence pack of {self.system}"

    @property
    def duties(self) -> tuple[Block, ...]:
        return msgspec.json.decode(self.duties_json, type=tuple[Block, ...])
