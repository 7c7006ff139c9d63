"""Nobody is on both sides of an audit."""

from compliance.accounts.models import Engagement, Membership, Organization
from evenhand.errors import InputError


def refuse_insider(org: Organization, email: str) -> None:
    if member := Membership.objects.filter(org=org, user__email=email).first():
        relation = "was" if member.ended_at else "is"
        raise InputError(
            f"{email} {relation} a member of {org.name}, and so cannot be its independent "
            "auditor. Engage someone from outside the organization."
        )


def refuse_auditor(org: Organization, email: str) -> None:
    engaged = Engagement.objects.current().filter(org=org, auditor__email=email).exists()
    if engaged or Organization.objects.filter(id=org.id, host__email=email).exists():
        raise InputError(
            f"{email} is an independent auditor of {org.name}, and so cannot also be a member."
        )
