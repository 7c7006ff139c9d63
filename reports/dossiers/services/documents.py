"""Writing a version of an AI Act document. From there on, it goes the way of any report."""

from collections.abc import Mapping
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import head
from compliance.register.selectors.systems import governed_system
from evenhand.documents.dossier.filing import Filing
from evenhand.documents.dossier.outline import filing_document
from evenhand.documents.facts import Superseded
from evenhand.errors import InputError
from evenhand.law.ai_act.act import act
from evenhand.law.ai_act.outlines import outlines
from evenhand.law.obligation import DocumentKey
from evenhand.version import __version__
from reports.dossiers.selectors.knowledge import Knowledge
from reports.dossiers.selectors.sources import document_basis, prefilled
from reports.dossiers.selectors.standing import standing_of
from reports.dossiers.services.wording import printable, require_unchanged
from reports.models import Kind, Report
from reports.selectors.reports import list_documents
from reports.services.drafting import keep_version, make_way, new_number, superseded

# Annex IV's sections run long. A model's whole manual belongs in an evidence file.
MAX_SECTION = 20_000


@transaction.atomic
def write_document(
    *,
    actor: Actor,
    system_id: UUID,
    key: DocumentKey,
    answers: Mapping[str, str],
    seen_version: int = 0,
    reason: str = "",
) -> Report:
    """Freeze the next version. It may be unfinished, and then cannot be signed."""
    system = governed_system(actor, system_id, lock=True)
    require(actor, Action.SIGN_INTERNAL, system)
    known = Knowledge(actor, system)
    require_writable(known, key)
    last = last_version(actor, system.id, key)
    require_unchanged(seen_version, last.version if last else 0)
    number, version = (last.number, last.version + 1) if last else (new_number(), 1)
    earlier = known.latest(key)
    replaced = superseded(earlier, printable(reason)) if earlier else None
    filing = _filing(known, key, answers, f"Document {number}, version {version}", replaced)
    if earlier:
        make_way(earlier)
    return keep_version(
        actor,
        msgspec.json.encode(filing),
        system=system,
        number=number,
        version=version,
        kind=Kind.DOCUMENT,
        document=key,
        members_only=True,
    )


def last_version(actor: Actor, system_id: UUID, key: DocumentKey) -> Report | None:
    """Even if it was withdrawn or discarded."""
    return (
        list_documents(actor).filter(system_id=system_id, document=key).order_by("version").last()
    )


def require_writable(known: Knowledge, key: DocumentKey) -> None:
    standing = standing_of(known, key)
    if not standing.may_be_written:
        raise InputError(
            f"The classification of {known.system} does not call for this document, so it cannot "
            f"be written. When it is owed: {standing.outline.owed_when}"
        )


def _filing(
    known: Knowledge,
    key: DocumentKey,
    typed: Mapping[str, str],
    reference: str,
    replaced: Superseded | None,
) -> Filing:
    from evenhand.documents.spelling import spelled_document

    actor, filled = known.actor, prefilled(known, key)
    keys = [section.key for section in outlines()[key].sections]
    answers = {one: printable(typed.get(one, ""), most=MAX_SECTION) for one in keys}
    unanswered = tuple(
        one for one in keys if not (answers[one] or (one in filled and filled[one].suffices))
    )
    document = filing_document(
        key,
        system=known.system.name,
        issuer=actor.org.name,
        author=actor.user.full_name,
        reference=reference,
        dated=timezone.localdate(),
        answers=answers,
        known={section: part.blocks for section, part in filled.items()},
        unanswered=unanswered,
        supersedes=replaced,
    )
    return Filing(
        key=key,
        written_by=__version__,
        rules_version=act().version,
        answers=answers,
        unanswered=unanswered,
        basis=document_basis(known, key),
        supersedes=replaced,
        log_head=head(actor.org).digest,
        document=spelled_document(document),
    )
