from uuid import UUID

from django.db.models import QuerySet

from compliance.accounts.access import Action, Actor, get_visible, require, visible
from compliance.notices.models import Delivery, Receipt, Webhook


def my_notices(actor: Actor) -> QuerySet[Receipt]:
    """Newest first."""
    require(actor, Action.VIEW_GOVERNANCE)
    receipts = Receipt.objects.filter(user=actor.user).select_related("notice__system")
    return visible(actor, receipts).order_by("-created_at")


def unread_notices(actor: Actor) -> QuerySet[Receipt]:
    return my_notices(actor).filter(read_at=None)


def list_webhooks(actor: Actor) -> QuerySet[Webhook]:
    require(actor, Action.MANAGE_WEBHOOKS)
    return visible(actor, Webhook.objects.order_by("created_at"))


def get_webhook(actor: Actor, webhook_id: UUID) -> Webhook:
    return get_visible(actor, list_webhooks(actor), webhook_id)


def list_deliveries(actor: Actor) -> QuerySet[Delivery]:
    require(actor, Action.MANAGE_WEBHOOKS)
    deliveries = Delivery.objects.select_related("notice", "webhook", "user")
    return visible(actor, deliveries).order_by("-created_at")
