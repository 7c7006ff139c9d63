from compliance.accounts.selectors import list_engagements, list_members
from compliance.accounts.services.invitations import engage_auditor, invite_member
from compliance.jobs.queue import enqueue
from compliance.models import Queue
from tests.support.accounts import FIRM, next_month
from tests.support.routes import EVERYONE, MEMBERS, Open, Route

OWNER = {"owner"}
GOVERNING = {"owner", "governance"}


def build(world):
    invited_auditor = engage_auditor(
        actor=world.governance,
        system_id=world.system.id,
        email="new@audit.example",
        firm=FIRM,
        ends_on=next_month(),
    )
    return {
        "system": world.system.id,
        "member": list_members(world.owner).get(role="viewer").id,
        "engagement": list_engagements(world.owner).get(auditor=world.users["auditor"]).id,
        "invitation": invited_auditor.invitation.id,
        "token": invite_member(actor=world.owner, email="new@example.com", role="legal").token,
        "job": enqueue(world.owner, "audits.nothing", world.system, queue=Queue.QUICK).id,
    }


def the(name):
    return lambda made: [made[name]]


ROUTES = {
    "start": Open("anyone"),
    "health": Open("anyone"),
    "setup": Open("anyone", args=lambda made: ["spent"]),
    "join": Open("anyone", args=the("token")),
    "organizations": Open("signed in"),
    "open_organization": Open("operator"),
    "account_login": Open("anyone"),
    "account_logout": Open("anyone"),
    "account_inactive": Open("anyone"),
    "account_change_password": Open("signed in"),
    "reset_password": Open("anyone", args=lambda made: ["nobody", "spent"]),
    "home": Route(get=EVERYONE),
    "job": Route(get=EVERYONE, args=the("job")),
    "systems:list": Route(get=EVERYONE),
    "systems:register": Route(get=GOVERNING, post=GOVERNING),
    "systems:detail": Route(get=EVERYONE, args=the("system")),
    "systems:edit": Route(get=GOVERNING, post=GOVERNING, args=the("system")),
    "people:list": Route(get=EVERYONE),
    "people:invite": Route(get=OWNER, post=OWNER),
    "people:engage": Route(get=GOVERNING, post=GOVERNING),
    "people:member": Route(get=OWNER, post=OWNER, args=the("member")),
    "people:remove": Route(post=OWNER, args=the("member")),
    "people:cancel": Route(post=GOVERNING, args=the("invitation")),
    "people:end": Route(post=GOVERNING, args=the("engagement")),
    "activity:list": Route(get=EVERYONE),
    "activity:verify": Route(post=MEMBERS),
}
