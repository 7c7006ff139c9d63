"""Who may take which step on a report. The services and the pages' buttons both ask here."""

from typing import Literal, get_args

from django.core.exceptions import PermissionDenied

from compliance.accounts.access import Action, Actor, require
from reports.models import REPORT_FLOW, Report

Step = Literal["revise", "withdraw", "discard", "attest", "decline", "approve", "refuse"]


def require_step(actor: Actor, report: Report, step: Step) -> None:
    """Refuse the wrong person. The wrong moment is refused when the step is taken."""
    if step in ("approve", "refuse"):
        require(actor, Action.APPROVE_REPORT, report)
        if report.versions.filter(author=actor.user).exists():
            raise PermissionDenied(f"You prepared this {report.noun}. Ask another legal reviewer.")
        return
    require(actor, _action(report, step), report)
    is_author = actor.user_id == report.author_id
    if report.is_independent and not (is_author and actor.is_auditor):
        raise PermissionDenied(
            f"This is an independent auditor’s report. Only {report.author} can {step} it."
        )
    if not report.is_independent and actor.is_auditor:
        raise PermissionDenied("This is the organization’s own assessment, and not an auditor’s.")
    if step in ("attest", "decline") and not is_author:
        raise PermissionDenied(
            f"This version names {report.author} as its preparer. To sign it yourself, "
            "save a new version."
        )
    if step in ("withdraw", "discard") and not (is_author or actor.can(Action.EDIT_SYSTEMS)):
        what = "document" if report.is_document else "assessment"
        raise PermissionDenied(
            f"Only {report.author}, an owner or a governance lead can {step} this {what}."
        )


def open_steps(actor: Actor, report: Report) -> set[Step]:
    return {
        step
        for step in get_args(Step)
        if REPORT_FLOW.allows(report, step) and _may(actor, report, step)
    }


def _may(actor: Actor, report: Report, step: Step) -> bool:
    try:
        require_step(actor, report, step)
    except PermissionDenied:
        return False
    return True


def _action(report: Report, step: Step) -> Action:
    if step in ("attest", "decline"):
        return Action.ATTEST_REPORT if report.is_independent else Action.SIGN_INTERNAL
    return Action.DRAFT_REPORT if step == "revise" else Action.WITHDRAW_REPORT
