from django.db import models

from compliance.accounts.models import TenantModel


class StoredFile(TenantModel):
    """Bytes that never change. Reach one through the row that owns it, which decides access."""

    SYSTEM_LOOKUP = None

    name = models.CharField(max_length=255)  # for display only; never part of a path
    sha256 = models.CharField(max_length=64)
    size = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        return f"{self.org_id.hex}/{self.id.hex}"
