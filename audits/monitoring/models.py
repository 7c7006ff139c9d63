"""A system's monitor, the batches that it receives, their counts, and what it made of them."""

from datetime import date, timedelta
from functools import cached_property
from hashlib import sha256

import msgspec
from django.db import models
from django.utils import timezone

from audits.guardrails.models import Policy
from audits.models import Run
from audits.monitoring.mapping import Mapping
from audits.monitoring.problems import Problem
from compliance.accounts.models import TenantModel, User
from compliance.flow import Flow
from compliance.models import AISystem, StoredFile
from evenhand.guardrails.counts import Counts, without_scores
from evenhand.monitoring import evaluation
from evenhand.monitoring.drift import Drift
from evenhand.monitoring.windows import Window
from evenhand.provenance import Reconciliation

REVIEW_EVERY = timedelta(days=91)


class Cadence(models.TextChoices):
    DAILY = "daily", "Every day"
    WEEKLY = "weekly", "Every week"
    MONTHLY = "monthly", "Every month"
    QUARTERLY = "quarterly", "Every quarter"


# How old the newest data may be: the cadence itself, and some days to export and send it.
ALLOWED_DAYS: dict[str, int] = {
    Cadence.DAILY: 1 + 3,
    Cadence.WEEKLY: 7 + 5,
    Cadence.MONTHLY: 31 + 10,
    Cadence.QUARTERLY: 92 + 15,
}


class MonitorState(models.TextChoices):
    ACTIVE = "active"
    PAUSED = "paused"
    ENDED = "ended"


MONITOR_FLOW = Flow(
    {
        "pause": ([MonitorState.ACTIVE], MonitorState.PAUSED),
        "resume": ([MonitorState.PAUSED], MonitorState.ACTIVE),
        "end": ([MonitorState.ACTIVE, MonitorState.PAUSED], MonitorState.ENDED),
    }
)


class Monitor(TenantModel):
    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    # Where the mapping came from, and the baseline for drift.
    run = models.ForeignKey(Run, models.PROTECT, related_name="+")
    mapping_json = models.TextField()
    window_json = models.TextField()
    cadence = models.CharField(max_length=12, choices=Cadence)
    # Batches may cover the same days, as when each site sends its own.
    overlaps = models.BooleanField(default=False)
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    state = models.CharField(max_length=12, choices=MonitorState, default=MonitorState.ACTIVE)
    state_reason = models.TextField(blank=True)
    state_since = models.DateTimeField(default=timezone.now)
    review_due_on = models.DateField()
    # Goes up whenever the counts change. `stale_from` is the first day not evaluated since.
    revision = models.PositiveIntegerField(default=0)
    stale_from = models.DateField(null=True)
    latest = models.ForeignKey("Evaluation", models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["system"],
                condition=~models.Q(state=MonitorState.ENDED),
                name="one_monitor_a_system",
            )
        ]

    def __str__(self) -> str:
        return f"monitor of {self.system}"

    @property
    def mapping(self) -> Mapping:
        return msgspec.json.decode(self.mapping_json, type=Mapping)

    @cached_property
    def window(self) -> Window:
        return msgspec.json.decode(self.window_json, type=Window)

    @property
    def is_active(self) -> bool:
        return self.state == MonitorState.ACTIVE

    @property
    def allowed_age(self) -> timedelta:
        return timedelta(days=ALLOWED_DAYS[self.cadence])

    @property
    def data_due_on(self) -> date | None:
        """It follows the dates in the data, so that sending old rows does not put it off."""
        return self.latest.last_day + self.allowed_age if self.latest else None

    @property
    def is_overdue(self) -> bool:
        due = self.data_due_on
        return self.is_active and (due is None or due < timezone.localdate())

    @property
    def is_review_due(self) -> bool:
        return self.state != MonitorState.ENDED and self.review_due_on <= timezone.localdate()


class BatchState(models.TextChoices):
    QUEUED = "queued", "Being read"
    COUNTED = "counted"
    HELD = "held", "Not counted"
    WITHDRAWN = "withdrawn"


BATCH_FLOW = Flow(
    {
        "count": ([BatchState.QUEUED], BatchState.COUNTED),
        "hold": ([BatchState.QUEUED], BatchState.HELD),
        "retry": ([BatchState.HELD], BatchState.QUEUED),
        "withdraw": ([BatchState.COUNTED, BatchState.HELD], BatchState.WITHDRAWN),
    }
)


class Channel(models.TextChoices):
    UPLOAD = "upload"
    API = "api", "API"
    FOLDER = "folder", "Watched folder"


class Batch(TenantModel):
    SYSTEM_LOOKUP = "monitor__system_id"

    monitor = models.ForeignKey(Monitor, models.PROTECT, related_name="+")
    file = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")
    channel = models.CharField(max_length=8, choices=Channel)
    sent_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    state = models.CharField(max_length=12, choices=BatchState, default=BatchState.QUEUED)
    # As given by the sender or, with a date column, as found in the file.
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    # A person confirmed that its people are not those of a batch that covers the same days.
    distinct = models.BooleanField(default=False)
    # Once counted: the mapping that it was read with, where every row went, and its counts' hash.
    mapping_json = models.TextField(blank=True)
    rows_json = models.TextField(blank=True)
    people = models.PositiveBigIntegerField(null=True)
    counts_sha256 = models.CharField(max_length=64, blank=True)
    problem_json = models.TextField(blank=True)
    withdrawal_reason = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["monitor", "created_at"], name="batches_by_date"),
            models.Index(fields=["monitor", "state"], name="batches_by_state"),
        ]

    def __str__(self) -> str:
        return self.file.name

    @cached_property
    def rows(self) -> Reconciliation | None:
        return msgspec.json.decode(self.rows_json, type=Reconciliation) if self.rows_json else None

    @cached_property
    def problem(self) -> Problem | None:
        return msgspec.json.decode(self.problem_json, type=Problem) if self.problem_json else None


class Tally(TenantModel):
    """The people of one batch in one window or, if windows roll, on one day."""

    SYSTEM_LOOKUP = "batch__monitor__system_id"

    batch = models.ForeignKey(Batch, models.PROTECT, related_name="+")
    first_day = models.DateField()
    last_day = models.DateField()
    counts_json = models.TextField()
    # The same for each job or site, which only an investigation reads.
    strata_json = models.TextField()

    def __str__(self) -> str:
        return f"{self.batch}, to {self.last_day}"

    @cached_property
    def counts(self) -> Counts:
        return msgspec.json.decode(self.counts_json, type=Counts)

    @cached_property
    def verdict_counts(self) -> Counts:
        return without_scores(self.counts)

    @property
    def digest(self) -> str:
        """How an investigation knows this data again."""
        return sha256(f"{self.last_day} {self.counts_json}".encode()).hexdigest()

    @property
    def strata(self) -> dict[str, Counts]:
        return msgspec.json.decode(self.strata_json, type=dict[str, Counts])


class Evaluation(TenantModel):
    """One look at one window. A later look replaces it on the charts, and it stays on record."""

    SYSTEM_LOOKUP = "monitor__system_id"

    monitor = models.ForeignKey(Monitor, models.PROTECT, related_name="+")
    policy = models.ForeignKey(Policy, models.PROTECT, related_name="+")
    # The first day of its window or, if windows roll, of its week.
    slot = models.DateField()
    last_day = models.DateField()
    status = models.CharField(max_length=16)
    drifted = models.BooleanField()
    replaced = models.BooleanField(default=False)
    # The result without each category's figures, so that years of them are quick to draw.
    brief_json = models.TextField()
    drift_json = models.TextField()
    result_json = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["monitor", "slot"],
                condition=models.Q(replaced=False),
                name="one_evaluation_a_window",
            )
        ]

    def __str__(self) -> str:
        return f"evaluation of data to {self.last_day}"

    @cached_property
    def brief(self) -> evaluation.Evaluation:
        return msgspec.json.decode(self.brief_json, type=evaluation.Evaluation)

    @cached_property
    def result(self) -> evaluation.Evaluation:
        return msgspec.json.decode(self.result_json, type=evaluation.Evaluation)

    @cached_property
    def drift(self) -> Drift:
        return msgspec.json.decode(self.drift_json, type=Drift)


class Review(TenantModel):
    SYSTEM_LOOKUP = "monitor__system_id"

    monitor = models.ForeignKey(Monitor, models.PROTECT, related_name="+")
    # The newest evaluation when the review was recorded.
    evaluation = models.ForeignKey(Evaluation, models.PROTECT, null=True, related_name="+")
    conclusion = models.TextField()
    reviewed_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"review of the {self.monitor}"


class Sighting(TenantModel):
    """One state of a file in a watched folder. `created_at` is when it was first seen so."""

    SYSTEM_LOOKUP = "monitor__system_id"

    monitor = models.ForeignKey(Monitor, models.PROTECT, related_name="+")
    name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    modified_at = models.DateTimeField()
    taken = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["monitor", "name"], name="one_sighting_a_file")
        ]

    def __str__(self) -> str:
        return self.name
