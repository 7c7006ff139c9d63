"""Signed documents and the model card, as evidence for duties."""

from django.urls import reverse

from compliance.register.proof import Proof
from reports.dossiers.selectors.knowledge import Knowledge
from reports.dossiers.selectors.standing import card_staleness, standings


def proofs(known: Knowledge) -> list[Proof]:
    slug = known.actor.org.slug
    found = [
        Proof(
            kind="document",
            document=one.key,
            title=f"{one.outline.title}, version {one.signed.version}",
            made_at=one.signed.created_at,
            url=reverse("dossiers:document", args=[slug, one.signed.id]),
            stale=one.shortfall,
        )
        for one in standings(known)
        if one.signed
    ]
    if card := known.card:
        unmeasured = "" if card.evaluation_id else "It has no results by group."
        found.append(
            Proof(
                kind="model_card",
                title=f"Model card, version {card.version}",
                made_at=card.created_at,
                url=reverse("dossiers:card", args=[slug, card.id]),
                stale=card_staleness(known, card) or unmeasured,
            )
        )
    return found
