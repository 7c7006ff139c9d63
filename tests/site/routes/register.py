from compliance.register.services.candidates import receive_request
from tests.support import register as made_up
from tests.support.routes import MEMBERS, Route

GOVERNING = {"owner", "governance"}
TEAM = MEMBERS - {"viewer"}
LEGAL = {"legal"}
DECIDING = GOVERNING | LEGAL


def build(world):
    classification = made_up.answered(world)
    request = receive_request(
        actor=world.analyst,
        system_id=world.system.id,
        reference="HR-1",
        received_on=made_up.days_from_now(0),
    )
    return {
        "system": world.system.id,
        "classification": classification.id,
        "screen": "roles",
        "duty": made_up.LITERACY,
        "evidence": made_up.evidence_for(world).id,
        "posting": made_up.posted(world).id,
        "notice": made_up.drafted_notice(world, made_up.days_from_now(0)).id,
        "request": request.id,
    }


def the(*names):
    return lambda made: [made[name] for name in names]


def form(roles, *names):
    return Route(get=roles, post=roles, args=the(*names))


ROUTES = {
    "calendar:list": Route(get=MEMBERS),
    "calendar:export": Route(get=MEMBERS),
    "register:import": form(GOVERNING),
    "register:confirm_import": Route(post=GOVERNING),
    "register:export": Route(get=MEMBERS),
    "register:act": Route(get=MEMBERS, args=the("system")),
    "register:questions": form(TEAM, "system", "screen"),
    "register:confirm": Route(post=TEAM, args=the("system")),
    "register:fines": Route(get=MEMBERS, args=the("system")),
    "register:classification": Route(get=MEMBERS, args=the("classification")),
    "register:sign": form(LEGAL, "classification"),
    "register:send_back": form(LEGAL, "classification"),
    "register:duties": Route(get=MEMBERS, args=the("system")),
    "register:frameworks": form(DECIDING, "system"),
    "register:duty": Route(get=MEMBERS, post=TEAM, args=the("system", "duty")),
    "register:link_evidence": Route(post=TEAM, args=the("system", "duty")),
    "register:evidence": Route(get=MEMBERS, args=the("evidence")),
    "register:ll144": Route(get=MEMBERS, args=the("system")),
    "register:decide": form(LEGAL, "system"),
    "register:post_summary": form(DECIDING, "system"),
    "register:post_data_policy": form(DECIDING, "system"),
    "register:take_down": Route(post=DECIDING, args=the("system", "posting")),
    "register:write_notice": form(TEAM, "system"),
    "register:notice": Route(get=MEMBERS, post=DECIDING, args=the("system", "notice")),
    "register:withdraw_notice": Route(post=DECIDING, args=the("system", "notice")),
    "register:receive_request": form(TEAM, "system"),
    "register:answer_request": form(TEAM, "system", "request"),
    "register:remove_request": Route(post=DECIDING, args=the("system", "request")),
    "register:penalties": Route(get=MEMBERS, args=the("system")),
}
