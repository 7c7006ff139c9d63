"""Risks, oversight, incidents, cards, datasheets and packs."""

from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from audits.models import Dataset, Run
from audits.selectors import succeeded_runs
from compliance.accounts.access import Action, Actor, Row, get_visible, require
from compliance.register.selectors.systems import governed
from reports.dossiers.models import (
    Card,
    Datasheet,
    Incident,
    IncidentState,
    Oversight,
    Pack,
    Risk,
    RiskState,
)


@dataclass(frozen=True)
class Deadline:
    day: date
    title: str
    # An incident's report, or a risk's review.
    row: Incident | Risk


def deadlines(actor: Actor, most: int | None = None) -> list[Deadline]:
    """For the calendar, soonest first, in two queries."""
    live = Risk.objects.exclude(state=RiskState.RETIRED).only("system", "title", "review_on")
    risks = governed(actor, live).order_by("review_on")[:most]
    due = [
        *(
            Deadline(one.report_by, f"Report serious incident: {one}", one)
            for one in unreported_incidents(actor)[:most]
        ),
        *(Deadline(one.review_on, f"Review risk: {one}", one) for one in risks),
    ]
    return sorted(due, key=lambda deadline: deadline.day)[:most]


def list_risks(actor: Actor, system_id: UUID) -> QuerySet[Risk]:
    """Those that still apply first, the gravest first."""
    risks = governed(actor, Risk.objects.filter(system_id=system_id).select_related("owner"))
    risks = risks.alias(retired=Q(state=RiskState.RETIRED), weight=F("likelihood") * F("severity"))
    return risks.order_by("retired", "-weight", "created_at")


def get_risk(actor: Actor, risk_id: UUID) -> Risk:
    return _get(actor, Risk.objects.select_related("system"), risk_id)


def list_oversight(actor: Actor, system_id: UUID) -> QuerySet[Oversight]:
    """Newest first."""
    versions = Oversight.objects.filter(system_id=system_id).select_related("written_by")
    return governed(actor, versions).order_by("-version")


def list_incidents(actor: Actor, system_id: UUID) -> QuerySet[Incident]:
    """Newest first."""
    incidents = governed(actor, Incident.objects.filter(system_id=system_id))
    return incidents.order_by("-aware_on", "-created_at")


def unreported_incidents(actor: Actor) -> QuerySet[Incident]:
    """The soonest due first."""
    incidents = Incident.objects.filter(state=IncidentState.OPEN).select_related("system")
    return governed(actor, incidents).order_by("report_by")


def get_incident(actor: Actor, incident_id: UUID) -> Incident:
    return _get(actor, Incident.objects.select_related("system", "owner"), incident_id)


def list_cards(actor: Actor, system_id: UUID) -> QuerySet[Card]:
    """Newest first."""
    cards = Card.objects.filter(system_id=system_id).select_related("written_by")
    return governed(actor, cards).order_by("-version")


def get_card(actor: Actor, card_id: UUID) -> Card:
    return _get(actor, Card.objects.select_related("system", "written_by", "pdf"), card_id)


def list_datasets(actor: Actor, system_id: UUID) -> QuerySet[Dataset]:
    """Newest first. Each has `described`: whether its datasheet has been written."""
    datasets = Dataset.objects.filter(system_id=system_id).select_related("file")
    described = Exists(Datasheet.objects.filter(dataset=OuterRef("id")))
    return governed(actor, datasets.annotate(described=described)).order_by("-created_at")


def get_dataset(actor: Actor, dataset_id: UUID) -> Dataset:
    return _get(actor, Dataset.objects.select_related("system", "file"), dataset_id)


def datasheet_of(actor: Actor, dataset_id: UUID) -> Datasheet | None:
    sheets = Datasheet.objects.filter(dataset_id=dataset_id).select_related("written_by")
    return governed(actor, sheets).order_by("created_at").last()


def latest_run_on(actor: Actor, dataset: Dataset) -> Run | None:
    return succeeded_runs(actor).filter(Q(dataset=dataset) | Q(joined=dataset)).first()


def list_packs(actor: Actor, system_id: UUID) -> QuerySet[Pack]:
    """Newest first."""
    packs = Pack.objects.filter(system_id=system_id).select_related("file", "requested_by")
    return governed(actor, packs).order_by("-created_at")


def get_pack(actor: Actor, pack_id: UUID) -> Pack:
    return _get(actor, Pack.objects.select_related("file", "system"), pack_id)


def _get(actor: Actor, rows: QuerySet[Row], row_id: UUID) -> Row:
    row = get_visible(actor, rows, row_id)
    require(actor, Action.VIEW_GOVERNANCE)
    return row
