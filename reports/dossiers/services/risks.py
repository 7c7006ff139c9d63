"""The risk register and the human oversight record."""

from collections.abc import Mapping
from datetime import date
from uuid import UUID

import msgspec
from django.db import transaction

from audits.cases.selectors.cases import members_who_may
from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.accounts.models import User
from compliance.register.selectors.systems import governed_system
from evenhand.errors import InputError
from reports.dossiers.models import OVERSIGHT_QUESTIONS, Oversight, Risk, RiskState
from reports.dossiers.selectors.records import get_risk, list_oversight
from reports.dossiers.services.wording import (
    printable,
    require_answers,
    require_likely_day,
    require_unchanged,
)


@transaction.atomic
def save_risk(
    *,
    actor: Actor,
    system_id: UUID,
    title: str,
    harm: str,
    likelihood: int,
    severity: int,
    owner: User,
    review_on: date,
    measures: str = "",
    residual: int | None = None,
    state: str = RiskState.OPEN,
    risk_id: UUID | None = None,
    seen_version: int = 0,
) -> Risk:
    """Add a risk or, with `risk_id`, change it."""
    system = governed_system(actor, system_id, Action.TRACK_DUTIES, lock=True)
    risk = get_risk(actor, risk_id) if risk_id else Risk(org=actor.org, system=system, revision=0)
    require_unchanged(seen_version, risk.revision)
    require_member(actor, owner)
    require_likely_day(review_on)
    if state != RiskState.OPEN:
        require(actor, Action.DECIDE)
    if state == RiskState.ACCEPTED and residual is None:
        raise InputError("Rate the residual risk before you accept it.")
    facts = {
        "title": printable(title, missing="Name the risk."),
        "harm": printable(harm, missing="Say who could be harmed, and how."),
        "likelihood": likelihood,
        "severity": severity,
        "measures": printable(measures),
        "residual": residual,
        "state": state,
        "owner": owner,
        "review_on": review_on,
    }
    for name, value in facts.items():
        setattr(risk, name, value)
    risk.revision += 1
    risk.save()
    verb = "changed" if risk_id else "added"
    summary = f"{verb} the risk “{risk}” ({risk.get_state_display().lower()})"
    record(actor, f"risk.{verb}", risk, summary, **facts)
    return risk


@transaction.atomic
def write_oversight(
    *, actor: Actor, system_id: UUID, answers: Mapping[str, str], seen_version: int = 0
) -> Oversight:
    system = governed_system(actor, system_id, Action.TRACK_DUTIES, lock=True)
    current = list_oversight(actor, system.id).count()
    require_unchanged(seen_version, current)
    oversight = Oversight.objects.create(
        org=actor.org,
        system=system,
        version=current + 1,
        written_by=actor.user,
        answers_json=msgspec.json.encode(require_answers(answers, OVERSIGHT_QUESTIONS)).decode(),
    )
    record(actor, "oversight.written", oversight, f"wrote the {oversight}")
    return oversight


def require_member(actor: Actor, owner: User) -> None:
    if not members_who_may(actor.org.id, Action.TRACK_DUTIES).filter(id=owner.id).exists():
        raise InputError("Choose an owner who is a member of the team.")
