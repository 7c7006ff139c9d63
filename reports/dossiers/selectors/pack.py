"""One system's evidence pack. It holds only what is listed here, so nothing slips in."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256

from django.utils import timezone

from compliance.accounts.log import head
from compliance.accounts.selectors import timeline
from compliance.register.selectors.duties import TrackedDuty
from compliance.storage import read_bytes
from evenhand.csv_cells import as_text
from evenhand.documents.bundle import hashed_zip
from evenhand.documents.markdown import markdown
from evenhand.documents.pages import page_html
from evenhand.presentation.blocks import Block, Bullets, Facts, Paragraph, Section
from evenhand.presentation.classification import timing_text
from evenhand.presentation.trends import evaluation_blocks
from reports.dossiers.selectors import passages
from reports.dossiers.selectors.knowledge import Knowledge
from reports.dossiers.selectors.launch import launch_checklist
from reports.dossiers.selectors.standing import card_staleness, standings
from reports.keys import installation_authority
from reports.models import Report
from reports.selectors.reports import read_pdf

# Investigations, reviews' reasons, comments and people's access are not an outsider's business.
_LOGGED = (
    r"^((system|classification|duty|ll144|dataset|audit|run|policy|release|monitor|batch|card"
    r"|datasheet|oversight|pack)\..*|(report|document)\.(?!commented$).*)$"
)
_LEFT_OUT = (
    "It holds no applicant rows, counsel’s notes, review comments, investigation files, drafts "
    "or uploaded evidence files."
)
_CHECKING = (
    "Check the files with: sha256sum --check SHA256SUMS",
    "Check a signed PDF with: evenhand verify FILE --trust trust.pem",
    "Confirm trust.pem with the issuer by another route. Whoever could forge this pack could "
    "replace that file too. The pack itself is not signed.",
)


@dataclass(frozen=True)
class _Member:
    name: str
    about: str
    content: bytes


def duty_blocks(duties: Iterable[TrackedDuty]) -> tuple[Block, ...]:
    rows = (
        (
            f"{one.obligation.title} ({one.obligation.source})",
            timing_text(one.obligation),
            one.status,
            "; ".join(p.title + (" (not current)" if p.stale else "") for p in one.proofs),
        )
        for one in duties
    )
    return tuple(passages.grid("Duties", ("Duty", "Applies", "Status", "Evidence"), rows))


def pack_zip(known: Knowledge, duties: Iterable[Block]) -> bytes:
    members = [
        _page(known, "Classification", (*passages.identity(known), *_classified(known))),
        _page(known, "Duties", _or(duties, "No duties are on record.")),
        *(_signed(one, "reports", f"{one.kind}-{one.number}", "") for one in known.reports),
        *(
            _signed(one.signed, "documents", one.key.replace("_", "-"), one.shortfall)
            for one in standings(known)
            if one.signed
        ),
        *_card(known),
        _page(known, "Monitoring", _or(_monitoring(known), "The system has no monitor.")),
        _Member("log.csv", "An extract of the activity log", _log(known)),
        _Member("trust.pem", "The issuer’s certificates", installation_authority().trust_pem()),
    ]
    index = _page(known, "Evidence pack", _index(known, members))
    return hashed_zip({"index.html": index.content} | {one.name: one.content for one in members})


def _page(known: Knowledge, title: str, blocks: Iterable[Block]) -> _Member:
    html = page_html(title, f"{known.system}, {known.actor.org.name}", blocks)
    return _Member(f"{title.lower()}.html", title, html.encode())


def _or(blocks: Iterable[Block], otherwise: str) -> tuple[Block, ...]:
    return tuple(blocks) or (Paragraph(text=otherwise),)


def _classified(known: Knowledge) -> tuple[Block, ...]:
    return _or(passages.classification(known), "It has not been classified under the EU AI Act.")


def _signed(report: Report, folder: str, stem: str, shortfall: str) -> _Member:
    conditions = ", with conditions" if getattr(report, "has_conditions", False) else ""
    about = f"{report.title}. {report.get_state_display()}{conditions}. {shortfall}".strip()
    return _Member(f"{folder}/{stem}-v{report.version}.pdf", about, read_pdf(report, report.stage))


def _card(known: Knowledge) -> Iterator[_Member]:
    if card := known.card:
        about = f"Model card, version {card.version}. {card_staleness(known, card)}".strip()
        yield _Member("model-card.pdf", about, read_bytes(card.pdf))
        yield _Member("model-card.md", about, markdown(card.frozen.document).encode())


def _monitoring(known: Knowledge) -> Iterator[Block]:
    if known.monitor is None:
        return
    yield from passages.monitor(known)
    yield from passages.guardrails(known)
    if latest := known.monitor.latest:
        yield Section(title="Latest evaluation", blocks=tuple(evaluation_blocks(latest.result)))


def _log(known: Knowledge) -> bytes:
    entries = timeline(known.actor, system_id=known.system.id).filter(action__regex=_LOGGED)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("entry", "time", "person", "action", "summary", "sha256"))
    for one in entries.defer("data").order_by("number").iterator():
        when = one.created_at.isoformat(timespec="seconds")
        who = as_text(one.user_name or "Evenhand")
        writer.writerow((one.number, when, who, one.action, as_text(one.summary), one.digest))
    return text.getvalue().encode("utf-8-sig")


def _index(known: Knowledge, members: list[_Member]) -> Iterator[Block]:
    log = head(known.actor.org)
    yield Paragraph(
        text=f"The record as it stood on {passages.day_of(timezone.now())}, put together for "
        f"{known.actor.user}. It is no finding that the system meets the law. {_LEFT_OUT}"
    )
    yield from passages.grid(
        "Contents", ("File", "What it is"), ((m.name, m.about) for m in members)
    )
    if gaps := _gaps(known):
        yield Section(title="Not in place", blocks=(Bullets(items=gaps),))
    hashes = tuple((one.name, sha256(one.content).hexdigest()) for one in members)
    latest = (f"The activity log’s latest entry, number {log.length}", log.digest)
    yield Section(
        title="Checking this pack",
        blocks=(Bullets(items=_CHECKING), Facts(items=(*hashes, latest), style="code")),
    )


def _gaps(known: Knowledge) -> tuple[str, ...]:
    return (
        *(
            f"{one.outline.title}: called for, and not signed."
            for one in standings(known)
            if one.owed and not one.signed
        ),
        *(() if known.reports else ("No audit or assessment has been signed.",)),
        *(() if known.card else ("There is no model card.",)),
        *(
            f"Launch checklist, not met: {one.title.lower()}."
            for one in launch_checklist(known)
            if not one.done
        ),
    )
