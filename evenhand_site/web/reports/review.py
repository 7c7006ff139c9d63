"""What the review page of a report and that of a document have in common."""

from typing import Any

from compliance.accounts.access import Actor
from compliance.accounts.selectors import timeline
from compliance.selectors import latest_job
from evenhand_site.web.reports.deciding import signing_form
from evenhand_site.web.reports.step_forms import ApproveForm, AttestForm, CommentForm
from reports.models import STANDING, Report, State
from reports.selectors.contents import Contents
from reports.selectors.reports import list_comments, list_versions, pdf_name
from reports.selectors.steps import open_steps

_STEPS = ("Draft", "Attest", "Legal review", "Publish")
_STEP_NUMBERS: dict[str, int] = {
    State.DRAFT: 2,
    State.ATTESTING: 2,
    State.ATTESTED: 3,
    State.APPROVING: 3,
    State.APPROVED: 4,
}


def review_context(
    actor: Actor, report: Report, contents: Contents, *, published: bool = False
) -> dict[str, Any]:
    """The variables of reports/review.html."""
    versions = list(list_versions(actor, report))
    steps = open_steps(actor, report)
    job = latest_job(actor, report)
    return {
        "report": report,
        "document": contents.document,
        "slots": contents.document.signatures,
        "to_do": contents.to_do,
        "may": dict.fromkeys(steps, True),
        "job": job,
        "working": job is not None and not job.is_done,
        "form": signing_form(ApproveForm if "approve" in steps else AttestForm, actor, report),
        "signoffs": list(report.signoffs.order_by("created_at")),
        "versions": versions,
        "in_force": next((each for each in versions if each.state in STANDING), None),
        "latest": next((each for each in versions if not each.ended_at), versions[0]),
        "pdf": pdf_name(report.stage) if report.stage else "",
        "comments": list_comments(actor, report),
        "comment_form": CommentForm(),
        "entries": timeline(actor, subject_ids=[version.id for version in versions])[:30],
        "steps": _STEPS if report.is_independent else _STEPS[:-1],
        "current": _step_number(report, complete=not contents.to_do, published=published),
    }


def _step_number(report: Report, *, complete: bool, published: bool) -> int | None:
    """Count from 1. A report that has left the path has no step."""
    if report.state == State.DRAFT and not complete:
        return 1
    if report.state == State.APPROVED and published:
        return len(_STEPS) + 1
    return _STEP_NUMBERS.get(report.state)
