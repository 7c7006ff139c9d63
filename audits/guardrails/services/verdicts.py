"""What follows from a verdict, whether it came from an audit's run or from a monitor."""

from collections.abc import Callable, Sequence
from datetime import datetime

import msgspec
from django.db import transaction

from audits.cases.services.ledger import LEADS, lock_cases
from audits.cases.services.signals import report_breach, report_within
from audits.cases.sources import Source, end_of
from audits.guardrails.models import Judgment, Outcome, Policy
from audits.guardrails.selectors import judgments_of
from audits.guardrails.strictness import gates, standing_breaches
from compliance.accounts.log import record
from compliance.models import AISystem, SystemVersion
from compliance.notices.services import notify
from evenhand.guardrails.verdicts import Finding
from evenhand.presentation.blocks import Block


@transaction.atomic
def act_on_verdicts(
    *,
    policy: Policy,
    findings: Sequence[Finding],
    source: Source,
    observed_at: datetime,
    evidence: Callable[[Finding], Sequence[Block]] = lambda finding: (),
) -> Judgment:
    """Keep the verdicts for the release gate, and take each breached guardrail's action.

    Give it every finding: one that is not a breach may be an investigation's retest. It acts once
    for each source key and policy version. `observed_at` is when the data ends, since only later
    data lifts a block. `evidence` gathers more for an investigation to start with.
    """
    system = policy.system
    lock_cases(system.org_id)
    if done := Judgment.objects.filter(system=system, key=source.key, policy=policy).first():
        return done
    known = standing_breaches(judgments_of(system.id).reverse())
    outcomes = [Outcome.of(finding) for finding in findings]
    judgment = Judgment.objects.create(
        org_id=system.org_id,
        system=system,
        policy=policy,
        key=source.key,
        label=source.label,
        path=source.path.removeprefix(f"/o/{system.org.slug}/"),
        observed_at=observed_at,
        first_date=source.first_date,
        system_version=_version_behind(source, system),
        outcomes_json=msgspec.json.encode(outcomes).decode(),
    )
    for finding in findings:
        guardrail = finding.guardrail
        if finding.verdict != "breached":
            report_within(system=system, finding=finding, source=source)
            continue
        if guardrail not in known:
            _announce(judgment, finding)
        if guardrail.action != "notify":
            report_breach(system=system, finding=finding, source=source, evidence=evidence(finding))
    return judgment


def _version_behind(source: Source, system: AISystem) -> str:
    """Data that began or arrived under one version does not vouch for the next."""
    began = source.received_at
    if source.first_date:
        began = min(began, end_of(source.first_date))
    since = SystemVersion.objects.filter(system=system, created_at__gt=began).order_by("revision")
    changes = since.values_list("changes", flat=True)
    return next((one["version"]["from"] for one in changes if "version" in one), system.version)


def _announce(judgment: Judgment, finding: Finding) -> None:
    """Once when a breach begins, however many times it is then seen."""
    system, guardrail = judgment.system, finding.guardrail
    summary = f"found “{finding.name}” breached in {judgment.label}, under {judgment.policy}"
    record(None, "guardrail.breached", judgment, summary)
    if guardrail.action == "investigate" and not gates(guardrail):
        return  # the investigation sends its own notice
    blocked = " This blocks a release." if gates(guardrail) else ""
    notify(
        org=system.org,
        system=system,
        key=f"breach:{judgment.id}:{finding.name}",
        text=f"{system}: “{finding.name}” was breached in {judgment.label}.{blocked}",
        path=f"systems/{system.id}/guardrails/",
        roles=LEADS,
    )
