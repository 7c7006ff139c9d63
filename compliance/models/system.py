from django.db import models

from compliance.accounts.models import TenantModel, User

# Each fact that the register holds, as forms, spreadsheets and the log name it.
FACT_LABELS = {
    "name": "Name",
    "purpose": "Purpose",
    "vendor": "Vendor",
    "version": "Version",
    "owner": "Owner",
    "roles": "Roles",
    "jobs": "Jobs",
    "places": "Places",
    "protected_groups": "Protected groups",
    "lifecycle": "Lifecycle",
    "first_used_on": "First-use date",
    "last_used_on": "Last-use date",
}


class Lifecycle(models.TextChoices):
    PLANNED = "planned", "Planned"
    IN_USE = "in_use", "In use"
    RETIRED = "retired", "Retired"


class AISystem(TenantModel):
    SYSTEM_LOOKUP = "id"

    name = models.CharField(max_length=120)
    vendor = models.CharField(max_length=120, blank=True)
    version = models.CharField(max_length=60, blank=True)  # the maker's own label
    purpose = models.TextField(max_length=2000)
    owner = models.CharField(max_length=120, blank=True)
    # The organization's, by their ids in the EU AI Act's questionnaire.
    roles = models.JSONField(default=list, blank=True)
    jobs = models.TextField(max_length=2000, blank=True)
    places = models.TextField(max_length=2000, blank=True)
    protected_groups = models.TextField(max_length=2000, blank=True)
    lifecycle = models.CharField(max_length=8, choices=Lifecycle, default=Lifecycle.IN_USE)
    first_used_on = models.DateField(null=True, blank=True)  # the rule's "distribution date"
    last_used_on = models.DateField(null=True, blank=True)
    # Each material change raises it. What was decided on an earlier one must be reassessed.
    revision = models.PositiveIntegerField(default=1, editable=False)
    revised_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = "AI system"
        indexes = [models.Index(fields=["org", "name"], name="systems_by_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def roles_text(self) -> str:
        return ", ".join(role.replace("_", " ") for role in self.roles).capitalize()


class SystemVersion(TenantModel):
    """A material change. Revision 1 is the system as registered, and has no row."""

    system = models.ForeignKey(AISystem, models.PROTECT, related_name="+")
    revision = models.PositiveIntegerField()
    # By fact, its text "from" and "to".
    changes = models.JSONField(default=dict)
    note = models.TextField(blank=True)
    made_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["system", "revision"], name="each_revision_once")
        ]

    def __str__(self) -> str:
        return f"revision {self.revision}"

    @property
    def differences(self) -> list[tuple[str, str, str]]:
        return [
            (label, self.changes[name]["from"], self.changes[name]["to"])
            for name, label in FACT_LABELS.items()
            if name in self.changes
        ]
