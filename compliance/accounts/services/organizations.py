import secrets

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.text import slugify

from compliance.accounts.access import Actor, actor_for, may_open_organizations
from compliance.accounts.log import record
from compliance.accounts.models import Membership, Organization, Role, User


@transaction.atomic
def open_organization(*, user: User, name: str, host_firm: str = "") -> Actor:
    """Open the user's own organization or, given their audit firm's name, a client's."""
    if not may_open_organizations(user):
        raise PermissionDenied("Ask the operator of this installation to open an organization.")
    org = Organization.objects.create(
        name=name, slug=_free_slug(name), host=user if host_firm else None, host_firm=host_firm
    )
    if host_firm:
        record(user, "organization.opened", org, f"opened {name} as a client of {host_firm}")
    else:
        Membership.objects.create(org=org, user=user, role=Role.OWNER)
        record(user, "organization.opened", org, f"opened {name}")
    return actor_for(user, org.slug)


def lock_people(org: Organization) -> None:
    """Changes to an organization's people take turns, so that two cannot pass one check."""
    Organization.objects.select_for_update(no_key=True).get(id=org.id)


def _free_slug(name: str) -> str:
    slug = slugify(name)[:40].strip("-") or "organization"
    taken = Organization.objects.filter(slug=slug).exists()
    return f"{slug}-{secrets.token_hex(3)}" if taken else slug
