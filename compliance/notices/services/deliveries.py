"""Sends what is due, and tries again later where that fails."""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.utils import timezone

from compliance.notices.channels import send_email, send_webhook
from compliance.notices.models import Delivery, DeliveryState
from compliance.notices.outbound import NotDelivered
from compliance.notices.services.inbox import current_members

WAITS = tuple(timedelta(minutes=count) for count in (1, 5, 30, 120, 360, 1440))
ROUND = timedelta(seconds=30)


def deliver_due() -> None:
    """One round. Whatever it does not reach is still due in the next."""
    started = timezone.now()
    due = Delivery.objects.filter(due_at__lte=started).order_by("due_at")
    # One failure is all that a webhook gets in a round, so that a dead one starves no other.
    failing: set[UUID] = set()
    while timezone.now() < started + ROUND:
        waiting = due.exclude(webhook__in=failing)
        delivery = waiting.select_related(
            "notice__org", "notice__system", "webhook", "user"
        ).first()
        if delivery is None:
            return
        if not _attempt(delivery) and delivery.webhook_id:
            failing.add(delivery.webhook_id)


def _attempt(delivery: Delivery) -> bool:
    row, made = Delivery.objects.filter(id=delivery.id), delivery.attempts
    # Counted before it is sent, so that one which crashes its worker still ends.
    retry_at = timezone.now() + WAITS[made] if made < len(WAITS) else None
    state = DeliveryState.WAITING if retry_at else DeliveryState.FAILED
    if not row.filter(attempts=made).update(attempts=made + 1, due_at=retry_at, state=state):
        return True
    try:
        if delivery.webhook:
            outcome = send_webhook(delivery.notice, delivery.webhook)
        elif delivery.user and _is_still_wanted(delivery):
            outcome = send_email(delivery.notice, delivery.user)
        else:
            outcome = "Not sent: they are no longer a member, or email was turned off."
            row.update(state=DeliveryState.FAILED, due_at=None, outcome=outcome)
            return True
    except NotDelivered as error:
        row.update(outcome=str(error))
        return False
    row.update(state=DeliveryState.DELIVERED, due_at=None, outcome=outcome)
    return True


def _is_still_wanted(delivery: Delivery) -> bool:
    members = current_members(delivery.org_id)
    return settings.SENDS_EMAIL and members.filter(user=delivery.user).exists()
