"""Counsel's notes. No relation leads here from a case, so nothing sweeps them up by accident."""

from django.db import models

from audits.cases.models.case import Case
from compliance.accounts.models import TenantModel, User


class CounselSeat(TenantModel):
    """A place on one case's access list."""

    SYSTEM_LOOKUP = None

    case = models.ForeignKey(Case, models.PROTECT, related_name="+")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    added_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    # Kept after it ends: who could read the notes, and when, may matter to privilege.
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["case", "user"], condition=models.Q(ended_at=None), name="one_seat_each"
            )
        ]

    def __str__(self) -> str:
        return str(self.user)


class CounselNote(TenantModel):
    SYSTEM_LOOKUP = None

    case = models.ForeignKey(Case, models.PROTECT, related_name="+")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()

    def __str__(self) -> str:
        return "a note of counsel"
