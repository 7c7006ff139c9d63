"""Writing a model card, and a datasheet."""

from collections.abc import Mapping
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import asdict

from audits.models import Run
from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.register.selectors.systems import governed_system
from compliance.storage import store_bytes
from evenhand.documents.dossier.card import CardText, FrozenCard, card_document
from evenhand.documents.dossier.datasheet import QUESTIONS
from evenhand.errors import InputError
from reports.dossiers.models import Card, Datasheet
from reports.dossiers.selectors import passages
from reports.dossiers.selectors.knowledge import Knowledge
from reports.dossiers.selectors.records import get_dataset
from reports.dossiers.selectors.sources import CARD_SOURCES, basis
from reports.dossiers.services.wording import printable, require_answers, require_unchanged

REQUIRED_OF_A_CARD = ("intended_uses", "out_of_scope", "training", "ethics", "caveats")


@transaction.atomic
def write_card(
    *,
    actor: Actor,
    system_id: UUID,
    text: CardText,
    training_id: UUID | None = None,
    seen_version: int = 0,
) -> Card:
    """The results are the latest on other data than the training data. Nobody picks them."""
    from evenhand.documents.pdf.render import render_pdf
    from evenhand.documents.spelling import spelled_document

    known = Knowledge(actor, governed_system(actor, system_id, Action.TRACK_DUTIES, lock=True))
    current = known.card.version if known.card else 0
    require_unchanged(seen_version, current)
    require_answers(asdict(text), REQUIRED_OF_A_CARD)
    text = CardText(**{name: printable(words) for name, words in asdict(text).items()})
    training, evaluation = _runs(known, training_id)
    document = card_document(
        text,
        system=known.system.name,
        issuer=actor.org.name,
        version=current + 1,
        dated=timezone.localdate(),
        details=tuple(passages.card_details(known, evaluation)),
        evaluation=evaluation.result if evaluation else None,
        training=training.result if training else None,
        open_matters=(
            *passages.findings(known, shown=evaluation),
            *passages.incidents(known, ended=False),
        ),
        remedies=tuple(passages.remedies(known)),
    )
    frozen = FrozenCard(text=text, basis=basis(known, CARD_SOURCES), document=document)
    pdf = render_pdf(spelled_document(document)).content
    card = Card.objects.create(
        org=actor.org,
        system=known.system,
        version=current + 1,
        written_by=actor.user,
        evaluation=evaluation,
        training=training,
        frozen_json=msgspec.json.encode(frozen).decode(),
        pdf=store_bytes(actor.org.id, pdf, f"model-card-v{current + 1}.pdf"),
    )
    record(actor, "card.written", card, f"wrote the {card}", sha256=card.pdf.sha256)
    return card


@transaction.atomic
def write_datasheet(*, actor: Actor, dataset_id: UUID, answers: Mapping[str, str]) -> Datasheet:
    dataset = get_dataset(actor, dataset_id)
    require(actor, Action.TRACK_DUTIES, dataset)
    sheet = Datasheet.objects.create(
        org=actor.org,
        dataset=dataset,
        written_by=actor.user,
        answers_json=msgspec.json.encode(require_answers(answers, QUESTIONS)).decode(),
    )
    record(actor, "datasheet.written", sheet, f"wrote the {sheet}")
    return sheet


def _runs(known: Knowledge, training_id: UUID | None) -> tuple[Run | None, Run | None]:
    training = next((run for run in known.runs if run.id == training_id), None)
    if training_id and training is None:
        raise InputError("Choose the training data again: that audit has been run again since.")
    trained_on = training.dataset.file.sha256 if training else None
    held_out = (run for run in known.runs if run.dataset.file.sha256 != trained_on)
    evaluation = next(held_out, None)
    if training and evaluation is None:
        raise InputError(
            "Every audit of this system was run on that file, which leaves none to evaluate it on. "
            "Audit data that it was not trained on, or choose no training data."
        )
    return training, evaluation
