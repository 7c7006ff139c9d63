"""An investigation as a signed PDF, which joins its timeline. Legal may countersign it.

The PDF and signing libraries are imported on use, so that the site starts without them.
"""

from typing import TYPE_CHECKING
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone

from audits.cases.models import Case, Event
from audits.cases.outline import case_sections, case_summary
from audits.cases.selectors.cases import case_events, get_case
from audits.cases.services.ledger import add_event, lock_case
from compliance.accounts.access import Action, Actor, require
from compliance.storage import read_bytes, store_bytes
from evenhand.documents.document import Document, SignatureSlot
from evenhand.errors import InputError
from reports.timestamps import timestamp_url

if TYPE_CHECKING:
    from evenhand.documents.signing.declaration import Role

SLOTS = (
    SignatureSlot(
        role="preparer",
        title="Preparer",
        statement="This is the investigation’s record as it stood when I signed. It is the "
        "organization’s own document, and not an audit.",
    ),
    SignatureSlot(
        role="legal",
        title="Legal reviewer, if there is one",
        statement="I have reviewed this record and approve it. The record stands without this "
        "signature. Check either signature with: evenhand verify FILE --trust trust.pem",
    ),
)


def sign_case(*, actor: Actor, case_id: UUID, seen_events: int) -> Event:
    """`seen_events` is the length of the timeline that the signer read."""
    case = get_case(actor, case_id)
    require(actor, Action.WORK_CASES, case)
    _require_unchanged(case, seen_events)
    pdf = _signed(actor, _prepared(case_document(actor, case)), "preparer")
    return _keep(actor, case, seen_events, pdf, "signed")


def countersign_case(*, actor: Actor, case_id: UUID, seen_events: int) -> Event:
    case = get_case(actor, case_id)
    require(actor, Action.APPROVE_REPORT, case)
    _require_unchanged(case, seen_events)
    signed = to_countersign(actor, case)
    if signed is None or signed.file is None:
        raise InputError("Only a record that someone else has just signed can be countersigned.")
    pdf = _signed(actor, read_bytes(signed.file), "legal")
    return _keep(actor, case, seen_events, pdf, "countersigned")


def to_countersign(actor: Actor, case: Case) -> Event | None:
    """Another person's signed record, if nothing has happened in the case since."""
    last = case_events(actor, case).last()
    return last if last and last.kind == "signed" and last.user_id != actor.user_id else None


def case_document(actor: Actor, case: Case) -> Document:
    return Document(
        title="Investigation record",
        subtitle=case.system.name,
        marking="Internal record, not an audit",
        issuer=actor.org.name,
        reference=f"Investigation {case.number}",
        dated=timezone.localdate(),
        first_page=tuple(case_summary(actor, case)),
        sections=tuple(case_sections(actor, case)),
        signatures=SLOTS,
    )


def _require_unchanged(case: Case, seen_events: int) -> None:
    if case.events.count() != seen_events:
        raise InputError("The investigation has changed since you read it. Review it, then sign.")


@transaction.atomic
def _keep(actor: Actor, case: Case, seen_events: int, pdf: bytes, verb: str) -> Event:
    case = lock_case(actor, case.id, Action.WORK_CASES)
    _require_unchanged(case, seen_events)
    file = store_bytes(actor.org.id, pdf, f"investigation-{case.number}-{verb}.pdf")
    return add_event(actor, case, verb, f"{verb} the record", file=file)


def _prepared(document: Document) -> bytes:
    from evenhand.documents.pdf.archive import archival_pdf
    from evenhand.documents.pdf.render import render_pdf
    from evenhand.documents.signing.fields import add_signature_fields
    from evenhand.documents.spelling import spelled_document

    rendered = render_pdf(spelled_document(document))
    source = msgspec.json.encode({"format": "evenhand-investigation/1", "document": document})
    return add_signature_fields(archival_pdf(rendered, source), rendered.boxes)


def _signed(actor: Actor, pdf: bytes, role: "Role") -> bytes:
    from evenhand.documents.signing import signature
    from evenhand.documents.signing.certificates import Person
    from evenhand.documents.signing.declaration import Declaration
    from reports.keys import installation_authority

    return signature.sign(
        pdf,
        authority=installation_authority(),
        person=Person(
            name=actor.user.full_name, organization=actor.org.name, identifier=str(actor.user_id)
        ),
        declaration=Declaration(role=role, of_document=True),
        now=timezone.now(),
        timestamp_url=timestamp_url(),
    )
