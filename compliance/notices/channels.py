"""A notice as an email, and as a signed webhook request."""

import hmac
import html
import json
import time
from textwrap import shorten

from django.conf import settings
from django.core.mail import EmailMessage

from compliance.accounts.models import User
from compliance.notices.models import Notice, Webhook
from compliance.notices.outbound import NotDelivered, post


def send_email(notice: Notice, user: User) -> str:
    link = _link(notice) or "You will find it in Evenhand, under Notices."
    message = EmailMessage(
        subject=f"[Evenhand] {shorten(notice.text, 150, placeholder='…')}",
        body=f"{notice.text}\n\n{link}\n\nYou get this as a member of {notice.org}.\n",
        to=[user.email],
        headers={"Auto-Submitted": "auto-generated"},
    )
    try:
        message.send()
    except OSError:
        raise NotDelivered("The mail server could not be reached, or refused it.") from None
    return "The mail server accepted it."


def send_webhook(notice: Notice, webhook: Webhook) -> str:
    body, now = _payload(notice), str(int(time.time()))
    signature = hmac.new(webhook.secret.encode(), f"{now}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Evenhand",
        "Evenhand-Timestamp": now,
        "Evenhand-Signature": f"v1={signature.hexdigest()}",
    }
    status = post(webhook.url, body, headers)
    if 300 <= status < 400:
        raise NotDelivered(f"It answered {status}. Redirects are not followed.")
    if not 200 <= status < 300:
        raise NotDelivered(f"It answered {status}.")
    return f"It answered {status}."


def _payload(notice: Notice) -> bytes:
    link = _link(notice)
    fields = {
        "format": 1,
        "id": str(notice.id),
        # Slack reads &, < and > as markup, and would turn <!channel> into a page to everyone.
        "text": html.escape(f"{notice.text} {link or ''}".strip(), quote=False),
        "mrkdwn": False,
        "message": notice.text,
        "url": link,
        "organization": notice.org.slug,
        "system": notice.system and {"id": str(notice.system.id), "name": notice.system.name},
        "created_at": notice.created_at.isoformat(),
    }
    return json.dumps(fields).encode()


def _link(notice: Notice) -> str | None:
    return f"{settings.PUBLIC_URL}{notice.page}" if settings.PUBLIC_URL else None
