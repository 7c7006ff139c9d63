from uuid import UUID

from django.db.models import Q, QuerySet

from compliance.accounts.access import Action, Actor, get_visible, visible
from compliance.accounts.models import TenantModel
from compliance.models import AISystem, Job, SystemVersion

_SEARCHED = ("name", "purpose", "vendor", "owner", "jobs", "places")


def list_systems(actor: Actor) -> QuerySet[AISystem]:
    return visible(actor, AISystem.objects.order_by("name", "id"))


def search_systems(actor: Actor, words: str) -> QuerySet[AISystem]:
    """Those in which every word appears somewhere."""
    systems = list_systems(actor)
    for word in words.split():
        anywhere = {f"{field}__icontains": word for field in _SEARCHED}
        systems = systems.filter(Q(**anywhere, _connector=Q.OR))
    return systems


def get_system(actor: Actor, system_id: UUID, *, lock: bool = False) -> AISystem:
    """With `lock`, other writers to the system wait for the caller's transaction."""
    systems = AISystem.objects.select_for_update(no_key=True) if lock else AISystem.objects.all()
    return get_visible(actor, systems, system_id)


def list_system_versions(actor: Actor, system_id: UUID) -> QuerySet[SystemVersion]:
    """Newest first."""
    versions = SystemVersion.objects.filter(system_id=system_id).select_related("made_by")
    return visible(actor, versions).order_by("-revision")


def get_job(actor: Actor, job_id: UUID) -> Job:
    jobs = Job.objects.all()
    if not actor.can(Action.VIEW_GOVERNANCE):
        jobs = jobs.filter(kind__regex=r"^(audits|reports)\.")
    return get_visible(actor, jobs, job_id)


def latest_job(actor: Actor, subject: TenantModel) -> Job | None:
    return visible(actor, Job.objects.filter(subject_id=subject.id)).order_by("created_at").last()
