"""Adding, trying and removing webhooks."""

import secrets
from uuid import UUID

from django.db import transaction

from compliance.accounts.access import Action, Actor, require
from compliance.accounts.log import record
from compliance.notices.models import Delivery, Notice, Webhook
from compliance.notices.outbound import checked_addresses
from compliance.notices.selectors import get_webhook, list_webhooks
from evenhand.errors import InputError

MAX_WEBHOOKS = 20


def add_webhook(*, actor: Actor, name: str, url: str) -> Webhook:
    """Show its `secret` now, and never again."""
    require(actor, Action.MANAGE_WEBHOOKS)
    if list_webhooks(actor).count() >= MAX_WEBHOOKS:
        raise InputError(f"An organization may have {MAX_WEBHOOKS} webhooks. Remove one first.")
    checked_addresses(url)  # it may wait for DNS, so not inside the transaction
    with transaction.atomic():
        secret = secrets.token_hex(32)
        webhook = Webhook.objects.create(org=actor.org, name=name, url=url, secret=secret)
        record(actor, "webhook.added", webhook, f"added the webhook “{name}”, to {webhook.host}")
    return webhook


@transaction.atomic
def send_test(*, actor: Actor, webhook_id: UUID) -> None:
    webhook = get_webhook(actor, webhook_id)
    text = f"{actor.user} sent this from Evenhand to test the webhook “{webhook}”."
    notice = Notice.objects.create(
        org=actor.org, key_sha256=secrets.token_hex(32), text=text, path="notices/webhooks/"
    )
    Delivery.objects.create(org=actor.org, notice=notice, webhook=webhook)


@transaction.atomic
def remove_webhook(*, actor: Actor, webhook_id: UUID) -> None:
    webhook = get_webhook(actor, webhook_id)
    record(actor, "webhook.removed", webhook, f"removed the webhook “{webhook}”, to {webhook.host}")
    webhook.delete()
