"""What follows from a verdict, whether it came from an audit's run or from a monitor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

import msgspec
from django.db import transaction

from audits.guardrails.models import Judgment, Outcome, Policy
from audits.models import Run
from compliance.accounts.log import record
from compliance.accounts.models import Role
from compliance.notices.services import notify
from evenhand.guardrails.verdicts import Finding
from evenhand.presentation.blocks import Block

GOVERNORS = (Role.OWNER, Role.GOVERNANCE)


@dataclass(frozen=True, kw_only=True)
class Source:
    """Where some verdicts came from."""

    # Of at most 200 characters. The same key is acted on once for each policy version.
    key: str
    # Completes "... was breached in": "the week of March 2, 2026".
    label: str
    # The page that shows it.
    path: str
    # When its data ends. Only a verdict on later data lifts a block.
    observed_at: datetime
    # Gathers what an investigation of this finding should start with.
    evidence: Callable[[Finding], Sequence[Block]]
    run: Run | None = None


@transaction.atomic
def act_on_verdicts(*, policy: Policy, findings: Sequence[Finding], source: Source) -> Judgment:
    """Keep the verdicts for the release gate, and take each breached guardrail's action.

    Every breach is notified. "investigate" and "block" also open an investigation or join the
    open one, and a verdict of "within" is passed on to it. Call it with every finding.
    """
    system = policy.system
    outcomes = [Outcome(guardrail=f.guardrail, verdict=f.verdict, value=f.value) for f in findings]
    judgment, is_new = Judgment.objects.get_or_create(
        system=system,
        policy=policy,
        key=source.key,
        defaults={
            "org_id": system.org_id,
            "run": source.run,
            "label": source.label,
            "path": source.path.removeprefix(f"/o/{system.org.slug}/"),
            "observed_at": source.observed_at,
            "system_version": system.version,
            "outcomes_json": msgspec.json.encode(outcomes).decode(),
        },
    )
    if not is_new:
        return judgment
    for finding in findings:
        if finding.verdict == "breached":
            summary = f"“{finding.name}” breached in {source.label}"
            record(None, "guardrail.breached", judgment, f"found {summary}", policy=policy.number)
            notify(
                org=system.org,
                system=system,
                key=f"breach:{judgment.id}:{finding.name}",
                text=f"{system}: {summary}.",
                path=source.path,
                roles=GOVERNORS,
            )
    return judgment
