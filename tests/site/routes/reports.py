from reports.services.publication import publish_report
from tests.support.reports import approved, revised
from tests.support.routes import EVERYONE, Open, Route

AUDITOR = {"auditor"}
LEGAL = {"legal"}
DRAFTING = EVERYONE - {"legal", "viewer"}
PUBLISHING = {"owner", "governance", "legal"}


def build(world):
    published = approved(world)
    publish_report(actor=world.governance, report_id=published.id)
    return {"system": world.system.id, "report": revised(world, published).id}


def on_report(*more, **roles):
    return Route(args=lambda made: [made["report"], *more], **roles)


ROUTES = {
    "reports:list": Route(get=EVERYONE),
    "reports:new": Route(get=DRAFTING, post=DRAFTING),
    "reports:detail": on_report(get=EVERYONE),
    "reports:read": on_report(get=EVERYONE),
    "reports:changes": on_report(get=EVERYONE),
    "reports:file": on_report("report-unsigned.pdf", get=EVERYONE),
    "reports:comment": on_report(post=EVERYONE - {"viewer"}, data={"text": "A question."}),
    "reports:revise": on_report(get=AUDITOR, post=AUDITOR),
    "reports:attest": on_report(get=AUDITOR, post=AUDITOR),
    "reports:own_key": on_report(get=AUDITOR, post=AUDITOR),
    "reports:decline": on_report(get=AUDITOR, post=AUDITOR),
    "reports:withdraw": on_report(get=AUDITOR, post=AUDITOR),
    "reports:discard": on_report(get=AUDITOR, post=AUDITOR),
    "reports:approve": on_report(get=LEGAL, post=LEGAL),
    "reports:refuse": on_report(get=LEGAL, post=LEGAL),
    "reports:publish": on_report(get=PUBLISHING, post=PUBLISHING),
    "reports:unpublish": on_report(get=PUBLISHING, post=PUBLISHING),
    "public:summary": Open("anyone", args=lambda made: [made["system"]]),
    "public:check": Open("anyone"),
    "public:trust": Open("anyone"),
}
