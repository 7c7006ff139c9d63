"""A model card. Its figures and open findings come from the record, so no author can omit them."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Literal

from msgspec.structs import astuple

from evenhand.documents.document import Document
from evenhand.documents.dossier.groups import has_ratios, make_up, results_by_group
from evenhand.documents.report.findings import stands_out
from evenhand.documents.stated import paragraphs
from evenhand.errors import InputError
from evenhand.presentation.blocks import Block, Facts, Paragraph, Section
from evenhand.presentation.places import places
from evenhand.record import Record
from evenhand.result import Result

_CLAIM = re.compile(
    r"\b(?:(?:no|zero|without|free (?:of|from)) (?:(?:any|known|evidence|signs?|of|detected|"
    r"significant|measurable) )*(?:bias(?:es)?|adverse impact|disparate impact)\b"
    r"(?! (?:audit|test|check|data|metric))|unbiased|bias[- ]free|(?:not|\w+n[’']t) biased)",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"\b(?:not|never|cannot|nor)\b|n[’']t\b", re.IGNORECASE)


class CardText(Record, omit_defaults=True):
    """The author's words, as plain text."""

    details: str = ""
    intended_uses: str = ""
    out_of_scope: str = ""
    training: str = ""
    evaluation: str = ""
    ethics: str = ""
    caveats: str = ""


class FrozenCard(Record):
    format: Literal["evenhand-card/1"] = "evenhand-card/1"
    text: CardText
    # A fingerprint of each part of the organization's record that it draws on.
    basis: dict[str, str]
    document: Document


def card_document(
    text: CardText,
    *,
    system: str,
    issuer: str,
    version: int,
    dated: date,
    details: Sequence[Block],
    evaluation: Result | None,
    training: Result | None,
    open_matters: Sequence[Block],
    remedies: Sequence[Block],
) -> Document:
    _refuse_unfounded_claim(text, evaluation, has_open_matters=bool(open_matters))
    uses = (("Intended", text.intended_uses), ("Out of scope", text.out_of_scope))
    unmeasured = Paragraph(
        text="No results by group are on record, so this card says nothing about bias.",
        tone="warning",
    )
    sections: dict[str, tuple[Block, ...]] = {
        "Model details": (*paragraphs(text.details), *details),
        "Intended and out-of-scope uses": (Facts(items=uses),),
        "Metrics by group": tuple(results_by_group(evaluation)) if evaluation else (unmeasured,),
        "Training data": (*paragraphs(text.training), _make_up(training)),
        "Evaluation data": (*paragraphs(text.evaluation), _make_up(evaluation)),
        "Ethical considerations": (*paragraphs(text.ethics), *open_matters, *remedies),
        "Caveats and recommendations": paragraphs(text.caveats),
    }
    return Document(
        title="Model card",
        subtitle=system,
        issuer=issuer,
        reference=f"Model card, version {version}",
        dated=dated,
        first_page=(),
        sections=tuple(Section(title=title, blocks=blocks) for title, blocks in sections.items()),
        brief=True,
    )


def _make_up(result: Result | None) -> Block:
    if result is None:
        return Paragraph(text="Its make-up by group has not been measured.", tone="muted")
    return make_up(result)


def _refuse_unfounded_claim(
    text: CardText, evaluation: Result | None, *, has_open_matters: bool
) -> None:
    if not (claim := _claim_of_no_bias(text)):
        return
    if evaluation is None or not has_ratios(evaluation):
        reason = "it has no figures by group to support that. Run an audit first, or reword it."
    elif has_open_matters or _has_findings(evaluation):
        reason = "the record has open findings. Describe what was measured instead."
    else:
        return
    raise InputError(f"The card says “{claim}”, but {reason}")


def _has_findings(result: Result) -> bool:
    """Within any one job or site too."""
    return any(stands_out(row) for place in places([result]) for row in place.table.rows)


def _claim_of_no_bias(text: CardText) -> str:
    """A denial, such as “this does not show that it is free of bias”, is no such claim."""
    for clause in re.split(r"[.,;:!?\n]|\b(?:and|but)\b", "\n".join(astuple(text))):
        words = " ".join(clause.split())
        if (found := _CLAIM.search(words)) and not _DENIAL.search(words, 0, found.start()):
            return found.group()
    return ""
