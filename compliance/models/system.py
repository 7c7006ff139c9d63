from django.db import models

from compliance.accounts.models import TenantModel


class AISystem(TenantModel):
    SYSTEM_LOOKUP = "id"

    name = models.CharField(max_length=120)
    vendor = models.CharField(max_length=120, blank=True)
    version = models.CharField(max_length=60, blank=True)
    purpose = models.TextField(max_length=2000)
    owner = models.CharField(max_length=120, blank=True)
    jobs = models.TextField(max_length=2000, blank=True)
    places = models.TextField(max_length=2000, blank=True)
    first_used_on = models.DateField(null=True, blank=True)  # the rule's "distribution date"

    class Meta:
        verbose_name = "AI system"
        indexes = [models.Index(fields=["org", "name"], name="systems_by_name")]

    def __str__(self) -> str:
        return self.name
