"""Taking on frameworks, and the work on each duty."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from uuid import UUID

from django.core.files import File
from django.db import transaction

from compliance.accounts.access import Action, Actor, get_visible
from compliance.accounts.log import record
from compliance.accounts.models import User
from compliance.models import AISystem
from compliance.notices.services import notify
from compliance.register.models import Duty, Evidence, Progress
from compliance.register.proof import Proof
from compliance.register.selectors.duties import (
    duty_owners,
    list_adoptions,
    list_evidence,
    obligations_of,
    tracked_duty,
)
from compliance.register.selectors.systems import governed_system
from compliance.storage import store_file
from evenhand.errors import InputError
from evenhand.law.frameworks import framework_duties, frameworks
from evenhand.presentation.figures import listed

MAX_EVIDENCE_MB = 200


@transaction.atomic
def adopt_frameworks(*, actor: Actor, system_id: UUID, roles: Mapping[str, Sequence[str]]) -> None:
    """`roles` is by framework. One that it leaves out is dropped, and the work on it is kept."""
    system = governed_system(actor, system_id, Action.DECIDE, lock=True)
    adoptions = list_adoptions(actor, system.id)
    if {one.framework: one.roles for one in adoptions} == roles:
        return
    adoptions.delete()
    for id, held in roles.items():
        if not framework_duties(id, roles=held, on=date.max).obligations:
            raise InputError(f"{frameworks()[id].title} has no duty for that role.")
        adoptions.create(org=actor.org, system=system, framework=id, roles=list(held))
    titles = listed([frameworks()[id].title for id in roles]) if roles else "none"
    what = f"chose the frameworks for {system}: {titles}"
    record(actor, "duty.frameworks", system, what, roles=roles)
    note_what_is_owed(actor, system)


def note_what_is_owed(actor: Actor, system: AISystem) -> None:
    """So that the calendar can leave out a duty that fell away, without reading the law."""
    owed = [one.id for one in obligations_of(actor, system.id)]
    Duty.objects.filter(system=system, key__in=owed).update(is_owed=True)
    Duty.objects.filter(system=system).exclude(key__in=owed).update(is_owed=False)


@transaction.atomic
def update_duty(
    *,
    actor: Actor,
    system_id: UUID,
    key: str,
    progress: str,
    owner: User | None = None,
    due_on: date | None = None,
    note: str = "",
    offered: Iterable[Proof] = (),
) -> Duty:
    system = governed_system(actor, system_id, Action.TRACK_DUTIES, lock=True)
    tracked = tracked_duty(actor, system, key, offered)
    duty = tracked.duty
    if owner and not duty_owners(actor).filter(id=owner.id).exists():
        raise InputError(f"{owner} has no role here that works on duties.")
    if progress == Progress.NOT_APPLICABLE:
        if not note.strip():
            raise InputError("Say in the note why this duty does not apply.")
        if (duty.progress, duty.note) != (progress, note) and not actor.can(Action.DECIDE_LAW):
            raise InputError("Only someone in the legal role can rule that a duty does not apply.")
    if progress == Progress.DONE and duty.progress != progress and not tracked.is_proven:
        raise InputError("A duty is done only once it has current evidence. Add some first.")
    facts = {"progress": Progress(progress), "owner": owner, "due_on": due_on, "note": note}
    changed = {name: value for name, value in facts.items() if getattr(duty, name) != value}
    if not changed:
        return duty
    for name, value in changed.items():
        setattr(duty, name, value)
    duty.save()
    what = f"updated the duty “{duty}” of {system}: {duty.get_progress_display().lower()}"
    entry = record(actor, "duty.updated", duty, what, **changed)
    if "owner" in changed and owner and owner != actor.user:
        notify(
            org=actor.org,
            system=system,
            key=f"duty-assigned:{entry.id}",
            text=f"{system}: the duty “{duty}” is now with {owner}.",
            path=f"systems/{system.id}/duties/{key}/",
            users=[owner],
        )
    return duty


def add_evidence(
    *,
    actor: Actor,
    system_id: UUID,
    key: str,
    file: File,
    title: str = "",
    current_through: date | None = None,
) -> Evidence:
    system = governed_system(actor, system_id, Action.TRACK_DUTIES)
    _duty_that_takes_files(actor, system, key)
    if file.size > MAX_EVIDENCE_MB * 1024**2:
        raise InputError(f"An evidence file can be up to {MAX_EVIDENCE_MB} MB.")
    stored = store_file(actor.org.id, file)
    with transaction.atomic():
        evidence = Evidence.objects.create(
            org=actor.org,
            system=system,
            title=title or stored.name[:200],
            file=stored,
            current_through=current_through,
            added_by=actor.user,
        )
        attach_evidence(actor=actor, system_id=system.id, key=key, evidence_id=evidence.id)
    return evidence


@transaction.atomic
def attach_evidence(*, actor: Actor, system_id: UUID, key: str, evidence_id: UUID) -> None:
    system = governed_system(actor, system_id, Action.TRACK_DUTIES, lock=True)
    evidence = get_visible(actor, list_evidence(actor, system.id), evidence_id)
    duty = _duty_that_takes_files(actor, system, key)
    duty.save()
    duty.files.add(evidence)
    what = f"added “{evidence}” as evidence for “{duty}” of {system}"
    record(actor, "duty.evidence_added", duty, what, sha256=evidence.file.sha256)


@transaction.atomic
def detach_evidence(*, actor: Actor, system_id: UUID, key: str, evidence_id: UUID) -> None:
    """The file stays with the system, and with any other duty that rests on it."""
    system = governed_system(actor, system_id, Action.TRACK_DUTIES, lock=True)
    evidence = get_visible(actor, list_evidence(actor, system.id), evidence_id)
    if duty := evidence.duties.filter(key=key).first():
        duty.files.remove(evidence)
        what = f"removed “{evidence}” from the evidence for “{duty}” of {system}"
        record(actor, "duty.evidence_removed", duty, what, sha256=evidence.file.sha256)


def _duty_that_takes_files(actor: Actor, system: AISystem, key: str) -> Duty:
    tracked = tracked_duty(actor, system, key, ())
    if "file" not in tracked.obligation.evidence:
        raise InputError("An uploaded file does not count as evidence for this duty.")
    return tracked.duty
