"""A serious incident, from the day it became known to its report and its closing."""

from collections.abc import Collection
from datetime import date
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.accounts.models import User
from compliance.register.selectors.systems import governed_system
from evenhand.errors import InputError
from evenhand.law.ai_act.incidents import incident_clock
from evenhand.presentation.figures import long_date
from reports.dossiers.models import INCIDENT_FLOW, Incident
from reports.dossiers.selectors.records import get_incident
from reports.dossiers.services.reminders import remind_of_incident
from reports.dossiers.services.risks import require_member
from reports.dossiers.services.wording import require_likely_day
from reports.services.notes import checked_note


@transaction.atomic
def open_incident(*, actor: Actor, system_id: UUID, **account: Any) -> Incident:
    """`account` is its title, description, kinds, aware_on and owner."""
    system = governed_system(actor, system_id, Action.TRACK_DUTIES)
    incident = Incident.objects.create(org=actor.org, system=system, **_facts(actor, **account))
    _log_clock(actor, incident, "recorded")
    return incident


@transaction.atomic
def correct_incident(*, actor: Actor, incident_id: UUID, **account: Any) -> Incident:
    """Putting off the limit is a decision, as dismissing the incident is."""
    incident = _workable(actor, incident_id)
    facts = _facts(actor, **account)
    if facts["report_by"] > incident.report_by and not actor.can(Action.DECIDE):
        raise InputError("That puts off the limit, which only governance or legal can do.")
    INCIDENT_FLOW.advance(incident, "correct", **facts)
    _log_clock(actor, incident, "corrected")
    return incident


@transaction.atomic
def report_incident(
    *, actor: Actor, incident_id: UUID, reported_on: date, reported_to: str
) -> Incident:
    incident = _workable(actor, incident_id)
    if not incident.aware_on <= reported_on <= timezone.localdate():
        raise InputError(
            f"Give a day from {long_date(incident.aware_on)}, when it became known, to today."
        )
    reported_to = checked_note(reported_to, missing="Name the authority that was told.")
    INCIDENT_FLOW.advance(incident, "report", reported_on=reported_on, reported_to=reported_to)
    summary = f"noted that “{incident}” was reported on {long_date(reported_on)}"
    record(actor, "incident.reported", incident, summary, to=reported_to, late=incident.is_late)
    return incident


@transaction.atomic
def close_incident(*, actor: Actor, incident_id: UUID, conclusion: str) -> Incident:
    incident = _workable(actor, incident_id)
    conclusion = checked_note(conclusion, missing="Give the cause, and what was done about it.")
    INCIDENT_FLOW.advance(incident, "close", conclusion=conclusion)
    record(actor, "incident.closed", incident, f"closed “{incident}”", note=conclusion)
    return incident


@transaction.atomic
def dismiss_incident(*, actor: Actor, incident_id: UUID, conclusion: str) -> Incident:
    incident = _workable(actor, incident_id)
    require(actor, Action.DECIDE, incident)
    conclusion = checked_note(conclusion, missing="Say why it need not be reported.")
    INCIDENT_FLOW.advance(incident, "dismiss", conclusion=conclusion)
    summary = f"decided that “{incident}” need not be reported"
    record(actor, "incident.dismissed", incident, summary, note=conclusion)
    return incident


@transaction.atomic
def reopen_incident(*, actor: Actor, incident_id: UUID) -> Incident:
    """The clock still runs from the day on which it became known."""
    incident = _workable(actor, incident_id)
    INCIDENT_FLOW.advance(incident, "reopen", conclusion="")
    _log_clock(actor, incident, "reopened")
    return incident


def _workable(actor: Actor, incident_id: UUID) -> Incident:
    incident = get_incident(actor, incident_id)
    require(actor, Action.TRACK_DUTIES, incident)
    return incident


def _facts(
    actor: Actor,
    *,
    title: str,
    description: str,
    kinds: Collection[str],
    aware_on: date,
    owner: User,
) -> dict[str, Any]:
    if aware_on > timezone.localdate():
        raise InputError("The day on which it became known cannot be in the future.")
    require_likely_day(aware_on)
    require_member(actor, owner)
    clock = incident_clock(kinds, aware_on=aware_on)
    return {
        "title": checked_note(title, missing="Name the incident."),
        "description": checked_note(description, missing="Say what happened."),
        "kinds": " ".join(dict.fromkeys(kinds)),
        "aware_on": aware_on,
        "owner": owner,
        "report_by": clock.report_by,
        "source": clock.source,
        "rules_version": clock.rules_version,
    }


def _log_clock(actor: Actor, incident: Incident, verb: str) -> None:
    summary = f"{verb} the incident “{incident}”, to be reported by {long_date(incident.report_by)}"
    facts = {"aware_on": incident.aware_on, "kinds": incident.kinds, "note": incident.description}
    record(actor, f"incident.{verb}", incident, summary, **facts)
    remind_of_incident(incident)
