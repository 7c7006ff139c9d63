"""What can be offered as evidence for a duty."""

from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from compliance.models import AISystem
from evenhand.law.obligation import DocumentKey, Duty, EvidenceKind


@dataclass(frozen=True, kw_only=True)
class Proof:
    """An area offers its own from `EVIDENCE(actor, system)` in its `panels` module."""

    kind: EvidenceKind
    title: str
    made_at: datetime
    url: str = ""
    # Which one it is, if its kind is "document".
    document: DocumentKey | None = None
    # A sentence on why it does not count today. Leave a material change to `judged`.
    stale: str = ""
    # The `Evidence` row, if it is an uploaded file.
    file_id: UUID | None = None

    def fits(self, duty: Duty) -> bool:
        return self.kind in duty.evidence and self.document in (None, duty.document)

    def judged(self, system: AISystem) -> "Proof":
        if not self.stale and system.revised_at and self.made_at < system.revised_at:
            return replace(self, stale="It is older than the system’s last material change.")
        return self
