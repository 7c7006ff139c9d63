from django.core.files.base import ContentFile

from audits.cases.models import CounselSeat
from audits.cases.services.casework import add_comment
from audits.cases.services.counsel import keep_notes
from tests.support.cases import breach, compared, featured_run
from tests.support.routes import MEMBERS, Route

TEAM = MEMBERS - {"viewer"}
ANALYZING = TEAM - {"legal"}
DECIDING = TEAM - {"analyst"}
LEGAL = {"legal"}


def build(world):
    case, run = breach(world.system), featured_run(world, 300)
    keep_notes(actor=world.legal, case_id=case.id)
    memo = ContentFile(b"memo", "memo.txt")
    return {
        "system": world.system.id,
        "run": run.id,
        "case": case.id,
        "event": add_comment(actor=world.analyst, case_id=case.id, text="", file=memo).id,
        "seat": CounselSeat.objects.get().id,
        "study": compared(world, case, run, ("reweight",)).id,
    }


def on(*names, **roles):
    return Route(args=lambda made: [made[name] for name in names], **roles)


def form(name, roles):
    return on(name, get=roles, post=roles)


ROUTES = {
    "cases:list": Route(get=MEMBERS),
    "cases:new": Route(get=TEAM, post=TEAM),
    "cases:system": on("system", get=MEMBERS),
    "cases:from_flags": on("run", post=TEAM),
    "cases:detail": on("case", get=MEMBERS, post=TEAM),
    "cases:file": on("case", "event", get=MEMBERS),
    "cases:assign": form("case", TEAM),
    "cases:cause": form("case", TEAM),
    "cases:remedy": form("case", TEAM),
    "cases:retest": form("case", TEAM),
    "cases:propose": form("case", TEAM),
    "cases:decline": form("case", TEAM),
    "cases:reopen": form("case", TEAM),
    "cases:sign": form("case", TEAM),
    "cases:accept": form("case", DECIDING),
    "cases:dismiss": form("case", DECIDING),
    "cases:approve": form("case", LEGAL),
    "cases:countersign": form("case", LEGAL),
    "cases:notes": form("case", LEGAL),
    "cases:keep_notes": on("case", post=LEGAL),
    "cases:seat": on("case", post=LEGAL),
    "cases:unseat": on("case", "seat", post=LEGAL),
    "cases:scan": form("case", ANALYZING),
    "cases:compare": form("case", ANALYZING),
    "cases:study": on("study", get=MEMBERS),
    "cases:cancel": on("study", post=ANALYZING),
    "cases:rows": form("study", ANALYZING),
    "cases:choose": form("study", DECIDING),
}
