"""What guardrails and monitors report. Both calls are safe to repeat, and need no actor."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
from django.db import transaction

from audits.cases.evidence import breached_groups, finding_evidence, finding_summary, retest_summary
from audits.cases.models import Case, CaseState, Origin, Severity
from audits.cases.selectors.cases import guardrail_fingerprint
from audits.cases.services.ledger import add_event, create_case, lock_cases, tell
from audits.cases.services.measuring import (
    add_groups,
    join_gap,
    keep_measurement,
    not_a_retest,
    resolve,
    weighed_value,
)
from audits.cases.sources import Source
from compliance.models import AISystem
from evenhand.guardrails.policy import Guardrail
from evenhand.guardrails.verdicts import Finding
from evenhand.presentation.blocks import Block


@transaction.atomic
def report_breach(
    *, system: AISystem, finding: Finding, source: Source, evidence: Sequence[Block] = ()
) -> Case:
    """Open the guardrail's case, join it or reopen it. `evidence` follows what is gathered here.

    A case that opens, reopens or fails its retest sends a notice of its own.
    """
    if finding.verdict != "breached":
        raise ValueError(f"A finding that is {finding.verdict} is not a breach.")
    lock_cases(system.org_id)
    guardrail, summary = finding.guardrail, finding_summary(finding)
    grave = guardrail.mandatory or guardrail.action == "block"
    case = _case_of(system, finding)
    # A new policy judges the latest data again, and may find more in it, even in a passed retest.
    if case and case.measurements.filter(key=source.key, shows_gap=False).exists():
        source = replace(source, key=f"{source.key}:again")
    measured = case is not None and case.measurements.filter(key=source.key).exists()
    if case is None:
        case = create_case(
            system,
            fingerprint=guardrail_fingerprint(finding.name),
            origin=Origin.BREACH,
            title=f"“{finding.name}” was breached",
            severity=Severity.HIGH if grave else Severity.MEDIUM,
        )
        text = f"opened the case after {source.label}"
        tell(add_event(None, case, "opened", text, note=summary))
    elif measured and not _is_graver(case, finding):
        return case
    else:
        graver = _is_graver(case, finding)
        if case.state == CaseState.RESOLVED:  # the earlier limit was met, and is done with
            case.guardrail_json, case.mandatory = "", False
        join_gap(case, source, summary, graver=graver)
    _hold_to(case, guardrail)
    add_groups(case, breached_groups(finding))
    if measured:
        return case
    blocks = (*finding_evidence(finding, source), *evidence)
    keep_measurement(
        case, source, shows_gap=True, summary=summary, evidence=blocks, value=finding.value
    )
    return case


@transaction.atomic
def report_within(
    *, system: AISystem, finding: Finding, source: Source, evidence: Sequence[Block] = ()
) -> Case | None:
    """Offer any finding that is not a breach as a retest. Returns the case if this closed it.

    An inconclusive finding closes a case only if every group that the case concerns is within.
    """
    lock_cases(system.org_id)
    case = _case_of(system, finding)
    if case is None or case.state != CaseState.AWAITING_RETEST or finding.verdict == "breached":
        return None
    if obstacle := not_a_retest(case, source) or _falls_short(case, finding):
        text = f"did not count {source.label} as a passed retest"
        if not case.events.filter(summary=text, note=obstacle).exists():
            add_event(None, case, "retest_not_counted", text, note=obstacle)
        return None
    summary = retest_summary(finding, case.groups)
    resolve(None, case, source, summary, (*finding_evidence(finding, source), *evidence))
    return case


def _hold_to(case: Case, guardrail: Guardrail) -> None:
    """Easing the policy lowers neither the limit that a retest must meet nor the bar on waiving."""
    old = case.guardrail
    if old is None or not _same_measure(old, guardrail) or old.allows(guardrail.limit):
        case.guardrail_json = msgspec.json.encode(guardrail).decode()
    case.mandatory |= guardrail.mandatory
    case.save(update_fields=["guardrail_json", "mandatory"])


def _case_of(system: AISystem, finding: Finding) -> Case | None:
    fingerprint = guardrail_fingerprint(finding.name)
    return Case.objects.filter(system=system, fingerprint=fingerprint).first()


def _is_graver(case: Case, finding: Finding) -> bool:
    """Another group, another rule, or a gap clearly wider than when it was last weighed."""
    guardrail = finding.guardrail
    if guardrail.mandatory and not case.mandatory:
        return True
    if not _same_measure(case.guardrail, guardrail):
        return True
    if not set(breached_groups(finding)) <= set(case.groups):
        return True
    known = weighed_value(case)
    if known is None or finding.interval is None:
        return False
    low, high = finding.interval
    return high < known if guardrail.is_minimum else low > known


def _falls_short(case: Case, finding: Finding) -> str | None:
    """A retest answers to the limit that was breached, even if the policy has since been eased."""
    breached = case.guardrail
    if breached is None or not _same_measure(breached, finding.guardrail):
        return "The guardrail now measures something other than what was breached."
    cleared = {
        (one.table, one.category)
        for one in finding.comparisons
        if one.verdict == "within"
        and (breached.allows(finding.guardrail.limit) or all(map(breached.allows, one.interval)))
    }
    if unsettled := [
        category for table, category in case.groups if (table, category) not in cleared
    ]:
        return f"It does not show these within the limit that was breached: {'; '.join(unsettled)}."
    return None


def _same_measure(one: Guardrail | None, other: Guardrail) -> bool:
    return one is not None and (one.metric, one.tolerance) == (other.metric, other.tolerance)
