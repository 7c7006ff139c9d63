from compliance.notices.models import Receipt, Webhook
from compliance.notices.services import notify
from tests.support.routes import MEMBERS, Route

MANAGERS = {"owner", "governance"}


def build(world):
    notify(org=world.org, system=None, key="k", text="News.", path="", roles=["legal"])
    return {"org": world.org, "receipt": Receipt.objects.get(org=world.org)}


def new_webhook(made):
    return [Webhook.objects.create(org=made["org"], name="Chat", url="https://hooks.example/").id]


ROUTES = {
    "notices:list": Route(get=MEMBERS, post=MEMBERS),
    "notices:follow": Route(get={"legal"}, args=lambda made: [made["receipt"].id]),
    "notices:webhooks": Route(get=MANAGERS, post=MANAGERS),
    "notices:test": Route(post=MANAGERS, args=new_webhook),
    "notices:remove": Route(post=MANAGERS, args=new_webhook),
}
