"""Who may take which step. The services and the buttons both ask here."""

from audits.cases.models import CASE_FLOW, Case, Cause, Origin
from compliance.accounts.access import Action, Actor

NEEDS = {
    "diagnose": Action.WORK_CASES,
    "remedy": Action.WORK_CASES,
    "resolve": Action.WORK_CASES,
    "propose": Action.WORK_CASES,
    "decline": Action.WORK_CASES,
    "accept": Action.DECIDE,
    "dismiss": Action.DECIDE,
    "reopen": Action.WORK_CASES,
}
# Causes that fault the measurement, and not the system.
_MISMEASURED = (Cause.DATA_QUALITY, Cause.SAMPLING)


def obstacle(actor: Actor, case: Case, step: str) -> str | None:
    """What stops a step that the actor's role and the case's state allow."""
    if step in ("propose", "accept") and case.mandatory:
        return "This guardrail is mandatory, so its breach cannot be accepted. It needs a remedy."
    if step == "dismiss" and case.mandatory and case.cause not in _MISMEASURED:
        return (
            "This guardrail is mandatory. Its breach can be dismissed only if the measurement "
            "was wrong, with data quality or sampling recorded as the cause."
        )
    if step == "accept" and case.proposed_by_id == actor.user_id:
        return "You proposed this. A second person must accept it."
    if step == "decline" and case.proposed_by_id != actor.user_id and not actor.can(Action.DECIDE):
        return "Only its author, or someone who could accept it, may set a proposal aside."
    if step == "resolve" and case.origin == Origin.BREACH:
        return "This case closes by itself once its guardrail finds new data within the limit."
    return None


def open_steps(actor: Actor, case: Case) -> dict[str, bool]:
    return {
        step: actor.can(action, case)
        and CASE_FLOW.allows(case, step)
        and not obstacle(actor, case, step)
        for step, action in NEEDS.items()
    }
