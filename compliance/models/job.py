from django.db import models
from django.utils import timezone

from compliance.accounts.models import TenantModel, User


class Queue(models.TextChoices):
    """Each has its own workers, so that a long audit never holds up a signature."""

    QUICK = "quick"
    HEAVY = "heavy"


class JobState(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"


class Job(TenantModel):
    kind = models.CharField(max_length=64)
    queue = models.CharField(max_length=8, choices=Queue)
    subject_id = models.UUIDField(db_index=True)
    system_id = models.UUIDField(null=True)
    arguments = models.JSONField(default=dict)
    requested_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    state = models.CharField(max_length=12, choices=JobState, default=JobState.QUEUED)
    attempt = models.PositiveSmallIntegerField(default=0)
    # When a worker may next take it: for a running job, the end of its lease. None once done.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    woken_at = models.DateTimeField(default=timezone.now)
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["queue", "due_at"], name="due_jobs")]

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"

    @property
    def is_done(self) -> bool:
        return self.state in (JobState.SUCCEEDED, JobState.FAILED)

    @property
    def percent(self) -> int:
        return int(self.progress * 100)

    @property
    def status(self) -> str:
        if self.state == JobState.QUEUED:
            return "Waiting for a worker."
        return f"{self.percent}% done." if self.percent else "Started."
