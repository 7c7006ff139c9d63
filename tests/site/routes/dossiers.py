from tests.support.dossiers import card, incident, packed, risk, written
from tests.support.reports import finished_run
from tests.support.routes import MEMBERS, Route

TEAM = MEMBERS - {"viewer"}
PREPARERS = TEAM - {"legal"}
DECIDING = TEAM - {"analyst"}


def build(world):
    return {
        "system": world.system.id,
        "dataset": finished_run(world.analyst, world.system).dataset_id,
        "document": written(world).id,
        "card": card(world).id,
        "risk": risk(world).id,
        "incident": incident(world).id,
        "pack": packed(world).id,
    }


def on(thing, *more, **roles):
    return Route(args=lambda made: [made[thing], *more], **roles)


ROUTES = {
    "dossiers:overview": on("system", get=MEMBERS),
    "dossiers:write": on("system", "monitoring_plan", get=PREPARERS, post=PREPARERS),
    "dossiers:document": on("document", get=MEMBERS),
    "dossiers:write_card": on("system", get=TEAM, post=TEAM),
    "dossiers:card": on("card", get=MEMBERS),
    "dossiers:card_pdf": on("card", get=MEMBERS),
    "dossiers:card_markdown": on("card", get=MEMBERS),
    "dossiers:datasheet": on("dataset", get=MEMBERS),
    "dossiers:datasheet_markdown": on("dataset", get=MEMBERS),
    "dossiers:write_datasheet": on("dataset", get=TEAM, post=TEAM),
    "dossiers:new_risk": on("system", get=TEAM, post=TEAM),
    "dossiers:risk": on("risk", get=MEMBERS),
    "dossiers:edit_risk": on("risk", get=TEAM, post=TEAM),
    "dossiers:oversight": on("system", get=MEMBERS),
    "dossiers:write_oversight": on("system", get=TEAM, post=TEAM),
    "dossiers:new_incident": on("system", get=TEAM, post=TEAM),
    "dossiers:incident": on("incident", get=MEMBERS),
    "dossiers:correct_incident": on("incident", get=TEAM, post=TEAM),
    "dossiers:report_incident": on("incident", get=TEAM, post=TEAM),
    "dossiers:close_incident": on("incident", get=TEAM, post=TEAM),
    "dossiers:dismiss_incident": on("incident", get=DECIDING, post=DECIDING),
    "dossiers:reopen_incident": on("incident", post=TEAM),
    "dossiers:build_pack": on("system", post=TEAM),
    "dossiers:pack": on("pack", get=MEMBERS),
}
