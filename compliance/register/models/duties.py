"""The work on a system's duties. The duties themselves come from the law's data."""

from django.db import models

from compliance.accounts.models import TenantModel, User
from compliance.models import AISystem, StoredFile
from compliance.register.proof import Proof


class Adoption(TenantModel):
    """The decision that a framework reaches a system, with the organization in these roles."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    framework = models.CharField(max_length=64)
    roles = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["system", "framework"], name="each_framework_once")
        ]

    def __str__(self) -> str:
        return self.framework


class Evidence(TenantModel):
    """An uploaded file. Any of its system's duties may rest on it."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    title = models.CharField(max_length=200)
    file = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")
    current_through = models.DateField(null=True)
    added_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return self.title

    @property
    def proof(self) -> Proof:
        return Proof(
            kind="file",
            title=self.title,
            current_through=self.current_through,
            made_at=self.created_at,
            file_id=self.id,
        )


class Progress(models.TextChoices):
    NOT_STARTED = "not_started", "Not started"
    IN_PROGRESS = "in_progress", "In progress"
    DONE = "done", "Done"
    NOT_APPLICABLE = "not_applicable", "Not applicable"


UNFINISHED = (Progress.NOT_STARTED, Progress.IN_PROGRESS)


class Duty(TenantModel):
    """Saved when someone first works on an obligation, and kept if that stops being owed."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    key = models.CharField(max_length=120)  # the obligation's id
    title = models.CharField(max_length=200)
    is_owed = models.BooleanField(default=True)
    progress = models.CharField(max_length=16, choices=Progress, default=Progress.NOT_STARTED)
    owner = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    due_on = models.DateField(null=True)
    note = models.TextField(blank=True)
    files = models.ManyToManyField(Evidence, related_name="duties")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["system", "key"], name="each_duty_once")]

    def __str__(self) -> str:
        return self.title
