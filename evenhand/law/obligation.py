"""A duty as the law's data states it, and as it falls on one system on one day."""

from datetime import date
from typing import Literal

from evenhand.law.provision import Standing
from evenhand.record import Record

EvidenceKind = Literal["audit", "monitor", "model_card", "document", "file"]
DocumentKey = Literal[
    "technical_documentation",
    "impact_assessment",
    "declaration",
    "derogation_record",
    "monitoring_plan",
    "sensitive_data_record",
]
# "on_change": an older system, caught only once its design changes significantly.
Status = Literal["applies", "upcoming", "on_change", "voluntary"]


class Duty(Record):
    id: str
    title: str
    action: str
    source: str
    # Any one of these kinds may be offered as evidence. `document` names the one that fits.
    evidence: tuple[EvidenceKind, ...] = ("file",)
    document: DocumentKey | None = None
    note: str = ""

    def __post_init__(self) -> None:
        if ("document" in self.evidence) != (self.document is not None):
            raise ValueError(f"{self.id}: name a document if, and only if, it counts as evidence")


class Obligation(Duty):
    """Its id starts with the framework's and never changes, so work can be tracked against it."""

    framework: str
    roles: tuple[str, ...]
    applies_from: date
    status: Status
    standing: Standing
    # The bare number, and the paragraph. Empty outside the EU AI Act.
    article: str = ""
    paragraph: str = ""

    @property
    def applies(self) -> bool:
        return self.status == "applies"


def oblige(
    duty: Duty,
    *,
    framework: str,
    roles: tuple[str, ...],
    applies_from: date,
    status: Status,
    standing: Standing,
    notes: tuple[str, ...] = (),
    article: str = "",
    paragraph: str = "",
) -> Obligation:
    return Obligation(
        id=f"{framework}.{duty.id}",
        title=duty.title,
        action=duty.action,
        source=duty.source,
        evidence=duty.evidence,
        document=duty.document,
        note=" ".join(filter(None, (duty.note, *notes))),
        framework=framework,
        roles=roles,
        applies_from=applies_from,
        status=status,
        standing=standing,
        article=article,
        paragraph=paragraph,
    )


def status_on(day: date, start: date) -> Status:
    return "applies" if start <= day else "upcoming"
