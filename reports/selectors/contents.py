"""What the sign-off needs to know of a version, be it a report or an AI Act document."""

from dataclasses import dataclass

from compliance.storage import read_bytes
from evenhand.documents.checklist import checklist
from evenhand.documents.document import Document
from evenhand.documents.dossier.filing import Filing, decode_filing
from evenhand.documents.facts import Superseded
from evenhand.documents.snapshot import Snapshot
from evenhand.law.ai_act.outlines import outlines
from reports.models import Report
from reports.selectors.reports import read_snapshot


@dataclass(frozen=True)
class Contents:
    document: Document
    supersedes: Superseded | None
    # What must be done before it can be signed.
    to_do: list[str]


def read_filing(report: Report) -> Filing:
    return decode_filing(read_bytes(report.snapshot))


def read_contents(report: Report) -> Contents:
    if report.is_document:
        filing = read_filing(report)
        blank = [one for one in outlines()[filing.key].sections if one.key in filing.unanswered]
        to_do = [f"Write “{section.title}”." for section in blank]
        return Contents(filing.document, filing.supersedes, to_do)
    return contents_of(read_snapshot(report))


def contents_of(snapshot: Snapshot) -> Contents:
    to_do = [item.to_do for item in checklist(snapshot.facts, snapshot.results).missing]
    return Contents(snapshot.document, snapshot.facts.supersedes, to_do)
