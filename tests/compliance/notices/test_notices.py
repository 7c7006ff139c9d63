import hashlib
import hmac
import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from compliance.accounts.models import LogEntry, Membership
from compliance.notices.models import Delivery, Receipt, Webhook
from compliance.notices.selectors import unread_notices
from compliance.notices.services import notify
from compliance.notices.services.deliveries import deliver_due
from compliance.notices.services.webhooks import add_webhook


def tell(world, key="one", text="Something happened.", path="systems/", **whom):
    notify(org=world.org, system=world.system, key=key, text=text, path=path, **whom)


@pytest.fixture
def webhook(world, listener):
    return add_webhook(actor=world.governance, name="Chat", url=listener.url)


def test_each_member_is_told_once_for_a_key_and_outsiders_never(world, foreign):
    users = [world.users["legal"], world.users["auditor"], foreign.users["legal"]]
    for _ in range(2):
        tell(world, users=users, roles=["legal", "owner", "auditor"])

    told = sorted(Receipt.objects.values_list("user__email", flat=True))
    assert told == ["legal@acme.example", "owner@acme.example"]
    assert not Delivery.objects.exists()


@pytest.mark.parametrize("path", ["systems/", "/o/acme/systems/"])
def test_opening_a_notice_reads_it_for_that_person_alone(world, path):
    tell(world, path=path, roles=["legal", "owner"])
    url = world.url("notices:follow", unread_notices(world.legal).get().id)

    assert "1 unread" in world.client("legal").get(world.url("home")).text
    assert world.client("owner").get(url).status_code == 404
    assert world.client("legal").get(url).url == "/o/acme/systems/"
    assert "unread" not in world.client("legal").get(world.url("home")).text
    assert unread_notices(world.owner).count() == 1


def test_email_goes_to_those_who_are_still_members(world, settings, mailoutbox):
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, "https://evenhand.example"
    tell(world, text="A breach.\r\nBcc: someone@example.com", roles=["legal", "viewer"])
    Membership.objects.filter(role="viewer").update(ended_at=timezone.now())

    deliver_due()
    deliver_due()

    [mail] = mailoutbox
    assert mail.recipients() == ["legal@acme.example"]
    assert mail.subject == "[Evenhand] A breach. Bcc: someone@example.com"
    assert "https://evenhand.example/o/acme/systems/" in mail.body


def test_a_mail_server_that_is_down_is_tried_again(world, settings, network):
    settings.SENDS_EMAIL = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST = "mail.example"
    tell(world, roles=["legal"])

    deliver_due()

    assert network.dialed == [("mail.example", 25)]
    delivery = Delivery.objects.get()
    assert (delivery.state, delivery.attempts) == ("waiting", 1)
    assert "mail server" in delivery.outcome


def test_a_webhook_is_signed_and_keeps_text_as_text(world, foreign, webhook, listener):
    tell(world, text="<!channel> R&D <https://x.example|click>")
    tell(foreign)

    deliver_due()

    [(_, headers, body)] = listener.requests
    signed = headers["Evenhand-Timestamp"].encode() + b"." + body
    expected = hmac.new(webhook.secret.encode(), signed, hashlib.sha256).hexdigest()
    assert headers["Evenhand-Signature"] == f"v1={expected}"
    payload = json.loads(body)
    assert payload["text"] == "&lt;!channel&gt; R&amp;D &lt;https://x.example|click&gt;"
    assert payload["message"] == "<!channel> R&D <https://x.example|click>"
    assert Delivery.objects.get().state == "delivered"


def test_a_failing_webhook_is_tried_at_growing_intervals_and_then_given_up(
    world, webhook, listener
):
    listener.status = 500
    tell(world)
    minutes = []

    for _ in range(7):
        deliver_due()
        deliver_due()
        if due_at := Delivery.objects.get().due_at:
            minutes.append(round((due_at - timezone.now()) / timedelta(minutes=1)))
            Delivery.objects.update(due_at=timezone.now())

    assert minutes == [1, 5, 30, 120, 360, 1440]
    assert len(listener.requests) == 7
    assert len({json.loads(body)["id"] for *_, body in listener.requests}) == 1
    page = world.client("owner").get(world.url("notices:webhooks")).text
    assert "Failed" in page
    assert "It answered 500." in page
    assert "words from the other end" not in page


def test_a_host_that_turns_private_later_is_not_dialed(world, webhook, network):
    network.names["hooks.example"] = ["10.1.2.3"]
    tell(world)

    deliver_due()

    assert network.dialed == []
    assert "not on the public internet" in Delivery.objects.get().outcome


def test_a_dead_webhook_holds_up_nothing_else(world, webhook, listener, settings, mailoutbox):
    settings.SENDS_EMAIL, listener.status = True, 503
    for key in "abc":
        tell(world, key=key, roles=["legal"])

    deliver_due()

    assert (len(listener.requests), len(mailoutbox)) == (1, 3)


def test_the_secret_is_shown_once_and_the_address_never(world, listener):
    client, url = world.client("governance"), world.url("notices:webhooks")

    first = client.post(url, {"name": "Chat", "url": listener.url}).text

    secret = re.search(r'value="([0-9a-f]{64})" readonly', first)[1]
    assert secret == Webhook.objects.get().secret
    later = client.get(url).text + str(list(LogEntry.objects.values()))
    assert secret not in later
    assert "t0ken" not in later


def test_a_loopback_webhook_is_refused_by_default(world, network):
    network.names["hooks.example"] = ["127.0.0.1"]
    fields = {"name": "Chat", "url": "https://hooks.example/"}

    page = world.client("owner").post(world.url("notices:webhooks"), fields).text

    assert "EVENHAND_WEBHOOK_NETWORKS" in page
    assert not Webhook.objects.exists()
