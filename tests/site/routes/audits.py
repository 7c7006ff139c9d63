from tests.support.audits import finished_run
from tests.support.routes import EVERYONE, Route

PREPARERS = EVERYONE - {"legal", "viewer"}
# The audit below is the auditor's, so not even the owner may change it.
ITS_AUDITOR = {"auditor"}


def build(world):
    return {"run": finished_run(world.auditor, world.system)}


def system(made):
    return [made["run"].system_id]


def audit(made):
    return [made["run"].audit_id]


def run(made):
    return [made["run"].id]


ROUTES = {
    "audits:list": Route(get=EVERYONE),
    "audits:choose_system": Route(get=PREPARERS),
    "audits:data_request": Route(get=EVERYONE),
    "audits:published": Route(get=EVERYONE, post=EVERYONE),
    "audits:new": Route(get=PREPARERS, post=PREPARERS, args=system),
    "audits:detail": Route(get=EVERYONE, args=audit),
    **{
        f"audits:{step}": Route(get=ITS_AUDITOR, post=ITS_AUDITOR, args=audit)
        for step in ("files", "mapping", "columns", "labels", "calls")
    },
    "audits:rerun": Route(post=ITS_AUDITOR, args=audit),
    "audits:run": Route(get=EVERYONE, args=run),
    "audits:problem_rows": Route(get=PREPARERS, args=run),
    "audits:export": Route(get=EVERYONE, args=lambda made: [*run(made), "tables.csv"]),
}
