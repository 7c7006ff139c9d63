from uuid import UUID

from django.db.models import QuerySet

from compliance.accounts.access import Actor, get_visible, visible
from compliance.accounts.models import TenantModel
from compliance.models import AISystem, Job


def list_systems(actor: Actor) -> QuerySet[AISystem]:
    return visible(actor, AISystem.objects.order_by("name", "id"))


def get_system(actor: Actor, system_id: UUID) -> AISystem:
    return get_visible(actor, AISystem.objects.all(), system_id)


def get_job(actor: Actor, job_id: UUID) -> Job:
    return get_visible(actor, Job.objects.all(), job_id)


def latest_job(actor: Actor, subject: TenantModel) -> Job | None:
    return visible(actor, Job.objects.filter(subject_id=subject.id)).order_by("created_at").last()
