import json
import uuid
from hashlib import sha256
from operator import attrgetter
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

EMPTY_LOG = "0" * 64


class Role(models.TextChoices):
    OWNER = "owner"
    GOVERNANCE = "governance"
    ANALYST = "analyst"
    LEGAL = "legal"
    VIEWER = "viewer"
    AUDITOR = "auditor"  # comes from an engagement, never from a membership


MEMBER_ROLES = [(role.value, role.label) for role in Role if role != Role.AUDITOR]


class UserManager(BaseUserManager["User"]):
    def create_user(
        self, email: str, full_name: str, password: str | None, *, is_operator: bool = False
    ) -> "User":
        user = User(email=email.lower(), full_name=full_name, is_operator=is_operator)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, email: str, full_name: str, password: str | None) -> "User":
        return self.create_user(email, full_name, password, is_operator=True)


class User(AbstractBaseUser):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    email = models.EmailField(unique=True)
    full_name = models.CharField(max_length=120)
    is_active = models.BooleanField("active", default=True)
    is_operator = models.BooleanField(
        "operator",
        default=False,
        help_text="Manages accounts at /admin/. This gives no access to any organization.",
    )
    opens_organizations = models.BooleanField(
        "may open organizations",
        default=False,
        help_text="For example, a partner at an audit firm who hosts clients here.",
    )
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["full_name"]

    class Meta:
        constraints = [models.UniqueConstraint(Lower("email"), name="one_account_per_email")]

    def __str__(self) -> str:
        return self.full_name

    # The stock admin asks these three questions.
    @property
    def is_staff(self) -> bool:
        return self.is_operator

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_operator

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_operator


class Organization(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=120)
    slug = models.SlugField(unique=True)
    # The auditor who opened it for a client, and runs it until the client's owner joins.
    host = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    host_firm = models.CharField(max_length=120, blank=True)
    log_length = models.PositiveBigIntegerField(default=0, editable=False)
    log_head = models.CharField(max_length=64, default=EMPTY_LOG, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name


class TenantModel(models.Model):
    """A row that belongs to one organization."""

    # The lookup that leads to the row's AI system, such as "dataset__system_id". An auditor sees
    # the row only if engaged on that system; with None, no auditor sees it.
    SYSTEM_LOOKUP: ClassVar[str | None] = "system_id"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    org = models.ForeignKey(Organization, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        abstract = True

    @property
    def owning_system_id(self) -> uuid.UUID | None:
        if self.SYSTEM_LOOKUP is None:
            return None
        return attrgetter(self.SYSTEM_LOOKUP.replace("__", "."))(self)


class Membership(TenantModel):
    """Kept after it ends, because a former member is not independent either."""

    SYSTEM_LOOKUP = None

    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    role = models.CharField(max_length=16, choices=MEMBER_ROLES)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["org", "user"], name="one_membership_each"),
            models.CheckConstraint(
                condition=~models.Q(role="auditor"), name="auditors_are_not_members"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user} ({self.role})"


class EngagementQuerySet(models.QuerySet["Engagement"]):
    def current(self) -> "EngagementQuerySet":
        return self.filter(revoked_at=None, ends_on__gte=timezone.localdate())


class Engagement(TenantModel):
    auditor = models.ForeignKey(User, models.PROTECT, related_name="+")
    system = models.ForeignKey("compliance.AISystem", models.PROTECT, related_name="+")
    firm = models.CharField(max_length=120)
    ends_on = models.DateField()  # the last day of access
    revoked_at = models.DateTimeField(null=True, blank=True)

    objects = EngagementQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.auditor}, {self.firm}"

    @property
    def is_current(self) -> bool:
        return self.revoked_at is None and self.ends_on >= timezone.localdate()


class Invitation(TenantModel):
    """An offer of a membership or, with the auditor role, of an engagement."""

    email = models.EmailField()
    role = models.CharField(max_length=16, choices=Role)
    system = models.ForeignKey(
        "compliance.AISystem", models.PROTECT, null=True, blank=True, related_name="+"
    )
    firm = models.CharField(max_length=120, blank=True)
    ends_on = models.DateField(null=True, blank=True)
    token_sha256 = models.CharField(max_length=64, unique=True)
    invited_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, blank=True)  # accepted, canceled or replaced

    def __str__(self) -> str:
        return f"{self.email} ({self.role})"


class LogEntry(TenantModel):
    """One link of an organization's hash chain. Written only by `log.record`."""

    number = models.PositiveBigIntegerField()
    action = models.CharField(max_length=64)
    summary = models.TextField()
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    user_name = models.CharField(max_length=120, blank=True)
    system_id = models.UUIDField(null=True)
    subject_id = models.UUIDField(db_index=True)
    data = models.JSONField(default=dict)
    previous = models.CharField(max_length=64)
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["org", "number"], name="one_chain")]
        indexes = [models.Index(fields=["system_id", "number"], name="log_by_system")]

    def __str__(self) -> str:
        return f"{self.user_name or 'Evenhand'} {self.summary}"

    def compute_digest(self) -> str:
        """Stored chains depend on this exact recipe: a change needs a new format name."""
        content = [
            "evenhand-log/1",
            self.previous,
            self.org_id,
            self.number,
            self.created_at.isoformat(timespec="microseconds"),
            self.user_id,
            self.user_name,
            self.action,
            self.summary,
            self.system_id,
            self.subject_id,
            self.data,
        ]
        text = json.dumps(content, sort_keys=True, separators=(",", ":"), default=str)
        return sha256(text.encode()).hexdigest()
