"""Cases, their timelines and their evidence."""

from hashlib import sha256
from uuid import UUID

from django.db.models import Q, QuerySet

from audits.cases.models import UNCLOSED, Case, CaseState, Event, Measurement
from audits.cases.sources import run_key
from audits.models import Run
from audits.selectors import succeeded_runs
from compliance.accounts.access import GRANTS, Action, Actor, get_visible, visible
from compliance.accounts.models import Membership, Role, User

FLAGS_FINGERPRINT = "flags"


def guardrail_fingerprint(name: str) -> str:
    """All of a guardrail's groups share a case: one gap shows in many cells."""
    return "guardrail:" + sha256(name.strip().casefold().encode()).hexdigest()


def list_cases(actor: Actor) -> QuerySet[Case]:
    """The gravest first, then the soonest due. Empty for an auditor."""
    cases = visible(actor, Case.objects.select_related("org", "system", "owner"))
    if not actor.can(Action.VIEW_GOVERNANCE):
        return cases.none()
    return cases.order_by("-severity", "due_on", "number")


def get_case(actor: Actor, case_id: UUID) -> Case:
    return get_visible(actor, list_cases(actor), case_id)


def open_cases(actor: Actor, system_id: UUID | None = None) -> QuerySet[Case]:
    """For reports, model cards and the dashboard."""
    cases = list_cases(actor).filter(state__in=UNCLOSED)
    return cases.filter(system_id=system_id) if system_id else cases


def accepted_risks(actor: Actor, system_id: UUID) -> QuerySet[Case]:
    """Closed for now, with the gap still there."""
    return list_cases(actor).filter(system_id=system_id, state=CaseState.ACCEPTED)


def guardrail_case(actor: Actor, system_id: UUID, name: str) -> Case | None:
    fingerprint = guardrail_fingerprint(name)
    return list_cases(actor).filter(system_id=system_id, fingerprint=fingerprint).first()


def my_work(actor: Actor) -> QuerySet[Case]:
    """The actor's own cases and, for those who decide, the ownerless and others' proposals."""
    mine = Q(owner=actor.user)
    if actor.can(Action.DECIDE):
        mine |= Q(state=CaseState.AWAITING_ACCEPTANCE) & ~Q(proposed_by=actor.user)
        if actor.role != Role.LEGAL:
            mine |= Q(owner=None) | ~Q(owner__in=members_who_may(actor.org.id, Action.WORK_CASES))
    return open_cases(actor).filter(mine).order_by("due_on", "number")


def case_events(actor: Actor, case: Case) -> QuerySet[Event]:
    """Oldest first."""
    return visible(actor, case.events.select_related("file").order_by("number"))


def case_measurements(actor: Actor, case: Case) -> QuerySet[Measurement]:
    """Newest first. The `evidence` of each costs one more query."""
    return visible(actor, case.measurements.defer("evidence_json").order_by("-created_at"))


def is_signed_record(sha256: str) -> bool:
    """For the public: whoever holds the file may learn that it was signed here."""
    return Event.objects.filter(kind__in=["signed", "countersigned"], file__sha256=sha256).exists()


def roles_that_may(action: Action) -> list[Role]:
    return [role for role, actions in GRANTS.items() if action in actions]


def members_who_may(org_id: UUID, action: Action) -> QuerySet[User]:
    members = Membership.objects.filter(
        org_id=org_id, ended_at=None, role__in=roles_that_may(action)
    )
    return User.objects.filter(id__in=members.values("user"), is_active=True).order_by("full_name")


def uninvestigated_run(actor: Actor, system_id: UUID) -> Run | None:
    """The system's latest run, if it has flags and no case has taken it in."""
    run = succeeded_runs(actor).filter(system_id=system_id).first()
    taken_in = Measurement.objects.filter(case__system_id=system_id)
    if run and run.ratios_below and not taken_in.filter(key=run_key(run)).exists():
        return run
    return None
