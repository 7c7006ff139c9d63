"""All that the organization has on record about one system. Each part is read once, on use."""

from dataclasses import dataclass
from functools import cached_property

from audits.cases.models import Case, Choice
from audits.cases.selectors.cases import accepted_risks, open_cases
from audits.cases.selectors.studies import system_choices
from audits.guardrails.gate import Standing
from audits.guardrails.models import Policy
from audits.guardrails.selectors import list_policies
from audits.models import Dataset, Run
from audits.monitoring.models import Monitor
from audits.monitoring.selectors import monitor_of
from audits.selectors import succeeded_runs
from compliance.accounts.access import Actor
from compliance.accounts.models import Engagement
from compliance.accounts.selectors import list_engagements
from compliance.models import AISystem
from compliance.models.system import SystemVersion
from compliance.register.models import Classification
from compliance.register.selectors.classifications import (
    current_classification,
    list_classifications,
)
from compliance.register.selectors.systems import governed
from reports.dossiers.models import Card, Datasheet, Incident, Oversight, Risk, RiskState
from reports.dossiers.selectors import records
from reports.dossiers.selectors.breaches import breaches
from reports.models import STANDING, Report, State
from reports.selectors.reports import list_documents, signed_reports


@dataclass
class Knowledge:
    actor: Actor
    system: AISystem

    @cached_property
    def classification(self) -> Classification | None:
        return current_classification(self.actor, self.system.id)

    @cached_property
    def newer_answers(self) -> Classification | None:
        """Complete, not yet signed, and with another tier than the signed ones."""
        signed, newest = (
            self.classification,
            list_classifications(self.actor, self.system.id).first(),
        )
        differs = signed and newest and newest.tier not in (signed.tier, "incomplete")
        return newest if differs else None

    @cached_property
    def revisions(self) -> list[SystemVersion]:
        versions = SystemVersion.objects.filter(system=self.system).order_by("revision")
        return list(governed(self.actor, versions))

    @cached_property
    def runs(self) -> list[Run]:
        """The last run of each audit, newest first."""
        last: dict[object, Run] = {}
        for run in succeeded_runs(self.actor).filter(system=self.system):
            last.setdefault(run.audit_id, run)
        return list(last.values())

    @property
    def run(self) -> Run | None:
        return self.runs[0] if self.runs else None

    @cached_property
    def datasets(self) -> list[Dataset]:
        return list(records.list_datasets(self.actor, self.system.id))

    @cached_property
    def datasheet(self) -> Datasheet | None:
        """That of the latest run's data."""
        return records.datasheet_of(self.actor, self.run.dataset_id) if self.run else None

    @cached_property
    def policy(self) -> Policy | None:
        return list_policies(self.actor, self.system.id).first()

    @cached_property
    def breaches(self) -> list[Standing]:
        return breaches(self.actor, system=self.system).get(self.system.id, [])

    @cached_property
    def monitor(self) -> Monitor | None:
        return monitor_of(self.actor, self.system.id)

    @cached_property
    def cases(self) -> list[Case]:
        """Those that are open, and those closed with the gap still there."""
        return list(
            open_cases(self.actor, self.system.id) | accepted_risks(self.actor, self.system.id)
        )

    @cached_property
    def choices(self) -> list[Choice]:
        return system_choices(self.actor, self.system.id)

    @cached_property
    def risks(self) -> list[Risk]:
        return list(records.list_risks(self.actor, self.system.id).exclude(state=RiskState.RETIRED))

    @cached_property
    def oversight(self) -> Oversight | None:
        return records.list_oversight(self.actor, self.system.id).first()

    @cached_property
    def incidents(self) -> list[Incident]:
        return list(records.list_incidents(self.actor, self.system.id))

    @cached_property
    def engagements(self) -> list[Engagement]:
        """Past ones too."""
        return list(list_engagements(self.actor).filter(system=self.system))

    @cached_property
    def card(self) -> Card | None:
        return records.list_cards(self.actor, self.system.id).first()

    @cached_property
    def reports(self) -> list[Report]:
        return list(signed_reports(self.actor, self.system.id))

    @cached_property
    def documents(self) -> list[Report]:
        """The versions that are signed and stand, or are being written. Newest first."""
        documents = list_documents(self.actor).filter(system=self.system, ended_at=None)
        return list(documents.order_by("-version"))

    def is_outdated(self, run: Run | None) -> bool:
        """Whether the system changed materially after this run."""
        changed = self.system.revised_at
        return bool(run and changed and run.created_at < changed)

    def latest(self, key: str) -> Report | None:
        return next((one for one in self.documents if one.document == key), None)

    def signed(self, key: str) -> Report | None:
        standing = (one for one in self.documents if one.state in STANDING)
        return next((one for one in standing if one.document == key), None)

    def approved(self, key: str) -> Report | None:
        signed = self.signed(key)
        return signed if signed and signed.state == State.APPROVED else None
