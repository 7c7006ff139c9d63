"""The schedule in real processes: the embedded worker, and Celery beat over Redis."""

import pytest

from tests.support.listeners import listening
from tests.support.server import installation, needs_broker, wait_for

NOTIFY = """
from compliance.accounts.models import User
from compliance.accounts.services.organizations import open_organization
from compliance.notices.services import notify
from compliance.notices.services.webhooks import add_webhook
actor = open_organization(user=User.objects.create_superuser("a@example.com", "A", None), name="O")
add_webhook(actor=actor, name="Chat", url="http://127.0.0.1:{port}/")
for key in "abc":
    notify(org=actor.org, system=None, key=key, text=key, path="")
"""
DELIVERED = "SELECT attempts FROM notices_delivery WHERE state = 'delivered'"


@pytest.mark.parametrize("mode", ["embedded", pytest.param("celery", marks=needs_broker)])
def test_two_workers_deliver_what_waited_for_them_once(tmp_path, mode):
    allowed = {"EVENHAND_WEBHOOK_NETWORKS": "127.0.0.1/32"}
    with listening() as hook, installation(tmp_path, services=mode == "celery", **allowed) as site:
        assert site.run("manage", "migrate", "--skip-checks").returncode == 0
        site.python(NOTIFY.format(port=hook.server_port))

        for _ in range(2):
            site.spawn("worker", "--queue", "quick")

        wait_for(lambda: site.query(DELIVERED) == [(1,)] * 3, "the deliveries")
        assert len(hook.requests) == 3
        assert "Traceback" not in site.output
