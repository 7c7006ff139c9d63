"""Notices, who has read them, and their deliveries by email and webhook."""

from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from compliance.accounts.models import TenantModel, User
from compliance.models import AISystem


class Notice(TenantModel):
    SYSTEM_LOOKUP = None

    system = models.ForeignKey(AISystem, models.PROTECT, null=True, related_name="+")
    key_sha256 = models.CharField(max_length=64)
    text = models.TextField()
    # From the organization's own address, /o/<slug>/.
    path = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["org", "key_sha256"], name="one_notice_a_key")
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def page(self) -> str:
        return f"/o/{self.org.slug}/{self.path}"


class Receipt(TenantModel):
    """One person's copy of a notice."""

    SYSTEM_LOOKUP = None

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    read_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["user", "org", "created_at"], name="notices_by_reader")]

    def __str__(self) -> str:
        return f"notice for {self.user}"


class Webhook(TenantModel):
    SYSTEM_LOOKUP = None

    name = models.CharField(max_length=60)
    # Often a credential itself, so only its host is ever shown or logged.
    url = models.TextField()
    secret = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.name

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""


class DeliveryState(models.TextChoices):
    WAITING = "waiting"
    DELIVERED = "delivered"
    FAILED = "failed"


class Delivery(TenantModel):
    """One notice on its way to one webhook, or by email to one person."""

    SYSTEM_LOOKUP = None

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="+")
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, related_name="+")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    state = models.CharField(max_length=12, choices=DeliveryState, default=DeliveryState.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    # The next attempt. None once it has ended.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    # What the last attempt came to, in our own words.
    outcome = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"delivery to {self.webhook or self.user}"


class Timer(models.Model):
    """When one piece of periodic work is next due. It belongs to the whole installation."""

    name = models.CharField(primary_key=True, max_length=64)
    # While a worker runs it, the end of that worker's lease.
    due_at = models.DateTimeField()
    # Raised by each claim, so that of two racing workers only one gets it.
    turn = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name
