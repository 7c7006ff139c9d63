"""Raising a notice, and marking it read."""

from collections.abc import Iterable
from hashlib import sha256
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from compliance.accounts.access import Actor, get_visible
from compliance.accounts.models import Membership, Organization, User
from compliance.models import AISystem
from compliance.notices.models import Delivery, Notice, Receipt, Webhook
from compliance.notices.selectors import my_notices, unread_notices


@transaction.atomic
def notify(
    *,
    org: Organization,
    system: AISystem | None,
    key: str,
    text: str,
    path: str,
    users: Iterable[User] = (),
    roles: Iterable[str] = (),
) -> None:
    """Tell these members, and every webhook, once for each key in the organization.

    `text` is a plain sentence that names the system. It leaves the installation, so it must hold
    no applicant row and nothing from counsel's notes. `path` is the page to open, with or without
    the leading /o/<slug>/. Auditors and former members are never told.
    """
    notice, is_new = Notice.objects.get_or_create(
        org=org,
        key_sha256=sha256(key.encode()).hexdigest(),
        defaults={"system": system, "text": text, "path": path.removeprefix(f"/o/{org.slug}/")},
    )
    if not is_new:
        return
    wanted = Q(user__in=list(users)) | Q(role__in=list(roles))
    readers = current_members(org.id).filter(wanted).values_list("user_id", flat=True)
    Receipt.objects.bulk_create(Receipt(org=org, notice=notice, user_id=one) for one in readers)
    deliveries = [
        Delivery(org=org, notice=notice, webhook=one) for one in Webhook.objects.filter(org=org)
    ]
    if settings.SENDS_EMAIL:
        deliveries += [Delivery(org=org, notice=notice, user_id=one) for one in readers]
    Delivery.objects.bulk_create(deliveries)


def current_members(org_id: UUID) -> QuerySet[Membership]:
    return Membership.objects.filter(org_id=org_id, ended_at=None, user__is_active=True)


def read_notice(*, actor: Actor, receipt_id: UUID) -> Notice:
    receipt = get_visible(actor, my_notices(actor), receipt_id)
    unread_notices(actor).filter(id=receipt.id).update(read_at=timezone.now())
    return receipt.notice


def read_all(*, actor: Actor) -> None:
    unread_notices(actor).update(read_at=timezone.now())
