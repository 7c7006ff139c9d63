"""What can be offered as evidence for a duty."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from uuid import UUID

from django.utils import timezone

from compliance.models import AISystem
from evenhand.law.obligation import DocumentKey, Duty, EvidenceKind
from evenhand.presentation.figures import long_date


@dataclass(frozen=True, kw_only=True)
class Proof:
    """An area offers its own from `EVIDENCE(actor, system)` in its `panels` module."""

    kind: EvidenceKind
    title: str
    made_at: datetime
    url: str = ""
    # Which one it is, if its kind is "document".
    document: DocumentKey | None = None
    current_through: date | None = None
    # A sentence on why it does not count today. `judged` sees to age and to material changes.
    stale: str = ""
    # The `Evidence` row, if it is an uploaded file.
    file_id: UUID | None = None

    def fits(self, duty: Duty) -> bool:
        return self.kind in duty.evidence and self.document in (None, duty.document)

    def judged(self, system: AISystem) -> "Proof":
        if self.stale:
            return self
        if self.current_through and self.current_through < timezone.localdate():
            return replace(self, stale=f"It was current through {long_date(self.current_through)}.")
        if system.revised_at and self.made_at < system.revised_at:
            return replace(self, stale="It is older than the system’s last material change.")
        return self
