"""Where each of a system's documents stands: owed or not, signed or not, current or stale."""

from dataclasses import dataclass

from evenhand.law.ai_act.outlines import Outline, outlines
from evenhand.law.obligation import DocumentKey
from reports.dossiers.models import Card
from reports.dossiers.selectors.knowledge import Knowledge
from reports.dossiers.selectors.passages import OUTDATED_RESULTS
from reports.dossiers.selectors.sources import staleness
from reports.models import Report, State
from reports.selectors.contents import read_filing

# Each of the others says something of the system's legal position that is untrue unless it is owed.
_MAY_BE_VOLUNTARY = ("technical_documentation", "monitoring_plan", "sensitive_data_record")


@dataclass(frozen=True)
class Standing:
    key: DocumentKey
    outline: Outline
    owed: bool
    # Whether "not owed" is an answer, and not only a question still open.
    settled: bool
    latest: Report | None
    signed: Report | None
    # Of the signed version or, if there is none, of the draft.
    stale: str

    @property
    def may_be_written(self) -> bool:
        return self.owed or self.key in _MAY_BE_VOLUNTARY

    @property
    def shown(self) -> Report | None:
        return self.signed or self.latest

    @property
    def shortfall(self) -> str:
        """Why the signed version is no evidence today, or nothing."""
        if self.signed and self.signed.state == State.REFUSED:
            return "Legal refused to approve it."
        if self.signed and self.signed.state != State.APPROVED:
            return self.stale or "Legal has not approved it yet."
        return self.stale


def is_owed(known: Knowledge, key: DocumentKey) -> bool:
    return bool(known.classification and key in known.classification.result.documents)


def standing_of(known: Knowledge, key: DocumentKey) -> Standing:
    latest, signed = known.latest(key), known.signed(key)
    shown = signed or latest
    stale = document_staleness(known, shown) if shown else ""
    settled = bool(known.classification and known.classification.tier != "incomplete")
    return Standing(key, outlines()[key], is_owed(known, key), settled, latest, signed, stale)


def standings(known: Knowledge) -> list[Standing]:
    return [standing_of(known, key) for key in outlines()]


def document_staleness(known: Knowledge, version: Report) -> str:
    filing = read_filing(version)
    if filing.key not in _MAY_BE_VOLUNTARY and not is_owed(known, filing.key):
        return "The classification no longer calls for it."
    return staleness(known, filing.basis)


def card_staleness(known: Knowledge, card: Card) -> str:
    outdated = OUTDATED_RESULTS if known.is_outdated(card.evaluation) else ""
    return staleness(known, card.frozen.basis) or outdated
