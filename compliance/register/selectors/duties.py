"""What a system owes, and how far each duty has come."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db.models import F, QuerySet
from django.http import Http404
from django.utils import timezone
from msgspec.structs import replace

from compliance.accounts.access import GRANTS, Action, Actor, get_visible
from compliance.accounts.models import User
from compliance.accounts.selectors import list_members
from compliance.models import AISystem
from compliance.register.models import UNFINISHED, Adoption, Duty, Evidence, Progress
from compliance.register.proof import Proof
from compliance.register.selectors.classifications import current_classification
from compliance.register.selectors.systems import governed
from evenhand.law.frameworks import framework_duties, frameworks
from evenhand.law.obligation import Obligation, status_on


@dataclass(frozen=True)
class TrackedDuty:
    obligation: Obligation
    duty: Duty  # unsaved until someone works on it
    proofs: tuple[Proof, ...]

    @property
    def is_proven(self) -> bool:
        return any(not proof.stale for proof in self.proofs)

    @property
    def is_unproven(self) -> bool:
        """Marked done, on evidence that has since gone stale or been taken away."""
        return self.duty.progress == Progress.DONE and not self.is_proven

    @property
    def is_open(self) -> bool:
        return self.duty.progress in UNFINISHED or self.is_unproven

    @property
    def due_on(self) -> date | None:
        """The team's own date or else the law's, if that is still to come."""
        upcoming = self.obligation.status == "upcoming"
        return self.duty.due_on or (self.obligation.applies_from if upcoming else None)

    @property
    def is_overdue(self) -> bool:
        return self.is_open and self.due_on is not None and self.due_on < timezone.localdate()

    @property
    def status(self) -> str:
        if self.is_unproven:
            return "Evidence is stale" if self.proofs else "Evidence is missing"
        return "Overdue" if self.is_overdue else self.duty.get_progress_display()


def list_adoptions(actor: Actor, system_id: UUID) -> QuerySet[Adoption]:
    return governed(actor, Adoption.objects.filter(system_id=system_id)).order_by("framework")


def obligations_of(actor: Actor, system_id: UUID) -> list[Obligation]:
    """As they fall today: the EU AI Act's first, then those of each adopted framework."""
    today = timezone.localdate()
    classification = current_classification(actor, system_id)
    owed = [
        replace(one, status=status_on(today, one.applies_from)) if one.status == "upcoming" else one
        for one in (classification.result.obligations if classification else ())
    ]
    for adoption in list_adoptions(actor, system_id).filter(framework__in=frameworks()):
        owed += framework_duties(adoption.framework, roles=adoption.roles, on=today).obligations
    return owed


def tracked_duties(actor: Actor, system: AISystem, offered: Iterable[Proof]) -> list[TrackedDuty]:
    """`offered` is what other areas hold: audits, monitors, documents and model cards."""
    duties = governed(actor, Duty.objects.filter(system=system).select_related("owner"))
    saved = {duty.key: duty for duty in duties}
    files = defaultdict(list)
    for evidence in list_evidence(actor, system.id).annotate(key=F("duties__key")):
        files[evidence.key].append(evidence.proof)
    offered = list(offered)
    return [
        TrackedDuty(
            one,
            saved.get(one.id) or Duty(org=actor.org, system=system, key=one.id, title=one.title),
            tuple(
                proof.judged(system)
                for proof in (*(proof for proof in offered if proof.fits(one)), *files[one.id])
            ),
        )
        for one in obligations_of(actor, system.id)
    ]


def tracked_duty(actor: Actor, system: AISystem, key: str, offered: Iterable[Proof]) -> TrackedDuty:
    for one in tracked_duties(actor, system, offered):
        if one.obligation.id == key:
            return one
    raise Http404


def duty_owners(actor: Actor) -> QuerySet[User]:
    roles = [role for role, actions in GRANTS.items() if Action.TRACK_DUTIES in actions]
    members = list_members(actor).filter(role__in=roles)
    return User.objects.filter(id__in=members.values("user"), is_active=True).order_by("full_name")


def list_evidence(actor: Actor, system_id: UUID) -> QuerySet[Evidence]:
    """The uploaded files, newest first."""
    evidence = Evidence.objects.filter(system_id=system_id).select_related("file")
    return governed(actor, evidence).order_by("-created_at")


def get_evidence(actor: Actor, evidence_id: UUID) -> Evidence:
    return get_visible(actor, governed(actor, Evidence.objects.select_related("file")), evidence_id)
